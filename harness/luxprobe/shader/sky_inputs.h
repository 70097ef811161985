// The resources that a user's shader may read of an environment, which luxprobe fills.
#pragma once

#include <string>

#include "luxprobe/shader/module.h"
#include "luxprobe/vulkan/user_shader.h"

namespace lux::spirv {

// It is known by its name and its binding together, so that a user's own resource may have either.
bool belongs_to_the_sky(const Reflection& reflection, Id resource);

// A shader that reads any of them shades environments. Throws if one is not what luxprobe would bind.
void note_sky_inputs(const Reflection& reflection, const std::string& file, UserShader& shader);

}  // namespace lux::spirv
