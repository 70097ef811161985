#include "luxprobe/sources/export_source.h"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "luxprobe/budget/declared.h"
#include "luxprobe/judge/truth.h"
#include "luxprobe/lights/light_json.h"
#include "luxprobe/sources/case_pictures.h"
#include "luxprobe/sources/layout.h"
#include "luxprobe/sources/material_json.h"
#include "luxprobe/sources/restaging.h"
#include "luxprobe/sources/scene_files.h"

namespace lux::exchange {
namespace {

// The same view of the plane through the target, from so far away that the probes' symmetries still hold. Some engines
// light nothing that is over 100 m from the eye.
Camera in_perspective(Camera camera) {
  if (!camera.orthographic_height) return camera;
  const double height = *camera.orthographic_height;
  const double before = glm::distance(camera.position, camera.target);
  const double after = std::max(std::min(16 * height, 90.0), height);
  camera.position = glm::mix(camera.target, camera.position, after / before);
  camera.vertical_fov_degrees = degrees(2 * std::atan(height / 2 / after));
  camera.near_metres = std::max(camera.near_metres + after - before, after / 1000);
  camera.far_metres += after - before;
  camera.orthographic_height.reset();
  return camera;
}

}  // namespace

Pixels pixels_as_cases(const Question& question) {
  if (!question.scene) return question.covered();
  const bool is_plain = question.lights.size() == 1 && !question.lights.front().occluders;
  return is_plain && question.route == Route::direct ? sample_of(question, 128) : Pixels();
}

bool EngineSource::can(Ability ability) const {
  return ability == Ability::whole_materials && budgets_.support.materials && expects("frames");
}

Scene EngineSource::drawable_scene(Scene scene, Output output, Route route) const {
  if (!expects("frames")) return scene;
  if (route == Route::whole_material && !std::ranges::all_of(scene.objects, can_export_material)) {
    throw Unavailable({Status::skip, "an exported material has no textures and no tinted f0", false});
  }
  // Under an orthographic camera, some engines still take the view from the eye's position.
  scene.camera = in_perspective(scene.camera);
  if (output == Output::diffuse && route == Route::direct) {
    // It is drawn with no highlight, which matters to a diffuse lobe that yields to one.
    for (Object& object : scene.objects) std::tie(object.material.metallic, object.material.f0) = std::pair(0, Rgb(0));
  }
  return scene;
}

Question EngineSource::drawable_cases(Question question) const {
  if (question.scene || expects("cases") || !expects("frames")) return question;
  Question staged = restaged(question);
  // With no picture it has no answer, and its section goes on to the next.
  return staged.pictures.empty() ? question : supported_part(std::move(staged), budgets_.support);
}

ExportSource::ExportSource(const Path& folder, const std::string& probe, const Budgets& budgets, Source* rasteriser)
    : EngineSource(folder, probe, budgets), rasteriser_(rasteriser), light_files_(folder, scene_folder(probe)) {
  make_directories(folder / scene_folder(probe));
}

std::vector<VisiblePoint> ExportSource::rasterise(const std::string& frame_name, const Scene& scene) {
  std::vector<VisiblePoint> points = rasteriser_->rasterise(frame_name, scene);
  write_points(folder_, probe_, frame_name, points);  // Even if the frame is skipped: judging needs them to know that.
  return points;
}

Observation ExportSource::observe(const Question& question) {
  if (question.scene) {
    const double exposure =
        exposure_for(truth_on_grid(question, affordable_stride(question), budgets_.conventions.laws));
    const Scene scene{question.scene->objects, question.lights, question.scene->camera};
    write_shot({question.name, scene, question.output, question.route}, pixels_that_count(question), exposure);
  }
  if (!question.pictures.empty()) write_pictures(question);
  for (const std::size_t pixel : expects("cases") ? pixels_as_cases(question) : Pixels()) {
    cases_ += format_case(case_id(probe_, question.name, pixel),
                          {light_files_.for_case(question.lights_at(pixel).front()), question.surfaces[pixel]}) +
              "\n";
  }
  return no_observation(question, {Status::skip, "it is being exported"});
}

void ExportSource::write_shot(Shot shot, const std::vector<bool>& counts, double exposure) {
  make_directories(folder_ / image_stem(probe_, shot.name).parent_path());
  for (Light& light : shot.scene.lights) light = light_files_.for_scene(light);
  scenes_.push_back(write_scene(folder_, probe_, shot, counts, exposure / budgets_.conventions.scale).generic_string());
}

void ExportSource::write_pictures(const Question& question) {
  for (std::size_t i = 0; i < question.pictures.size(); ++i) {
    const CasePicture& picture = question.pictures[i];
    const std::string name = picture_name(question, i);
    Pixels shown;
    std::vector<bool> counts(pixel_index(0, picture.camera.height, picture.camera.width), picture.is_close_up);
    for (const auto& [index, pixel] : picture.facets) {
      shown.push_back(index);
      counts[pixel] = true;
    }
    const bool specular = question.output == Output::specular;
    const reference::Request roughly{!specular, specular, 1e-2, budgets_.conventions.laws};
    Truth truth;
    for (const reference::Estimate& each : estimates_for(question, question.lights, shown, roughly)) {
      truth.value.push_back(output_of(each.value, question.output));
    }
    write_points(folder_, probe_, name, points_of(question, picture));
    write_shot({name, scene_of(question, picture), question.output}, counts, exposure_for(truth));
  }
}

void ExportSource::write_cases() const { write_file(folder_ / scene_folder(probe_) / cases_file, cases_); }

}  // namespace lux::exchange
