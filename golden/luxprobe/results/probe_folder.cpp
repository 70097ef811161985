#include "luxprobe/results/probe_folder.h"

#include <algorithm>

#include "luxprobe/base/error.h"

namespace lux {

Path result_file(const Path& out_dir, const std::string& probe) { return out_dir / probe / "result.json"; }

void require_no_goldens(const Path& out_dir, const std::string& probe) {
  if (std::error_code absent; std::filesystem::exists(out_dir / probe / approved_record, absent)) {
    fail("{} holds approved images, which this would overwrite; choose another OUT_DIR", out_dir.string());
  }
}

void remove_earlier_files(const Path& out_dir, const std::string& probe) {
  if (!std::filesystem::exists(result_file(out_dir, probe))) return;
  RunResult earlier;
  try {
    earlier = read_results_json(result_file(out_dir, probe));
  } catch (const std::runtime_error&) {
    earlier = {};  // Without its list, no image is known to be ours.
  }
  remove_file(result_file(out_dir, probe));
  for (ProbeResult& result : earlier.probes) {
    for (FrameResult& frame : result.frames) frame.approved = approved_copy(frame);
    for (const std::string* path : image_paths(result)) {
      if (in_own_folder(*path, probe)) remove_file(out_dir / *path);
    }
  }
}

std::vector<std::string*> image_paths(ProbeResult& probe) {
  std::vector<std::string*> paths;
  for (FrameResult& frame : probe.frames) {
    for (ImageFiles* image : {&frame.rendered, &frame.reference, &frame.error, &frame.scale, &frame.approved}) {
      paths.insert(paths.end(), {&image->picture, &image->values});
    }
  }
  for (FrameResult& frame : probe.illustrations) {
    for (ImageFiles* image : {&frame.rendered, &frame.reference, &frame.error, &frame.scale}) {
      paths.insert(paths.end(), {&image->picture, &image->values});
    }
  }
  paths.push_back(&probe.sheet);
  std::erase_if(paths, [](const std::string* path) { return path->empty(); });
  return paths;
}

ImageFiles approved_copy(const FrameResult& frame) {
  Path file = frame.rendered.values;
  const std::string stem = file.replace_extension();
  return {stem + ".approved.png", stem + ".approved.exr"};
}

bool in_own_folder(const Path& path, const std::string& probe) {
  return !path.empty() && *path.lexically_normal().begin() == probe;
}

}  // namespace lux
