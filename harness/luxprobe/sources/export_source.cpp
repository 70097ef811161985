#include "luxprobe/sources/export_source.h"

#include "luxprobe/judge/truth.h"
#include "luxprobe/lights/light_json.h"
#include "luxprobe/sources/layout.h"
#include "luxprobe/sources/scene_files.h"

namespace lux::exchange {

std::vector<std::size_t> pixels_as_cases(const Frame& frame) {
  if (!frame.scene) return frame.judged();
  return frame.lights.size() == 1 ? sample_of(frame, 128) : std::vector<std::size_t>();
}

ExportSource::ExportSource(const Path& folder, const std::string& probe, const Budgets& budgets,
                           std::unique_ptr<Source> rasteriser)
    : EngineSource(folder, probe, budgets), rasteriser_(std::move(rasteriser)) {
  make_directories(folder / scene_folder(probe));
}

std::vector<VisiblePoint> ExportSource::rasterise(const std::string& frame_name, const Scene& scene) {
  return last_points_ = rasteriser_->rasterise(frame_name, scene);
}

void ExportSource::shade(Frame& frame) {
  frame.absence = {Status::skip, "it is being exported"};
  if (frame.scene) {
    make_directories(folder_ / image_stem(probe_, frame.name).parent_path());
    write_points(folder_, probe_, frame.name, last_points_);
    scenes_.push_back(
        write_scene(folder_, probe_, frame, frame.exposure / budgets_.conventions.scale).generic_string());
  }
  for (const std::size_t pixel : pixels_as_cases(frame)) {
    cases_ +=
        format_case(case_id(probe_, frame.name, pixel), {frame.lights_at(pixel).front(), frame.surfaces[pixel]}) + "\n";
  }
}

std::vector<std::string> ExportSource::finish() const {
  write_file(folder_ / scene_folder(probe_) / cases_file, cases_);
  return scenes_;
}

}  // namespace lux::exchange
