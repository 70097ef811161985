// Gives a compiled shader its textures and uniforms, by the names that it has for them.
#pragma once

#include "luxprobe/shader/shader_options.h"
#include "luxprobe/vulkan/shading.h"

namespace lux {

// Throws if the shader reads anything that the options leave unbound, or if they name something that it lacks.
UserShader bind_resources(std::string_view bytes, const ShaderOptions& options);

}  // namespace lux
