// What a user's shader or an extension of the core reads, on the device.
#pragma once

#include "luxprobe/vulkan/descriptors.h"
#include "luxprobe/vulkan/user_shader.h"

namespace lux::vk {

Binding binding_of(const ShaderResource& resource);

// Must live as long as a set to which it was written is in use.
class UploadedResources {
 public:
  UploadedResources(const Device& device, std::span<const ShaderResource> resources);

  void write_to(const DescriptorSet& descriptors) const;

 private:
  struct Bound {
    std::uint32_t binding = 0;
    Buffer block;
    std::vector<Texture> textures;
  };
  std::vector<Bound> bound_;
};

}  // namespace lux::vk
