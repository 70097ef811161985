#include "luxprobe/lights/layers.h"

#include <glm/glm.hpp>

namespace lux::gpu {
namespace {

using glm::atan;
using glm::clamp;
using glm::cos;
using glm::max;
using glm::min;
using glm::pow;
using glm::sqrt;
using glm::vec4;

#include "luxprobe/layers.glsl"

}  // namespace
}  // namespace lux::gpu

namespace lux {

int layer_count(const gpu::LuxMaterial& material) { return gpu::lux_layer_count(material); }

gpu::LuxLayer layer_of(int index, const gpu::LuxSurface& surface, const gpu::LuxMaterial& material) {
  return gpu::lux_layer(index, surface, material, gpu::lux_cover(surface, material));
}

glm::vec3 emitted(const gpu::LuxSurface& surface, const gpu::LuxMaterial& material) {
  return gpu::lux_emitted(surface, material);
}

}  // namespace lux
