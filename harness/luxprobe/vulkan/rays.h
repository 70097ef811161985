// The parameters of a ShadeJob whose surfaces end rays, as C++.
#pragma once

#include "luxprobe/model/gpu_types.h"

namespace lux::gpu {

#include "shaders/rays_layout.glsl"

}  // namespace lux::gpu
