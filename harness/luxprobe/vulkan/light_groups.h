// A job's lights, sorted by the shader and the resources that they need.
#pragma once

#include "luxprobe/vulkan/shade_pass.h"

namespace lux::vk {

// Lights of one extension, with at most one image among them.
struct LightGroup {
  Extension extension = Extension::none;
  PackedLights packed;
  UploadedResources resources;
};

// In the order in which each group's first light comes. Throws std::invalid_argument as `pack` does.
std::vector<LightGroup> group_lights(const Device& device, std::span<const Light> lights, bool with_sky_inputs);

}  // namespace lux::vk
