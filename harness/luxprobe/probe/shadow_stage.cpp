#include "luxprobe/probe/shadow_stage.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <string>

#include "luxprobe/lights/geometry.h"
#include "luxprobe/lights/units.h"
#include "luxprobe/scene/casters.h"

namespace lux {
namespace {

constexpr double strip_metres = 0.01;  // About a pixel.

void turn_whole(Scene& scene, const glm::dmat3& turn) {
  for (Object& object : scene.objects) object.transform = Mat4(turn) * object.transform;
  for (Light& light : scene.lights) {
    for (Vec3* vector : {&light.position, &light.direction, &light.right}) *vector = turn * *vector;
  }
  for (Vec3* vector : {&scene.camera.position, &scene.camera.target, &scene.camera.up}) *vector = turn * *vector;
}

std::string fault_of_the_frames(const std::vector<Shadow::Sample>& samples, bool open_is_black_in_shadow) {
  if (samples.empty()) return "all black, in the -open frame too: was the light not loaded, or are shadows on in both?";
  if (open_is_black_in_shadow) return "the -open frame has shadows too; turn them off there";
  if (std::ranges::any_of(samples, [](const auto& each) { return !std::isfinite(each.shown); }))
    return "NaN or infinite";

  Vec2 lit(INFINITY, 0);  // The least and the most that shows in full light.
  for (const Shadow::Sample& each : samples) {
    if (each.truth == 1) lit = {std::min(lit.x, each.shown), std::max(lit.y, each.shown)};
  }
  if (lit.x > 0 && std::abs(lit.y - 1) > 0.01 && std::abs(lit.y - lit.x) < 1e-4) {
    return "where no shadow falls the two frames differ by a factor: have they the same exposure?";
  }
  return "";
}

bool none_falls(const std::vector<Shadow::Sample>& samples) {
  return std::ranges::any_of(samples, [](const auto& each) { return each.truth < 0.9; }) &&
         std::ranges::none_of(samples, [](const auto& each) { return each.shown < 0.99; });
}

}  // namespace

double worst_of(const std::vector<double>& values) {
  double worst = 0;
  for (const double value : values) worst = std::isnan(value) || std::abs(value) > worst ? std::abs(value) : worst;
  return worst;
}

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

Shadow::Shadow(Probe& probe, std::string_view name, Scene scene, const Showing& showing) : probe_(probe) {
  turn_whole(scene, showing.turn);
  const Scene open_scene = scene;
  cast_shadows(scene.objects, scene.lights);
  shadowed_ = &probe.render(name, scene, showing.output);
  open_ = &probe.render(fmt::format("{}-open", name), open_scene, showing.output);
  probe.mark_on_knife_edges(*shadowed_);  // Rasterisers differ by enough to put a pixel on either side of an edge.
  probe.mark_on_knife_edges(*open_);

  const Pixels pixels = shadowed_->covered();
  const std::vector<Surface> surfaces = surfaces_at(*shadowed_, pixels);
  const auto with = reference::evaluate(scene.lights, surfaces, {.specular = false});
  const auto without = reference::evaluate(open_scene.lights, surfaces, {.specular = false});
  const Vec3 ahead = normalize(scene.camera.target - scene.camera.position);
  int hidden = 0;
  int black_in_both = 0;
  for (std::size_t i = 0; i < pixels.size(); ++i) {
    const Rgb& due = without[i].value.diffuse;
    const Rgb& open = open_->rendered[pixels[i]];
    const Rgb& shadowed = shadowed_->rendered[pixels[i]];
    if (due == Rgb(0)) continue;
    if (with[i].value.diffuse == Rgb(0)) {
      ++hidden;
      black_in_both += open == Rgb(0) ? 1 : 0;
    }
    if (open == Rgb(0)) continue;
    const double depth = dot(surfaces[i].position - scene.camera.position, ahead);
    samples_.push_back({surfaces[i].position * showing.turn, surfaces[i].normal * showing.turn,
                        shadowed_->objects[pixels[i]], depth * depth * depth, luminance(shadowed) / luminance(open),
                        luminance(with[i].value.diffuse) / luminance(due), shadowed / max(open, 1e-300)});
  }
  constexpr int strays = 16;  // On faces that the light only grazes.
  overriding_cause_ = fault_of_the_frames(samples_, black_in_both > hidden / 2 + strays);
  if (overriding_cause_.empty() && none_falls(samples_)) overriding_cause_ = showing.if_none_falls;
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

double Shadow::brightest_near(const Vec3& point, double metres) const {
  double sum = 0;
  int count = 0;
  for (const Sample& each : samples_) {
    if (distance(each.position, point) > metres) continue;
    sum += largest_channel(each.shares);
    ++count;
  }
  return count > 0 ? sum / count : NAN;
}

Expectation Shadow::expect(std::string_view name, double measured, std::string_view unit,
                           std::string_view cause) const {
  if (!overriding_cause_.empty()) cause = overriding_cause_;
  return probe_.expect(name, measured, unit)
      .under_any_conventions()
      .on_any_cases()
      .resting_on({open_, shadowed_})
      .failing_by(fmt::format("{} shadows", name_of(shadowed_->lights.front().type)), std::string(cause));
}

EdgeReading::EdgeReading(const Shadow& shadow, double reach, const Vec2& z)
    : lit(shadow.mean({{reach, 1.4 * reach}, z})), dark(shadow.mean({{-1.4 * reach, -reach}, z})) {
  shift = 2 * reach * shadow.mean({{-reach, reach}, z}, [&](const auto& each) { return each.truth - level(each); });
  // Strip by strip along the edge, so that dither averages out first.
  const int strips = static_cast<int>(std::ceil(2 * reach / strip_metres));
  const double width = 2 * reach / strips;
  blur = 0;
  for (int i = 0; i < strips; ++i) {
    const double v = shadow.mean({width * Vec2(i, i + 1) - reach, z}, [&](const auto& each) { return level(each); });
    blur += width * v * (1 - v);
  }
}

double EdgeReading::level(const Shadow::Sample& sample) const {
  return lit - dark > 0.1 ? (sample.shown - dark) / (lit - dark) : NAN;
}

}  // namespace lux
