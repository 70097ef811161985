#include "luxprobe/vulkan/descriptors.h"

#include <algorithm>

#include "luxprobe/base/error.h"

namespace lux::vk {
namespace {

void require_room_for(const Device& device, const std::vector<Binding>& bindings) {
  const auto require = [&](std::string_view what, std::uint32_t most, std::initializer_list<VkDescriptorType> types) {
    std::uint32_t count = 0;
    for (const Binding& each : bindings) count += std::ranges::count(types, each.type) > 0 ? each.count : 0;
    if (count > most)
      fail("the shader and its pass have {} {}, and {} allows {}", count, what, device.info().name, most);
  };
  const VkPhysicalDeviceLimits limits = properties_of(device.physical()).limits;
  constexpr VkDescriptorType both = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
  require("uniform blocks", limits.maxPerStageDescriptorUniformBuffers, {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER});
  require("storage blocks", limits.maxPerStageDescriptorStorageBuffers, {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER});
  require("textures", limits.maxPerStageDescriptorSampledImages, {VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, both});
  require("samplers", limits.maxPerStageDescriptorSamplers, {VK_DESCRIPTOR_TYPE_SAMPLER, both});
}

}  // namespace

Layout create_layout(const Device& device, std::vector<Binding> bindings) {
  require_room_for(device, bindings);
  std::vector<VkDescriptorSetLayoutBinding> described;
  for (const Binding& binding : bindings)
    described.push_back({binding.number, binding.type, binding.count, VK_SHADER_STAGE_ALL});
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
  for (const Binding& binding : layout.bindings) sizes.push_back({binding.type, binding.count});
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
  update(binding, 0, &info, nullptr);
}

void DescriptorSet::write(std::uint32_t binding, const Texture& texture, std::uint32_t element) const {
  const VkDescriptorImageInfo info{texture.sampler.get(), texture.image.view.get(),
                                   VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
  update(binding, element, nullptr, &info);
}

void DescriptorSet::update(std::uint32_t binding, std::uint32_t element, const VkDescriptorBufferInfo* buffer,
                           const VkDescriptorImageInfo* image) const {
  const VkWriteDescriptorSet write{
      .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
      .dstSet = set_,
      .dstBinding = binding,
      .dstArrayElement = element,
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
