#include "luxprobe/render/gizmos.h"

#include <algorithm>
#include <cmath>
#include <iterator>

#include "luxprobe/lights/emitter_shape.h"
#include "luxprobe/lights/geometry.h"
#include "luxprobe/lights/photometry.h"
#include "luxprobe/model/luminaire.h"

namespace lux {
namespace {

constexpr Vec3 origin(0, 0, 0);
constexpr Vec3 x_axis(1, 0, 0);
constexpr Vec3 y_axis(0, 1, 0);
constexpr Vec3 z_axis(0, 0, 1);

// Along one of the axes. The head has four barbs, so that it shows from every side.
void sketch_arrow(Wireframe& sketch, const Vec3& from, const Vec3& shaft) {
  const Vec3 tip = from + shaft;
  sketch.line(from, tip);
  for (const Vec3& side : {Vec3(shaft.y, shaft.z, shaft.x), Vec3(shaft.z, shaft.x, shaft.y)}) {
    for (const double sign : {-1.0, 1.0}) sketch.line(tip, tip - 0.22 * shaft + 0.08 * sign * side);
  }
}

// For a light that shines all around. A long one has none at its ends, which give little.
void sketch_outward_arrows(Wireframe& sketch, const Light& light, double arrow) {
  const EmitterShape* shape = emitter_shape(light.type);
  const auto edge = [&](const Vec3& way) { return shape ? shape->extent_along(light, {-z_axis, x_axis}, way) : 0; };
  for (const Vec3& way : {x_axis, -x_axis, y_axis, -y_axis, z_axis, -z_axis}) {
    if (way.x == 0 || edge(way) <= edge(y_axis)) sketch_arrow(sketch, way * edge(way), way * arrow / 2.0);
  }
}

void sketch_spot(Wireframe& sketch, const Light& light, double slant) {
  for (const double angle : {radians(light.inner_degrees), radians(light.outer_degrees)}) {
    const double radius = slant * std::sin(angle);
    sketch.arc(-z_axis * slant * std::cos(angle), x_axis * radius, y_axis * radius);
  }
  const double outer = radians(light.outer_degrees);
  for (const Vec3& side : {x_axis, -x_axis, y_axis, -y_axis}) {
    sketch.line(origin, slant * (side * std::sin(outer) - z_axis * std::cos(outer)));
  }
}

// `arrow` is a length in metres that looks the same at any distance.
Wireframe sketch_of(const Light& light, double arrow) {
  const EmitterShape* shape = emitter_shape(light.type);
  Wireframe sketch = shape ? shape->wireframe(light) : Wireframe();
  if (light.type == LightType::spot) sketch_spot(sketch, light, 0.7 * arrow);
  if (light.type == LightType::directional) sketch.arc(origin, x_axis * arrow / 5.0, y_axis * arrow / 5.0);
  if (has_profile(light))
    std::ranges::copy(web_of(*light.profile, 0.9 * arrow).segments, std::back_inserter(sketch.segments));
  if (properties_of(light).direction) {
    sketch_arrow(sketch, origin, -z_axis * arrow);
    if (light.two_sided && is_flat(light.type)) sketch_arrow(sketch, origin, z_axis * arrow);
  } else if (is_placed(light.type)) {
    sketch_outward_arrows(sketch, light, arrow);
  }
  return sketch;
}

// How far `point` lies beyond the camera's near plane.
double depth_of(const Camera& camera, const Vec3& point) {
  return dot(point - camera.position, normalize(camera.target - camera.position)) - camera.near_metres;
}

double view_height_at(const Camera& camera, const Vec3& point) {
  const double metres_away = std::abs(depth_of(camera, point)) + camera.near_metres;
  return camera.orthographic_height.value_or(2 * metres_away * std::tan(radians(camera.vertical_fov_degrees) / 2));
}

void draw_segment(Drawing& drawing, const Camera& camera, Wireframe::Segment ends, double thickness,
                  const Rgb8& color) {
  const double first = depth_of(camera, ends[0]);
  const double second = depth_of(camera, ends[1]);
  if (first < 0 && second < 0) return;
  if (first < 0 || second < 0) ends[first < 0 ? 0 : 1] = mix(ends[0], ends[1], first / (first - second));
  drawing.line(project(camera, ends[0]), project(camera, ends[1]), thickness, color);
}

void draw_label(Drawing& drawing, const Vec2& anchor, const Gizmo& gizmo) {
  if (anchor.x < 0 || anchor.y < 0 || anchor.x > drawing.width() || anchor.y > drawing.height()) return;
  const std::string label = gizmo.label.substr(0, 60);
  const int scale = std::max(1, drawing.height() / 480);
  const glm::ivec2 size(Drawing::text_width(label, scale) + 4 * scale, (Drawing::text_height + 4) * scale);
  const int left = std::min(static_cast<int>(anchor.x) + 8 * scale, drawing.width() - size.x);
  const int top = std::max(static_cast<int>(anchor.y) - 8 * scale - size.y, 0);
  drawing.fill(left, top, size.x, size.y, ink_black);
  drawing.text(left + 2 * scale, top + 3 * scale, label, scale, gizmo.color);
}

}  // namespace

void draw_gizmos(Drawing& drawing, const Camera& camera, std::span<const Gizmo> gizmos) {
  constexpr double arrow_in_view_heights = 0.12;
  const double thickness = std::max(1.2, drawing.height() / 480.0);
  int suns = 0;
  for (const Gizmo& gizmo : gizmos) {
    if (is_all_around(gizmo.light.type)) continue;
    Vec3 position = gizmo.light.position;
    if (gizmo.light.type == LightType::directional) {
      const Ray ray = camera_ray(camera, Vec2(0.15 + 0.3 * suns++, 0.15) * static_cast<double>(camera.height));
      position = ray.origin + ray.direction * 10.0 * (camera.near_metres + camera.orthographic_height.value_or(0));
    }
    const auto [direction, right] = axes_of(gizmo.light);
    const glm::dmat3 axes(right, cross(right, direction), -direction);
    const Wireframe sketch = sketch_of(gizmo.light, arrow_in_view_heights * view_height_at(camera, position));

    // A dark rim keeps the lines legible on the light that they describe.
    for (const bool rim : {true, false}) {
      for (const auto& [from, to] : sketch.segments) {
        draw_segment(drawing, camera, {position + axes * from, position + axes * to}, thickness + (rim ? 1.5 : 0),
                     rim ? ink_black : gizmo.color);
      }
    }
    if (depth_of(camera, position) > 0) draw_label(drawing, project(camera, position), gizmo);
  }
}

}  // namespace lux
