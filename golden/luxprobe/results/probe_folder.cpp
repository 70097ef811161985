#include "luxprobe/results/probe_folder.h"

#include <algorithm>

#include "luxprobe/base/error.h"
#include "luxprobe/results/output_folder.h"

namespace lux {
namespace {

// Looks only for the size in the header, which is enough to notice that another file has taken the image's place.
bool fits_frame(const Path& file, const FrameResult& frame) {
  const auto bytes_of = [](int number, bool big_endian) {
    std::string bytes;
    for (int byte = 0; byte < 4; ++byte) bytes += static_cast<char>(number >> (8 * (big_endian ? 3 - byte : byte)));
    return bytes;
  };
  const bool png = file.extension() == ".png";
  if (frame.width == 0 || (!png && file.extension() != ".exr")) return true;
  const std::string size = png ? "IHDR" + bytes_of(frame.width, true) + bytes_of(frame.height, true)
                               : bytes_of(frame.width - 1, false) + bytes_of(frame.height - 1, false);
  return start_of(file, 4096).find(size) != std::string::npos;
}

std::optional<RunResult> read_if_readable(const Path& file) {
  try {
    return start_of(file, 1).empty() ? std::nullopt : std::optional(read_results_json(file));
  } catch (const std::runtime_error&) {
    return std::nullopt;
  }
}

// What release 0.1.0 wrote, or a probe in another language that was run by hand. Returns the images that it lists.
std::vector<Path> adopt_unrecorded_result(const Path& out_dir, const std::string& name) {
  const Path file = result_file(out_dir, name);
  std::optional<RunResult> run = is_ours(file) ? std::nullopt : read_if_readable(file);
  if (!run || run->probes.size() != 1 || run->probes[0].name != name) return {};
  ProbeResult& probe = run->probes[0];
  for (FrameResult& frame : probe.frames) frame.approved = approved_copy(frame);
  std::vector<Path> listed;
  for (std::string* path : image_paths(probe)) {
    if (!in_own_folder(*path, name)) path->clear();
    if (!path->empty()) listed.push_back(out_dir / *path);
  }
  adopt(images_as_listed(out_dir, probe));
  adopt({file});
  return listed;
}

}  // namespace

Path result_file(const Path& out_dir, const std::string& probe) { return out_dir / probe / "result.json"; }

void require_no_goldens(const Path& out_dir, const std::string& probe) {
  if (std::error_code absent; std::filesystem::exists(out_dir / probe / approved_record, absent)) {
    fail("{} holds approved images, which this would overwrite; choose another OUT_DIR", out_dir.string());
  }
}

void make_way_for_probe(const Path& out_dir, const std::string& probe) {
  const std::vector<Path> listed = adopt_unrecorded_result(out_dir, probe);
  const Path result = result_file(out_dir, probe);
  const std::vector<Path> staying = remove_ours({result, out_dir / probe});
  for (const std::vector<Path>& files : {{result}, staying, listed}) std::ranges::for_each(files, require_replaceable);
}

std::optional<RunResult> read_if_results(const Path& file) {
  constexpr std::string_view start = "{\n \"format\": 1,\n \"version\": ";
  return start_of(file, start.size()) == start ? read_if_readable(file) : std::nullopt;
}

std::vector<Path> images_as_listed(const Path& out_dir, ProbeResult probe) {
  for (FrameResult& frame : probe.frames) {
    for (ImageFiles* image : {&frame.rendered, &frame.reference, &frame.error}) {
      for (std::string* path : {&image->picture, &image->values}) {
        if (!fits_frame(out_dir / *path, frame)) path->clear();
      }
    }
  }
  std::vector<Path> files;
  for (const std::string* path : image_paths(probe)) files.push_back(out_dir / *path);
  return files;
}

std::vector<std::string*> image_paths(ProbeResult& probe) {
  std::vector<std::string*> paths;
  for (FrameResult& frame : probe.frames) {
    for (ImageFiles* image : {&frame.rendered, &frame.reference, &frame.error, &frame.scale, &frame.golden_scale,
                              &frame.noise, &frame.approved}) {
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
  const std::string stem = file.replace_extension().generic_string();
  return {stem + ".approved.png", stem + ".approved.exr"};
}

bool in_own_folder(const Path& path, const std::string& probe) {
  return !path.empty() && *path.lexically_normal().begin() == probe;
}

}  // namespace lux
