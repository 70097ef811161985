// What luxprobe/luminaires.glsl reads, at its default bindings.
#pragma once

#include <span>
#include <vector>

#include "luxprobe/model/light.h"
#include "luxprobe/vulkan/user_shader.h"

namespace lux {

// The textured lights among these have one image, and one shape.
std::vector<ShaderResource> luminaire_resources(std::span<const Light> lights);

}  // namespace lux
