#include "luxprobe/vulkan/user_resources.h"

#include <algorithm>

#include "luxprobe/base/error.h"
#include "luxprobe/vulkan/half_texels.h"

namespace lux::vk {
namespace {

using Kind = ShaderResource::Kind;
using Compare = ShaderTexture::Compare;

VkDescriptorType descriptor_type(Kind kind) {
  switch (kind) {
    case Kind::uniform_block:
      return VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
    case Kind::storage_block:
      return VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    case Kind::texture:
      return VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
    case Kind::image:
      return VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE;
    case Kind::sampler:
      break;
  }
  return VK_DESCRIPTOR_TYPE_SAMPLER;
}

VkImageViewType view_type(const ShaderTexture& texture) {
  using enum ShaderTexture::Shape;
  switch (texture.shape) {
    case line:
      return texture.is_array ? VK_IMAGE_VIEW_TYPE_1D_ARRAY : VK_IMAGE_VIEW_TYPE_1D;
    case plane:
      return texture.is_array ? VK_IMAGE_VIEW_TYPE_2D_ARRAY : VK_IMAGE_VIEW_TYPE_2D;
    case cube:
      return texture.is_array ? VK_IMAGE_VIEW_TYPE_CUBE_ARRAY : VK_IMAGE_VIEW_TYPE_CUBE;
    case volume:
      break;
  }
  return VK_IMAGE_VIEW_TYPE_3D;
}

VkFormat format_of(const ShaderTexture& texture) {
  if (texture.compare != Compare::none) return depth_format;
  if (texture.texels.type == TexelType::floating) return VK_FORMAT_R32G32B32A32_SFLOAT;
  return texture.texels.type == TexelType::signed_integer ? VK_FORMAT_R32G32B32A32_SINT : VK_FORMAT_R32G32B32A32_UINT;
}

Sampling sampling_of(const ShaderTexture& texture) {
  Sampling sampling{.filter = texture.nearest ? VK_FILTER_NEAREST : VK_FILTER_LINEAR};
  if (texture.wraps_sideways) sampling.wrap_u = VK_SAMPLER_ADDRESS_MODE_REPEAT;
  if (texture.compare == Compare::less_or_equal) sampling.compare = VK_COMPARE_OP_LESS_OR_EQUAL;
  if (texture.compare == Compare::greater_or_equal) sampling.compare = VK_COMPARE_OP_GREATER_OR_EQUAL;
  return sampling;
}

// A sampler by itself may filter an image that did not ask for it.
bool is_filtering_sampler(const ShaderResource& resource) {
  return resource.kind == Kind::sampler && !std::ranges::all_of(resource.textures, &ShaderTexture::nearest);
}

Texture upload_user_texture(const Device& device, const ShaderTexture& texture, const std::string& name,
                            bool is_filtered) {
  const TexelStack& texels = texture.texels;
  if (texels.levels.empty()) return {.sampler = create_sampler(device, sampling_of(texture))};

  const std::size_t step = texture.compare == Compare::none ? 1 : 4;  // A depth image has red alone.
  std::vector<std::uint32_t> words;
  for (const std::vector<std::uint32_t>& level : texels.levels) {
    for (std::size_t i = 0; i < level.size(); i += step) words.push_back(level[i]);
  }
  const ImageShape shape{
      {texels.size.x, texels.size.y, texels.size.z}, view_type(texture), texels.layers, count_of(texels.levels)};
  const VkFormat format = format_of(texture);
  if (!is_filtered || format != VK_FORMAT_R32G32B32A32_SFLOAT ||
      supports(device, format, VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT)) {
    return upload_texture(device, shape, format, as_bytes(std::span(words)), sampling_of(texture));
  }
  const std::optional<std::vector<std::uint16_t>> halves = as_half_texels(words);
  if (!halves) {
    fail("{} filters only 16-bit floats, which cannot hold the values of {}; scale them, or ask for nearest",
         device.info().name, name);
  }
  return upload_texture(device, shape, VK_FORMAT_R16G16B16A16_SFLOAT, as_bytes(std::span(*halves)),
                        sampling_of(texture));
}

Buffer upload_block(const Device& device, const ShaderResource& block) {
  const VkPhysicalDeviceLimits limits = properties_of(device.physical()).limits;
  const bool is_uniform = block.kind == Kind::uniform_block;
  const std::uint32_t most = is_uniform ? limits.maxUniformBufferRange : limits.maxStorageBufferRange;
  if (block.bytes.size() > most) {
    fail("the block {} has {} bytes, and {} allows {}", block.name, block.bytes.size(), device.info().name, most);
  }
  return upload(device, as_bytes(std::span(block.bytes)),
                is_uniform ? VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT : VK_BUFFER_USAGE_STORAGE_BUFFER_BIT);
}

}  // namespace

Binding binding_of(const ShaderResource& resource) {
  return {resource.binding, descriptor_type(resource.kind), std::max(count_of(resource.textures), 1U)};
}

UploadedResources::UploadedResources(const Device& device, std::span<const ShaderResource> resources) {
  const bool some_sampler_filters = std::ranges::any_of(resources, is_filtering_sampler);
  for (const ShaderResource& each : resources) {
    Bound& bound = bound_.emplace_back(Bound{each.binding});
    if (each.textures.empty()) bound.block = upload_block(device, each);
    for (const ShaderTexture& texture : each.textures) {
      const bool is_filtered = !texture.nearest || (each.kind == Kind::image && some_sampler_filters);
      bound.textures.push_back(upload_user_texture(device, texture, each.name, is_filtered));
    }
  }
}

void UploadedResources::write_to(const DescriptorSet& descriptors) const {
  for (const Bound& each : bound_) {
    if (each.textures.empty()) descriptors.write(each.binding, each.block);
    for (std::uint32_t i = 0; i < each.textures.size(); ++i) descriptors.write(each.binding, each.textures[i], i);
  }
}

}  // namespace lux::vk
