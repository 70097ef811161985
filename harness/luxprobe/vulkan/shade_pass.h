// Lights any array of surfaces, in as many passes as it takes to keep each one uniform, short and small.
#pragma once

#include "luxprobe/vulkan/shade_program.h"

namespace lux::vk {

Shaded shade(const Device& device, ShadeProgram& program, const ShadeJob& job);

}  // namespace lux::vk
