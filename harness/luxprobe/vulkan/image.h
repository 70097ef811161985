// Images to draw into and images to sample.
#pragma once

#include "luxprobe/vulkan/buffer.h"

namespace lux::vk {

struct Image {
  Memory memory;
  Owned<VkImage> handle;
  Owned<VkImageView> view;
};

inline constexpr VkFormat depth_format = VK_FORMAT_D32_SFLOAT;

struct ImageShape {
  VkExtent3D size{1, 1, 1};
  VkImageViewType view = VK_IMAGE_VIEW_TYPE_2D;
  std::uint32_t layers = 1;  // Six for each cube.
  std::uint32_t levels = 1;
};

inline ImageShape flat(VkExtent2D size) { return {{size.width, size.height, 1}}; }

// Whether images of that format can be used in that way.
bool supports(const Device& device, VkFormat format, VkFormatFeatureFlags feature);

Image create_image(const Device& device, const ImageShape& shape, VkFormat format, VkImageUsageFlags usage);

struct Sampling {
  VkFilter filter = VK_FILTER_LINEAR;
  VkSamplerAddressMode wrap_u = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
  VkSamplerAddressMode wrap_v = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
  std::optional<VkCompareOp> compare;  // Of a shadow sampler.
};

Owned<VkSampler> create_sampler(const Device& device, const Sampling& sampling);

struct Texture {
  Image image;
  Owned<VkSampler> sampler;
};

// Ready for any shader to read. `texels` holds each level in turn, with all its layers.
Texture upload_texture(const Device& device, const ImageShape& shape, VkFormat format,
                       std::span<const std::byte> texels, const Sampling& sampling);

}  // namespace lux::vk
