#include "luxprobe/vulkan/image.h"

#include "luxprobe/base/error.h"

namespace lux::vk {
namespace {

void change_layout(VkCommandBuffer commands, VkImage image, VkImageLayout from, VkImageLayout to) {
  const VkImageMemoryBarrier barrier{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                     .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                     .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
                                     .oldLayout = from,
                                     .newLayout = to,
                                     .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                     .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                     .image = image,
                                     .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1}};
  vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, nullptr,
                       0, nullptr, 1, &barrier);
}

}  // namespace

Image create_image(const Device& device, VkExtent2D size, VkFormat format, VkImageUsageFlags usage) {
  const std::uint32_t limit = properties_of(device.physical()).limits.maxImageDimension2D;
  if (size.width > limit || size.height > limit) {
    fail("an image of {}x{} is more than the {} pixels a side that {} allows", size.width, size.height, limit,
         device.info().name);
  }
  const VkImageCreateInfo info{.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                               .imageType = VK_IMAGE_TYPE_2D,
                               .format = format,
                               .extent = {size.width, size.height, 1},
                               .mipLevels = 1,
                               .arrayLayers = 1,
                               .samples = VK_SAMPLE_COUNT_1_BIT,
                               .usage = usage};
  Image image;
  image.handle = create(device.handle(), info, vkCreateImage, vkDestroyImage, "create an image");
  VkMemoryRequirements needs;
  vkGetImageMemoryRequirements(device.handle(), image.handle.get(), &needs);
  image.memory = device.allocate(needs, 0, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
  check(vkBindImageMemory(device.handle(), image.handle.get(), image.memory.get(), 0), "bind an image's memory");

  const VkImageAspectFlags aspect = format == depth_format ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT;
  const VkImageViewCreateInfo view{.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                   .image = image.handle.get(),
                                   .viewType = VK_IMAGE_VIEW_TYPE_2D,
                                   .format = format,
                                   .subresourceRange = {aspect, 0, 1, 0, 1}};
  image.view = create(device.handle(), view, vkCreateImageView, vkDestroyImageView, "create an image view");
  return image;
}

Texture upload_texture(const Device& device, VkExtent2D size, VkFormat format, std::span<const std::byte> texels,
                       VkFilter filter, VkSamplerAddressMode wrap_u, VkSamplerAddressMode wrap_v) {
  VkFormatProperties support;
  vkGetPhysicalDeviceFormatProperties(device.physical(), format, &support);
  if (filter == VK_FILTER_LINEAR &&
      (support.optimalTilingFeatures & VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT) == 0) {
    fail("{} cannot filter textures of this format; ask for nearest and interpolate in the shader", device.info().name);
  }

  Texture texture;
  texture.image = create_image(device, size, format, VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT);
  const Buffer staging = staging_buffer(device, texels);
  device.submit([&](VkCommandBuffer commands) {
    VkImage image = texture.image.handle.get();
    const VkBufferImageCopy whole{.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                  .imageExtent = {size.width, size.height, 1}};
    change_layout(commands, image, VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
    vkCmdCopyBufferToImage(commands, staging.handle.get(), image, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &whole);
    change_layout(commands, image, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
  });

  const VkSamplerCreateInfo sampler{.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                    .magFilter = filter,
                                    .minFilter = filter,
                                    .addressModeU = wrap_u,
                                    .addressModeV = wrap_v,
                                    .addressModeW = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE};
  texture.sampler = create(device.handle(), sampler, vkCreateSampler, vkDestroySampler, "create a sampler");
  return texture;
}

}  // namespace lux::vk
