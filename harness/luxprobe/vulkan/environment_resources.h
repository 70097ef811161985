// What luxprobe/environment.glsl reads.
#pragma once

#include <span>
#include <vector>

#include "luxprobe/model/light.h"
#include "luxprobe/vulkan/user_shader.h"

namespace lux {

// For environments that have one image. With no lights, the sky is black.
std::vector<ShaderResource> environment_resources(std::span<const Light> lights);

}  // namespace lux
