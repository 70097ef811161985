// The reference shades the surfaces that the GPU reports, so a fault in the rasteriser or in the camera's matrices
// would move both alike and go unseen. Here those surfaces are held to rays cast from the camera's own description.
#include <algorithm>
#include <cmath>

#include "luxprobe/probe/probe.h"

namespace lux {
namespace {

// A quad, as the ray caster knows it.
struct Panel {
  Vec3 centre;
  Vec3 facing;
  Vec2 size;
};
// The small panel is drawn first and must still hide the large one.
constexpr Panel panels[] = {{{0.6, 0.3, 1}, {0.4, 0.2, 1}, {1.4, 0.9}}, {{-0.2, -0.1, 0}, {-0.3, 0.5, 1}, {4, 2.6}}};

int nearest_panel(const Ray& ray) {
  int nearest = no_object;
  double nearest_distance = INFINITY;
  for (int i = 0; i < std::ssize(panels); ++i) {
    const Mat4 axes = placed_at(panels[i].centre, panels[i].facing);
    const double distance =
        glm::dot(panels[i].centre - ray.origin, Vec3(axes[2])) / glm::dot(ray.direction, Vec3(axes[2]));
    const Vec3 offset = ray.origin + distance * ray.direction - panels[i].centre;
    const bool inside = std::abs(glm::dot(offset, Vec3(axes[0]))) < panels[i].size.x / 2 &&
                        std::abs(glm::dot(offset, Vec3(axes[1]))) < panels[i].size.y / 2;
    if (inside && distance < nearest_distance) {
      nearest = i;
      nearest_distance = distance;
    }
  }
  return nearest;
}

void check_camera(Probe& probe, const Camera& camera) {
  probe.require(Ability::own_rasteriser);
  Scene scene{.lights = {placed(point_light(), {-1, 2, 3})}, .camera = camera};
  for (const Panel& panel : panels) {
    scene.objects.push_back({quad_mesh(panel.size.x, panel.size.y), placed_at(panel.centre, panel.facing)});
  }
  const Frame& frame = probe.render("panels", scene);

  double wrong_objects = 0, drift = 0, normal_error = 0, view_error = 0;
  for (int i = 0; i < frame.width * frame.height; ++i) {
    const Vec2 centre = Vec2(i % frame.width, i / frame.width) + 0.5;
    const Ray ray = camera_ray(camera, centre);
    const int expected = nearest_panel(ray);
    const auto agrees = [&](const Vec2& step) { return nearest_panel(camera_ray(camera, centre + step)) == expected; };
    if (!std::ranges::all_of(std::array<Vec2, 4>{{{-0.5, -0.5}, {0.5, -0.5}, {-0.5, 0.5}, {0.5, 0.5}}}, agrees))
      continue;

    const auto pixel = static_cast<std::size_t>(i);
    wrong_objects += frame.objects[pixel] != expected ? 1 : 0;
    if (expected == no_object || frame.objects[pixel] != expected) continue;
    const Surface& surface = frame.surfaces[pixel];
    const Ray next = camera_ray(camera, centre + Vec2(1, 0));
    const double depth = glm::dot(surface.position - ray.origin, ray.direction);
    const Vec3 on_ray = ray.origin + depth * ray.direction;
    const double metres_per_pixel = glm::distance(on_ray, next.origin + depth * next.direction);
    const Vec3 normal = glm::normalize(panels[expected].facing);
    const double off_panel = std::abs(glm::dot(surface.position - panels[expected].centre, normal));
    drift = std::max(drift, (glm::distance(surface.position, on_ray) + off_panel) / metres_per_pixel);
    normal_error = std::max(normal_error, glm::distance(surface.normal, normal));
    view_error = std::max(view_error, glm::distance(surface.view, -ray.direction));
  }
  constexpr std::string_view subpixel = "Vulkan may snap vertices to 1/16 of a pixel";
  probe.expect("pixels that show the wrong object, edges apart", wrong_objects, "pixels").near(0, tolerance::exact);
  probe.expect("distance from the pixel's ray", drift, "pixels").below(1.0 / 16, subpixel);
  probe.expect("error of the view", view_error, "radians").below(1.0 / 16 / camera.height, subpixel);
  probe.expect("error of the normal", normal_error, "radians").below(1e-4, tolerance::arithmetic.basis);
}

void surface_positions(Probe& probe) {
  Camera camera{.position = {1, 0.8, 5}, .target = {0.1, 0, 0}, .up = {0.2, 1, 0}};
  probe.section("perspective", [&] { check_camera(probe, camera); });
  camera.orthographic_height = 3.5;
  probe.section("orthographic", [&] { check_camera(probe, camera); });
}

}  // namespace
}  // namespace lux

int main(int argc, char** argv) {
  return lux::probe_main(
      argc, argv,
      {"surface_positions", "Each pixel shades the nearest surface on its own camera ray.", "rays cast on the CPU"},
      lux::surface_positions);
}
