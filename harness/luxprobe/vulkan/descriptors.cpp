#include "luxprobe/vulkan/descriptors.h"

#include <algorithm>

namespace lux::vk {

Layout create_layout(const Device& device, std::vector<Binding> bindings) {
  std::vector<VkDescriptorSetLayoutBinding> described;
  for (const Binding& binding : bindings) described.push_back({binding.number, binding.type, 1, VK_SHADER_STAGE_ALL});
  const VkDescriptorSetLayoutCreateInfo set_info{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                                 .bindingCount = count_of(described),
                                                 .pBindings = described.data()};
  Layout layout{.bindings = std::move(bindings)};
  layout.set = create(device.handle(), set_info, vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout,
                      "create a descriptor set layout");

  VkDescriptorSetLayout set = layout.set.get();
  const VkPushConstantRange constants{VK_SHADER_STAGE_ALL, 0, push_constant_bytes};
  const VkPipelineLayoutCreateInfo info{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                        .setLayoutCount = 1,
                                        .pSetLayouts = &set,
                                        .pushConstantRangeCount = 1,
                                        .pPushConstantRanges = &constants};
  layout.pipeline =
      create(device.handle(), info, vkCreatePipelineLayout, vkDestroyPipelineLayout, "create a pipeline layout");
  return layout;
}

DescriptorSet::DescriptorSet(const Device& device, const Layout& layout) : device_(device), layout_(layout) {
  std::vector<VkDescriptorPoolSize> sizes;
  for (const Binding& binding : layout.bindings) sizes.push_back({binding.type, 1});
  const VkDescriptorPoolCreateInfo pool{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                        .maxSets = 1,
                                        .poolSizeCount = count_of(sizes),
                                        .pPoolSizes = sizes.data()};
  pool_ = create(device.handle(), pool, vkCreateDescriptorPool, vkDestroyDescriptorPool, "create a descriptor pool");

  VkDescriptorSetLayout set_layout = layout.set.get();
  const VkDescriptorSetAllocateInfo info{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                         .descriptorPool = pool_.get(),
                                         .descriptorSetCount = 1,
                                         .pSetLayouts = &set_layout};
  check(vkAllocateDescriptorSets(device.handle(), &info, &set_), "allocate a descriptor set");
}

void DescriptorSet::write(std::uint32_t binding, const Buffer& buffer) const {
  const VkDescriptorBufferInfo info{buffer.handle.get(), 0, VK_WHOLE_SIZE};
  update(binding, &info, nullptr);
}

void DescriptorSet::write(std::uint32_t binding, const Texture& texture) const {
  const VkDescriptorImageInfo info{texture.sampler.get(), texture.image.view.get(),
                                   VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
  update(binding, nullptr, &info);
}

void DescriptorSet::update(std::uint32_t binding, const VkDescriptorBufferInfo* buffer,
                           const VkDescriptorImageInfo* image) const {
  const VkWriteDescriptorSet write{
      .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
      .dstSet = set_,
      .dstBinding = binding,
      .descriptorCount = 1,
      .descriptorType = std::ranges::find(layout_.bindings, binding, &Binding::number)->type,
      .pImageInfo = image,
      .pBufferInfo = buffer};
  vkUpdateDescriptorSets(device_.handle(), 1, &write, 0, nullptr);
}

void DescriptorSet::bind(VkCommandBuffer commands, VkPipelineBindPoint point) const {
  vkCmdBindDescriptorSets(commands, point, layout_.pipeline.get(), 0, 1, &set_, 0, nullptr);
}

}  // namespace lux::vk
