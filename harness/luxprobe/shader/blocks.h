// Fills a shader's uniform and storage blocks from --uniform and --buffer.
#pragma once

#include "luxprobe/shader/uniforms.h"
#include "luxprobe/vulkan/user_shader.h"

namespace lux::spirv {

// The blocks of its own that the shader reads, by variable. Appends to `unbound` the flags that are wanting.
std::map<Id, ShaderResource> bind_blocks(const Module& module, const Reflection& reflection, const Uniforms& uniforms,
                                         const ShaderOptions& options, std::string& unbound);

}  // namespace lux::spirv
