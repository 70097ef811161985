#include "luxprobe/probe/core_frames.h"

#include <cmath>

namespace lux {
namespace {

VisiblePoint hit_on_ball(const Ray& ray, double radius) {
  const double to_closest = -glm::dot(ray.origin, ray.direction);
  const double miss = glm::length(ray.origin + to_closest * ray.direction);
  if (miss > 0.98 * radius) return {};
  const Vec3 position = ray.origin + (to_closest - std::sqrt(radius * radius - miss * miss)) * ray.direction;
  return {.position = position, .normal = position / radius, .object = 0};
}

}  // namespace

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
  std::vector<VisiblePoint> hits;
  for (const Ray& ray : rays_of(scene.camera)) hits.push_back(hit_on_ball(ray, radius));
  Question question = question_of(std::string(name), scene, hits, output);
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
