#include "luxprobe/vulkan/image.h"

#include <algorithm>

#include "luxprobe/base/error.h"

namespace lux::vk {
namespace {

VkImageSubresourceRange whole_image(VkFormat format) {
  const VkImageAspectFlags aspect = format == depth_format ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT;
  return {aspect, 0, VK_REMAINING_MIP_LEVELS, 0, VK_REMAINING_ARRAY_LAYERS};
}

void change_layout(VkCommandBuffer commands, VkImage image, VkFormat format, VkImageLayout from, VkImageLayout to) {
  const VkImageMemoryBarrier barrier{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                     .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                     .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
                                     .oldLayout = from,
                                     .newLayout = to,
                                     .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                     .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                     .image = image,
                                     .subresourceRange = whole_image(format)};
  vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, nullptr,
                       0, nullptr, 1, &barrier);
}

VkImageType image_type(VkImageViewType view) {
  if (view == VK_IMAGE_VIEW_TYPE_1D || view == VK_IMAGE_VIEW_TYPE_1D_ARRAY) return VK_IMAGE_TYPE_1D;
  return view == VK_IMAGE_VIEW_TYPE_3D ? VK_IMAGE_TYPE_3D : VK_IMAGE_TYPE_2D;
}

void require_support(const Device& device, const VkImageCreateInfo& info) {
  VkImageFormatProperties most;
  check(vkGetPhysicalDeviceImageFormatProperties(device.physical(), info.format, info.imageType, info.tiling,
                                                 info.usage, info.flags, &most),
        "create an image of this kind");
  const auto [width, height, depth] = info.extent;
  if (width > most.maxExtent.width || height > most.maxExtent.height || depth > most.maxExtent.depth) {
    fail("an image of {}x{}{} is more than the {} pixels a side that {} allows", width, height,
         depth > 1 ? fmt::format("x{}", depth) : "", most.maxExtent.width, device.info().name);
  }
  if (info.arrayLayers > most.maxArrayLayers) {
    fail("an image has {} layers, and {} allows {}", info.arrayLayers, device.info().name, most.maxArrayLayers);
  }
}

// The levels follow each other in a buffer of `bytes`.
std::vector<VkBufferImageCopy> copies_of_levels(const ImageShape& shape, VkFormat format, std::size_t bytes) {
  std::vector<VkBufferImageCopy> copies;
  VkDeviceSize texels = 0;
  for (std::uint32_t level = 0; level < shape.levels; ++level) {
    const auto side = [&](std::uint32_t first) { return std::max(first >> level, 1U); };
    const VkExtent3D size{side(shape.size.width), side(shape.size.height), side(shape.size.depth)};
    copies.push_back({.bufferOffset = texels,
                      .imageSubresource = {whole_image(format).aspectMask, level, 0, shape.layers},
                      .imageExtent = size});
    texels += VkDeviceSize{size.width} * size.height * size.depth * shape.layers;
  }
  for (VkBufferImageCopy& copy : copies) copy.bufferOffset *= bytes / texels;
  return copies;
}

}  // namespace

bool supports(const Device& device, VkFormat format, VkFormatFeatureFlags feature) {
  VkFormatProperties support;
  vkGetPhysicalDeviceFormatProperties(device.physical(), format, &support);
  return (support.optimalTilingFeatures & feature) == feature;
}

Image create_image(const Device& device, const ImageShape& shape, VkFormat format, VkImageUsageFlags usage) {
  const bool is_cube = shape.view == VK_IMAGE_VIEW_TYPE_CUBE || shape.view == VK_IMAGE_VIEW_TYPE_CUBE_ARRAY;
  const VkImageCreateInfo info{.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                               .flags = is_cube ? VkImageCreateFlags{VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT} : 0,
                               .imageType = image_type(shape.view),
                               .format = format,
                               .extent = shape.size,
                               .mipLevels = shape.levels,
                               .arrayLayers = shape.layers,
                               .samples = VK_SAMPLE_COUNT_1_BIT,
                               .usage = usage};
  require_support(device, info);
  Image image;
  image.handle = create(device.handle(), info, vkCreateImage, vkDestroyImage, "create an image");
  VkMemoryRequirements needs;
  vkGetImageMemoryRequirements(device.handle(), image.handle.get(), &needs);
  image.memory = device.memory().allocate(needs, 0, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
  check(vkBindImageMemory(device.handle(), image.handle.get(), image.memory->handle.get(), 0),
        "bind an image's memory");

  const VkImageViewCreateInfo view{.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                   .image = image.handle.get(),
                                   .viewType = shape.view,
                                   .format = format,
                                   .subresourceRange = whole_image(format)};
  image.view = create(device.handle(), view, vkCreateImageView, vkDestroyImageView, "create an image view");
  return image;
}

Owned<VkSampler> create_sampler(const Device& device, const Sampling& sampling) {
  const VkSamplerCreateInfo info{.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                 .magFilter = sampling.filter,
                                 .minFilter = sampling.filter,
                                 .mipmapMode = sampling.filter == VK_FILTER_LINEAR ? VK_SAMPLER_MIPMAP_MODE_LINEAR
                                                                                   : VK_SAMPLER_MIPMAP_MODE_NEAREST,
                                 .addressModeU = sampling.wrap_u,
                                 .addressModeV = sampling.wrap_v,
                                 .addressModeW = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                                 .compareEnable = sampling.compare ? VK_TRUE : VK_FALSE,
                                 .compareOp = sampling.compare.value_or(VK_COMPARE_OP_NEVER),
                                 .maxLod = VK_LOD_CLAMP_NONE};
  return create(device.handle(), info, vkCreateSampler, vkDestroySampler, "create a sampler");
}

Texture upload_texture(const Device& device, const ImageShape& shape, VkFormat format,
                       std::span<const std::byte> texels, const Sampling& sampling) {
  Texture texture{create_image(device, shape, format, VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT),
                  create_sampler(device, sampling)};
  const Buffer staging = staging_buffer(device, texels);
  const std::vector<VkBufferImageCopy> copies = copies_of_levels(shape, format, texels.size());
  device.submit([&](VkCommandBuffer commands) {
    VkImage image = texture.image.handle.get();
    constexpr VkImageLayout written = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
    change_layout(commands, image, format, VK_IMAGE_LAYOUT_UNDEFINED, written);
    vkCmdCopyBufferToImage(commands, staging.handle.get(), image, written, count_of(copies), copies.data());
    change_layout(commands, image, format, written, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
  });
  return texture;
}

}  // namespace lux::vk
