#include "luxprobe/probe/shadow_stage.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <string>

#include "luxprobe/lights/geometry.h"
#include "luxprobe/lights/units.h"
#include "luxprobe/scene/casters.h"

namespace lux {

Object floor_of(const Vec2& size, const Vec3& centre) {
  return {quad_mesh(size.x, size.y), placed_at(centre, {0, 1, 0})};
}

Object box_between(const Vec3& low, const Vec3& high) { return {box_mesh(high - low), placed_at((low + high) / 2.0)}; }

Light aimed(Light light, const Vec3& position, const Vec3& aim) {
  constexpr double lux = 3;
  light.direction = normalize(aim - position);
  light.intensity = lux;
  if (!is_placed(light.type)) return light;
  light.position = position;
  light.intensity *= dot(aim - position, aim - position) / (is_emitter(light.type) ? shown_area(light) : 1);
  if (is_punctual(light.type)) light.range = 20;  // Engines take it for the far plane of the map.
  return light;
}

Light hard_light(LightType type) { return {.type = type, .inner_degrees = 30, .outer_degrees = 35}; }

Camera looking_down_on(const Vec3& aim, double metres, int width, int height) {
  constexpr double altitude = 2.5;
  return {.position = aim + Vec3(0, altitude, 0),
          .target = aim,
          .up = {0.13, 0, -1},
          .vertical_fov_degrees = 2 * degrees(std::atan(metres / 2 / altitude)),
          .near_metres = 0.1,
          .far_metres = 10,
          .width = width,
          .height = height};
}

Camera looking_under(double height) {
  return {.position = {0.12, 0.85 * height, 1.5},
          .up = {0.1, 1, 0},
          .vertical_fov_degrees = 20,
          .near_metres = 0.1,
          .far_metres = 10,
          .width = 96,
          .height = 48};
}

Shadow::Shadow(Probe& probe, std::string_view name, Scene scene) : probe_(probe) {
  const Scene open_scene = scene;
  cast_shadows(scene.objects, scene.lights);
  shadowed_ = &probe.render(name, scene);
  open_ = &probe.render(fmt::format("{}-open", name), open_scene);
  probe.mark_on_knife_edges(*shadowed_);  // Rasterisers differ by enough to put a pixel on either side of an edge.
  probe.mark_on_knife_edges(*open_);

  const Pixels pixels = shadowed_->covered();
  const std::vector<Surface> surfaces = surfaces_at(*shadowed_, pixels);
  const auto with = reference::evaluate(scene.lights, surfaces, {.specular = false});
  const auto without = reference::evaluate(open_scene.lights, surfaces, {.specular = false});
  const Vec3 ahead = normalize(scene.camera.target - scene.camera.position);
  for (std::size_t i = 0; i < pixels.size(); ++i) {
    const double open = luminance(open_->rendered[pixels[i]]);
    if (open == 0 || without[i].value.diffuse == Rgb(0)) continue;
    const double depth = dot(surfaces[i].position - scene.camera.position, ahead);
    samples_.push_back({surfaces[i].position, surfaces[i].normal, shadowed_->objects[pixels[i]], depth * depth * depth,
                        luminance(shadowed_->rendered[pixels[i]]) / open,
                        luminance(with[i].value.diffuse) / luminance(without[i].value.diffuse)});
  }
}

std::vector<Shadow::Sample> Shadow::samples_in(const FloorPatch& patch) const {
  std::vector<Sample> found = samples_;
  std::erase_if(found, [&](const Sample& each) {
    const Vec3& place = each.position;
    return each.object != 0 || place.x < patch.x[0] || place.x > patch.x[1] || place.z < patch.z[0] ||
           place.z > patch.z[1];
  });
  return found;
}

double Shadow::mean(const FloorPatch& patch, const Quantity& quantity) const {
  double sum = 0;
  double area = 0;
  for (const Sample& each : samples_in(patch)) {
    sum += each.area * quantity(each);
    area += each.area;
  }
  return area > 0 ? sum / area : NAN;
}

Expectation Shadow::expect(std::string_view name, double measured, std::string_view unit,
                           std::string_view cause) const {
  const auto is_hidden = [](const Sample& each) { return each.truth < 0.9; };
  const auto is_dimmed = [](const Sample& each) { return each.shown < 0.99; };
  if (samples_.empty()) {
    cause = "all black: was the light not loaded?";
  } else if (std::ranges::any_of(samples_, is_hidden) && std::ranges::none_of(samples_, is_dimmed)) {
    cause = "no shadow falls here: is it off, is the caster outside the map, or is the bias longer than its distance?";
  }
  return probe_.expect(name, measured, unit)
      .under_any_conventions()
      .on_any_cases()
      .resting_on({shadowed_, open_})
      .failing_by(fmt::format("{} shadows", name_of(shadowed_->lights.front().type)), std::string(cause));
}

EdgeReading::EdgeReading(const Shadow& shadow, double reach, const Vec2& z)
    : lit(shadow.mean({{reach, 1.4 * reach}, z})), dark(shadow.mean({{-1.4 * reach, -reach}, z})) {
  const double contrast = lit - dark > 0.1 ? lit - dark : NAN;
  const auto level = [&](const Shadow::Sample& each) { return (each.shown - dark) / contrast; };
  const FloorPatch across{{-reach, reach}, z};
  shift = 2 * reach * shadow.mean(across, [&](const Shadow::Sample& each) { return each.truth - level(each); });
  blur = 2 * reach * shadow.mean(across, [&](const Shadow::Sample& each) { return level(each) * (1 - level(each)); });
}

}  // namespace lux
