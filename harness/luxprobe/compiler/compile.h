// A user's shader, made ready to run.
#pragma once

#include "luxprobe/shader/shader_options.h"
#include "luxprobe/vulkan/shading.h"

namespace lux {

// The SPIR-V of the whole fragment shader, checked against Vulkan's rules. GLSL is compiled into the shade pass,
// and SPIR-V is taken as it is. Errors name the user's file and line.
std::string compile_shader(const ShaderOptions& options);

// Compiled and bound; none if the options name no shader.
std::optional<UserShader> load_shader(const ShaderOptions& options);

}  // namespace lux
