#include "luxprobe/probe/core_frames.h"

namespace lux {

std::vector<VisiblePoint> marched_hits(const Camera& camera, double radius) {
  std::vector<VisiblePoint> hits;
  for (const Ray& ray : rays_of(camera)) hits.push_back(hit_on_ball(ray, Vec3(0), radius));
  return hits;
}

const Frame& render_materials(Probe& probe, std::string_view name, const Scene& scene) {
  return probe.render(name, scene, Output::specular, Route::whole_material);
}

const Frame& render_fog(Probe& probe, std::string_view name, const Light& light, const Fog& fog, const Camera& camera) {
  Question question = question_of(std::string(name), {{Object{}}, {light}, camera}, ray_ends(camera), Output::specular);
  question.route = Route::fog;
  question.fog = fog;
  return probe.ask(std::move(question));
}

const Frame& render_marched_ball(Probe& probe, std::string_view name, const Scene& scene, double radius,
                                 Output output) {
  Question question = question_of(std::string(name), scene, marched_hits(scene.camera, radius), output);
  question.route = Route::distance_field;
  question.ball_radius = radius;
  return probe.ask(std::move(question));
}

const Frame& shade_by_compute(Probe& probe, std::string_view name, const Frame& frame) {
  Question again = frame;
  again.name = name;
  again.route = Route::compute_stage;
  return probe.ask(std::move(again));
}

}  // namespace lux
