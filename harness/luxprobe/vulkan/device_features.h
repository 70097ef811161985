// What a device can do beyond Vulkan's minimum, which users' shaders may draw on and the core never does.
#pragma once

#include "luxprobe/vulkan/handle.h"
#include "luxprobe/vulkan/user_shader.h"

namespace lux::vk {

// Every feature of the device's version of Vulkan, up to 1.3.
class Features {
 public:
  explicit Features(VkPhysicalDevice device);
  Features(const Features&) = delete;  // The structs point to each other.
  Features& operator=(const Features&) = delete;

  // For VkDeviceCreateInfo::pNext, to enable them all.
  const void* chain() const { return &v10_; }

  // Throws, naming what the shader needs and the device lacks.
  void require(const ShaderNeeds& needs) const;

 private:
  bool allows(std::uint32_t capability) const;

  std::string device_name_;
  std::uint32_t minor_version_ = 0;
  VkSubgroupFeatureFlags subgroup_operations_ = 0;  // Of the fragment stage.
  VkPhysicalDeviceFeatures2 v10_{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2};
  VkPhysicalDeviceVulkan11Features v11_{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES};
  VkPhysicalDeviceVulkan12Features v12_{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES};
  VkPhysicalDeviceVulkan13Features v13_{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES};
};

}  // namespace lux::vk
