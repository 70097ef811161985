// Images to draw into and images to sample.
#pragma once

#include "luxprobe/vulkan/buffer.h"

namespace lux::vk {

struct Image {
  Owned<VkDeviceMemory> memory;
  Owned<VkImage> handle;
  Owned<VkImageView> view;
};

inline constexpr VkFormat depth_format = VK_FORMAT_D32_SFLOAT;

Image create_image(const Device& device, VkExtent2D size, VkFormat format, VkImageUsageFlags usage);

struct Texture {
  Image image;
  Owned<VkSampler> sampler;
};

// One level, ready for any shader to read.
Texture upload_texture(const Device& device, VkExtent2D size, VkFormat format, std::span<const std::byte> texels,
                       VkFilter filter, VkSamplerAddressMode wrap_u = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                       VkSamplerAddressMode wrap_v = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE);

}  // namespace lux::vk
