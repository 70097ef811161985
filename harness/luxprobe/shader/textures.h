// Gives a shader's textures and samplers the files that --texture names.
#pragma once

#include <map>

#include "luxprobe/shader/module.h"
#include "luxprobe/shader/shader_options.h"
#include "luxprobe/vulkan/user_shader.h"

namespace lux::spirv {

// The textures, images and samplers that the shader reads, by variable. Appends to `unbound` the flags that are
// wanting.
std::map<Id, ShaderResource> bind_textures(const Module& module, const Reflection& reflection,
                                           const ShaderOptions& options, std::string& unbound);

// Neighbouring pixels hold unrelated surfaces, so their differences cannot choose a level. Sampling that leaves it to
// them is made to read the first.
void sample_first_level(Module& module);

}  // namespace lux::spirv
