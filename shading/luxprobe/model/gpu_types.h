// The core's own structs and constants, as C++.
#pragma once

#include <glm/vec3.hpp>

namespace lux::gpu {

using glm::vec3;

#include "luxprobe/types.glsl"

// A struct in a buffer is padded to 16 bytes, and C++ would not add that padding by itself.
static_assert(sizeof(LuxLight) % 16 == 0 && sizeof(LuxSurface) % 16 == 0 && sizeof(LuxMaterial) % 16 == 0 &&
              sizeof(LuxFog) % 16 == 0);

}  // namespace lux::gpu
