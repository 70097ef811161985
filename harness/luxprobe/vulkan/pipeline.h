#pragma once

#include "luxprobe/vulkan/descriptors.h"
#include "luxprobe/vulkan/packed_spirv.h"
#include "luxprobe/vulkan/target.h"

namespace lux::vk {

// `spirv` is aligned for 32-bit words. Its entry point is "main".
Owned<VkShaderModule> create_shader(const Device& device, std::string_view spirv);
Owned<VkShaderModule> create_shader(const Device& device, const embedded::PackedSpirv& packed);

struct GraphicsState {
  VkShaderModule vertex = VK_NULL_HANDLE;
  VkShaderModule fragment = VK_NULL_HANDLE;
  std::span<const std::int32_t>
      constants;  // The fragment shader's specialisation constants, from LUX_TYPE_CONSTANT on.
  std::uint32_t vertex_stride = 0;
  std::span<const VkVertexInputAttributeDescription> attributes;
  VkCullModeFlags cull_mode = VK_CULL_MODE_NONE;  // The front runs anticlockwise.
};

// Triangles, with no blending, and a depth test if the pass has depth.
Owned<VkPipeline> create_graphics_pipeline(const Device& device, const Layout& layout, const RenderPass& pass,
                                           const GraphicsState& state);

Owned<VkPipeline> create_compute_pipeline(const Device& device, const Layout& layout, VkShaderModule shader,
                                          std::span<const std::int32_t> constants = {});

}  // namespace lux::vk
