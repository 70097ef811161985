#include "luxprobe/sources/export_source.h"

#include "luxprobe/judge/truth.h"
#include "luxprobe/lights/light_json.h"
#include "luxprobe/sources/layout.h"
#include "luxprobe/sources/scene_files.h"

namespace lux::exchange {

Pixels pixels_as_cases(const Question& question) {
  if (!question.scene) return question.covered();
  return question.lights.size() == 1 ? sample_of(question, 128) : Pixels();
}

ExportSource::ExportSource(const Path& folder, const std::string& probe, const Budgets& budgets,
                           std::unique_ptr<Source> rasteriser)
    : EngineSource(folder, probe, budgets), rasteriser_(std::move(rasteriser)) {
  make_directories(folder / scene_folder(probe));
}

std::vector<VisiblePoint> ExportSource::rasterise(const std::string& frame_name, const Scene& scene) {
  return last_points_ = rasteriser_->rasterise(frame_name, scene);
}

Observation ExportSource::observe(const Question& question) {
  if (question.scene) {
    make_directories(folder_ / image_stem(probe_, question.name).parent_path());
    write_points(folder_, probe_, question.name, last_points_);
    const double exposure =
        exposure_for(truth_on_grid(question, affordable_stride(question), budgets_.conventions.laws));
    scenes_.push_back(write_scene(folder_, probe_, question, exposure / budgets_.conventions.scale).generic_string());
  }
  for (const std::size_t pixel : pixels_as_cases(question)) {
    cases_ += format_case(case_id(probe_, question.name, pixel),
                          {question.lights_at(pixel).front(), question.surfaces[pixel]}) +
              "\n";
  }
  return no_observation(question, {Status::skip, "it is being exported"});
}

std::vector<std::string> ExportSource::finish() const {
  write_file(folder_ / scene_folder(probe_) / cases_file, cases_);
  return scenes_;
}

}  // namespace lux::exchange
