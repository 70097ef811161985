#include "luxprobe/lights/layers.h"

#include <glm/glm.hpp>

#include "luxprobe/lights/geometry.h"

namespace lux::gpu {
namespace {

using glm::abs;
using glm::atan;
using glm::clamp;
using glm::cos;
using glm::inversesqrt;
using glm::max;
using glm::min;
using glm::mix;
using glm::pow;
using glm::sqrt;
using glm::vec2;
using glm::vec4;

#include "luxprobe/layers.glsl"

}  // namespace
}  // namespace lux::gpu

namespace lux {
namespace {

glm::vec3 normal_of_coat(const gpu::LuxSurface& surface, const std::optional<Vec3>& given) {
  return given ? glm::vec3(unit_vector(*given)) : surface.normal;
}

}  // namespace

int layer_count(const gpu::LuxMaterial& material) { return gpu::lux_layer_count(material); }

gpu::LuxLayer layer_of(int index, const gpu::LuxSurface& surface, const gpu::LuxMaterial& material,
                       const std::optional<Vec3>& coat_normal) {
  return gpu::lux_layer(index, surface, material,
                        gpu::lux_cover(surface, material, normal_of_coat(surface, coat_normal)));
}

glm::vec3 transmitted(gpu::LuxSurface surface, const gpu::LuxMaterial& material,
                      const std::optional<Vec3>& coat_normal) {
  const gpu::LuxCover cover = gpu::lux_cover(surface, material, normal_of_coat(surface, coat_normal));
  // A normal map may tilt the normal out of view, and the sheet is still clear there.
  if (dot(surface.normal, surface.view) < 0) surface.normal = -surface.normal;
  const glm::vec3 fresnel = gpu::lux_fresnel(material.f0, gpu::lux_cos_view(surface.normal, surface.view));
  const float reflected = material.specular * gpu::lux_max_channel(fresnel);
  return cover.under_sheen * (1 - material.metallic) * (1 - reflected) * material.base_color;
}

bool is_nearly_isotropic(const gpu::LuxSurface& surface) {
  return gpu::lux_isotropy(surface.roughness, surface.anisotropy) > 0;
}

glm::vec3 emitted(const gpu::LuxSurface& surface, const gpu::LuxMaterial& material,
                  const std::optional<Vec3>& coat_normal) {
  return gpu::lux_emitted(surface, material, normal_of_coat(surface, coat_normal));
}

}  // namespace lux
