// What the files in luxprobe/environment/ read. The lights have one image; with none, the sky is black.
#pragma once

#include <span>
#include <vector>

#include "luxprobe/model/light.h"
#include "luxprobe/vulkan/user_shader.h"

namespace lux {

// Those of bindings.glsl, for the core.
std::vector<ShaderResource> environment_resources(std::span<const Light> lights);

// Those of inputs.glsl, for a user's shader.
void add_sky_inputs(std::span<const Light> lights, std::vector<ShaderResource>& resources);
bool is_sky_input(const ShaderResource& resource);

}  // namespace lux
