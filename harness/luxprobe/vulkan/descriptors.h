// Every pipeline here has one descriptor set, and push constants that all its stages see.
#pragma once

#include "luxprobe/vulkan/image.h"

namespace lux::vk {

struct Binding {
  std::uint32_t number = 0;
  VkDescriptorType type = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
  std::uint32_t count = 1;
};

struct Layout {
  std::vector<Binding> bindings;
  Owned<VkDescriptorSetLayout> set;
  Owned<VkPipelineLayout> pipeline;
};

Layout create_layout(const Device& device, std::vector<Binding> bindings);

class DescriptorSet {
 public:
  DescriptorSet(const Device& device, const Layout& layout);

  void write(std::uint32_t binding, const Buffer& buffer) const;
  void write(std::uint32_t binding, const Texture& texture, std::uint32_t element = 0) const;
  void bind(VkCommandBuffer commands, VkPipelineBindPoint point) const;

 private:
  void update(std::uint32_t binding, std::uint32_t element, const VkDescriptorBufferInfo* buffer,
              const VkDescriptorImageInfo* image) const;

  const Device& device_;
  const Layout& layout_;
  Owned<VkDescriptorPool> pool_;
  VkDescriptorSet set_ = VK_NULL_HANDLE;
};

inline constexpr std::uint32_t push_constant_bytes = 128;  // All that Vulkan guarantees.

template <typename Constants>
void push_constants(VkCommandBuffer commands, const Layout& layout, const Constants& constants) {
  static_assert(sizeof constants <= push_constant_bytes);
  vkCmdPushConstants(commands, layout.pipeline.get(), VK_SHADER_STAGE_ALL, 0, sizeof constants, &constants);
}

}  // namespace lux::vk
