// The loader, the instance and the validation layer.
#pragma once

#include <span>

#include "luxprobe/results/results.h"
#include "luxprobe/vulkan/device_options.h"
#include "luxprobe/vulkan/handle.h"

namespace lux::vk {

inline constexpr std::uint32_t newest_vulkan = VK_API_VERSION_1_3;  // For users' shaders; our own need only 1.1.

// volk's entry points are global, so a process has one instance at a time.
class Instance {
 public:
  explicit Instance(const DeviceOptions& options);

  // Never empty.
  const std::vector<VkPhysicalDevice>& devices() const { return devices_; }

 private:
  Owned<VkInstance> instance_;
  Owned<VkDebugUtilsMessengerEXT> messenger_;
  std::vector<VkPhysicalDevice> devices_;
};

bool has_extension(std::span<const VkExtensionProperties> extensions, std::string_view name);
std::vector<VkExtensionProperties> extensions_of(VkPhysicalDevice device);
VkPhysicalDeviceProperties properties_of(VkPhysicalDevice device);
DeviceInfo identify(VkPhysicalDevice device);

// As the driver's maker writes it. Each packs the number in its own way.
std::string driver_version_text(VkDriverId driver, std::uint32_t version);

}  // namespace lux::vk
