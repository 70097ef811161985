// What the core's environment light and the host that prepares for it agree on, as C++.
#pragma once

#include <cmath>
#include <glm/vec2.hpp>
#include <glm/vec4.hpp>

#include "luxprobe/model/gpu_types.h"

namespace lux::gpu {

using glm::ivec2, glm::ivec4, glm::vec2, glm::vec4;
using std::log2, std::sqrt;

#define LUX_INLINE inline
#include "luxprobe/environment/layout.glsl"

}  // namespace lux::gpu
