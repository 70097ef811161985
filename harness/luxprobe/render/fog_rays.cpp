#include "luxprobe/render/fog_rays.h"

#include <algorithm>

#include "luxprobe/base/parallel.h"
#include "luxprobe/lights/packing.h"
#include "luxprobe/reference/fog.h"
#include "luxprobe/vulkan/rays.h"

namespace lux {

Vec3 end_of_ray(const Scene& scene, const HitTile& tile, const glm::ivec2& place) {
  const Hit& hit = tile.at(place.x, place.y);
  const Vec2 pixel = tile.pixel(place.x, place.y);
  if (hit.object != no_object) return resolve(scene, hit, pixel).point.position;
  constexpr double endless_metres = 1e8;  // For a camera with no far plane, and still within what can be shaded.
  return scene.camera.position +
         std::min(scene.camera.far_metres, endless_metres) * camera_ray(scene.camera, pixel).direction;
}

std::vector<glm::vec3> glow_by_device(Gpu& gpu, const Scene& scene, const Fog& fog, std::span<const Vec3> ends,
                                      int row_length) {
  std::vector<gpu::LuxSurface> surfaces;
  surfaces.reserve(ends.size());
  for (const Vec3& end : ends) surfaces.push_back(pack(Surface{.position = end}));
  const gpu::LuxRays rays{.fog = pack(fog), .eye = scene.camera.position};
  const Shaded shaded = gpu.shade({.surfaces = surfaces,
                                   .lights = scene.lights,
                                   .row_length = row_length,
                                   .caller = Caller::fog,
                                   .parameters = as_bytes(std::span(&rays, 1))});
  std::vector<glm::vec3> glow(ends.size());
  std::ranges::transform(shaded.lighting, glow.begin(), &gpu::LuxLighting::specular);
  return glow;
}

std::vector<glm::vec3> glow_by_reference(const Scene& scene, const Fog& fog, std::span<const Vec3> ends) {
  std::vector glow(ends.size(), glm::vec3(0));
  parallel_for(ends.size(), [&](std::size_t i) {
    for (const Light& light : scene.lights)
      glow[i] += reference::fog_glow(light, fog, scene.camera.position, ends[i]).value;
  });
  return glow;
}

}  // namespace lux
