// What luxprobe/luminaires.glsl reads.
#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <glm/vec4.hpp>
#include <span>
#include <vector>

#include "luxprobe/model/light.h"

namespace lux {

namespace gpu {
using glm::vec2;
#include "luxprobe/luminaires/types.glsl"
}  // namespace gpu

// The storage buffer, for lights whose `record` is their index here. Lights that share a profile share its words.
std::vector<std::int32_t> pack_luminaires(std::span<const Light> lights);

// No lobe of the core is narrow enough to show more, so a larger image starts from a later level.
inline constexpr int max_emitter_texels = 2048;

// An image on one shape of emitter.
struct PackedImage {
  gpu::LuxImage block;
  std::vector<std::vector<glm::vec4>> levels;  // Down to one texel, top row first. Alpha is the sparks' r + g + b.
};

// Of a textured light. It is worked out once for each image and shape, and lives as long as the image does.
const PackedImage& packed_image_of(const Light& light);

}  // namespace lux
