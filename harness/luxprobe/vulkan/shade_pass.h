// Lights any array of surfaces, in as many passes as it takes to keep each one uniform, short and small.
#pragma once

#include "luxprobe/vulkan/shade_program.h"

namespace lux::vk {

// Some of a job's lights, as a shader reads them.
struct PackedLights {
  std::vector<gpu::LuxLight> lights;
  std::vector<std::uint32_t> indices;  // Of each, in the job.
};

// Adds the light of `lights` to `shaded`.
void shade(const Device& device, ShadeProgram& program, const ShadeJob& job, const PackedLights& lights,
           Shaded& shaded);

}  // namespace lux::vk
