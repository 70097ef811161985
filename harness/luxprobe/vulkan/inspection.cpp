#include "luxprobe/vulkan/inspection.h"

#include <algorithm>

#include "luxprobe/base/system.h"
#include "luxprobe/base/vulkan_places.h"
#include "luxprobe/vulkan/instance.h"

namespace lux {
namespace {

std::string version_text(std::uint32_t version) {
  return fmt::format("{}.{}.{}", VK_API_VERSION_MAJOR(version), VK_API_VERSION_MINOR(version),
                     VK_API_VERSION_PATCH(version));
}

std::string type_name(VkPhysicalDeviceType type) {
  constexpr std::array names = {"other", "integrated GPU", "discrete GPU", "virtual GPU", "CPU"};
  return names.at(type < names.size() ? type : 0);
}

}  // namespace

std::string no_loader_message() {
  const VulkanInstallation system = vulkan_installation();
  return fmt::format("the Vulkan loader ({}) was not found; {}", system.loader, system.loader_advice);
}

LoaderReport inspect_loader() {
  if (volkInitialize() != VK_SUCCESS) return {};
  const std::string name = vulkan_installation().loader;
  LoaderReport loader{loaded_library(name).value_or(name).string(), version_text(volkGetInstanceVersion())};
  for (const auto& layer : vk::enumerate<VkLayerProperties>("list the layers", vkEnumerateInstanceLayerProperties)) {
    loader.layers.emplace_back(layer.layerName);
  }
  std::ranges::sort(loader.layers);
  return loader;
}

std::vector<DeviceReport> list_devices(const Path& manifest, const std::function<void()>& while_loaded) {
  if (volkInitialize() != VK_SUCCESS) fail("{}", no_loader_message());
  std::optional<vk::Instance> instance;
  try {
    instance.emplace(DeviceOptions{.driver = manifest});
  } catch (const std::runtime_error&) {
    return {};
  }
  while_loaded();
  std::vector<DeviceReport> devices;
  for (VkPhysicalDevice device : instance->devices()) {
    const VkPhysicalDeviceProperties properties = vk::properties_of(device);
    devices.push_back({vk::identify(device), type_name(properties.deviceType), version_text(properties.apiVersion)});
  }
  return devices;
}

}  // namespace lux
