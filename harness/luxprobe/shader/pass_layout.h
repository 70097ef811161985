// Holds a shader's view of the buffers that luxprobe fills to the layout in which it fills them.
#pragma once

#include "luxprobe/shader/module.h"
#include "luxprobe/vulkan/user_shader.h"

namespace lux::spirv {

// Whether the resource is at one of the pass's own bindings.
bool belongs_to_the_pass(const Reflection& reflection, Id resource);

// Whether it holds lights' images or profiles, by its name and its binding.
bool belongs_to_the_luminaires(const Reflection& reflection, const spirv_cross::Resource& resource);

// Throws if a stride or a member's offset or type differs, since the shader would then read one field for another.
// Returns how many lights a pass can hold for this shader.
int check_pass_layout(const Reflection& reflection, const std::string& file);

}  // namespace lux::spirv
