// What a user's shader reads, on the device.
#pragma once

#include "luxprobe/vulkan/descriptors.h"
#include "luxprobe/vulkan/user_shader.h"

namespace lux::vk {

Binding binding_of(const ShaderResource& resource);

// Lives as long as the set to which it was written is in use.
struct UserResources {
  std::vector<Buffer> buffers;
  std::vector<Texture> textures;
};

UserResources upload_resources(const Device& device, std::span<const ShaderResource> resources,
                               const DescriptorSet& descriptors);

}  // namespace lux::vk
