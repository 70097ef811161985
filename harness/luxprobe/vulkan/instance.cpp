#include "luxprobe/vulkan/instance.h"

#include <algorithm>
#include <cstdlib>
#include <mutex>

#include "luxprobe/base/error.h"
#include "luxprobe/base/system.h"
#include "luxprobe/base/vulkan_places.h"
#include "luxprobe/vulkan/inspection.h"

namespace lux {
namespace {

constexpr const char* validation_layer = "VK_LAYER_KHRONOS_validation";

struct ValidationLog {
  std::mutex mutex;
  std::vector<std::string> messages;
} validation_log;

VKAPI_ATTR VkBool32 VKAPI_CALL record_message(VkDebugUtilsMessageSeverityFlagBitsEXT /*severity*/,
                                              VkDebugUtilsMessageTypeFlagsEXT /*type*/,
                                              const VkDebugUtilsMessengerCallbackDataEXT* data, void* /*user*/) {
  // The loader and the drivers use this channel too, about hardware that is absent. Only the layer's messages count.
  const std::string_view message = data->pMessage;
  const std::string_view id = data->pMessageIdName == nullptr ? "" : data->pMessageIdName;
  const bool from_elsewhere = id.empty() || id == "Loader Message" || id.find(".c:") != std::string_view::npos;
  if (!from_elsewhere) {
    const std::scoped_lock lock(validation_log.mutex);
    validation_log.messages.emplace_back(message);
  }
  return VK_FALSE;
}

void select_driver(const Path& manifest) {
  if (!std::filesystem::is_regular_file(manifest)) {
    fail("there is no driver manifest at {}; 'luxprobe doctor' lists the installed ones", manifest.string());
  }
  // Older loaders know only the second name.
  for (const char* variable : {"VK_DRIVER_FILES", "VK_ICD_FILENAMES"}) {
    set_environment(variable, std::filesystem::absolute(manifest).string());
  }
}

[[noreturn]] void fail_for_want_of_a_device(const DeviceOptions& options) {
  if (options.driver) {
    fail("the driver of {} did not load or has no device; 'luxprobe doctor' says why", options.driver->string());
  }
  fail("no Vulkan device was found; {}, or run 'luxprobe doctor'", vulkan_installation().driver_advice);
}

vk::Owned<VkInstance> create_instance(const DeviceOptions& options, const VkDebugUtilsMessengerCreateInfoEXT& log) {
  const VkApplicationInfo application{
      .sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .pApplicationName = "luxprobe", .apiVersion = vk::newest_vulkan};
  VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pApplicationInfo = &application};
  std::vector<const char*> extensions;

  const VkValidationFeatureEnableEXT synchronisation = VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
  const VkValidationFeaturesEXT features{.sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
                                         .pNext = &log,
                                         .enabledValidationFeatureCount = 1,
                                         .pEnabledValidationFeatures = &synchronisation};
  if (options.validate) {
    extensions.insert(extensions.end(), {VK_EXT_DEBUG_UTILS_EXTENSION_NAME, VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME});
    info.pNext = &features;
    info.enabledLayerCount = 1;
    info.ppEnabledLayerNames = &validation_layer;
  }
  // Drivers such as MoltenVK are listed only on request.
  extensions.push_back(VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME);
  info.flags = VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR;
  info.enabledExtensionCount = vk::count_of(extensions);
  info.ppEnabledExtensionNames = extensions.data();

  VkInstance instance = VK_NULL_HANDLE;
  VkResult result = vkCreateInstance(&info, nullptr, &instance);
  // An older loader lists them anyway. To ask it first which extensions it has would load every driver twice.
  if (result == VK_ERROR_EXTENSION_NOT_PRESENT) {
    info.flags = 0;
    --info.enabledExtensionCount;
    result = vkCreateInstance(&info, nullptr, &instance);
  }
  if (result == VK_ERROR_INCOMPATIBLE_DRIVER) fail_for_want_of_a_device(options);
  if (result == VK_ERROR_LAYER_NOT_PRESENT) {
    fail("--validate needs the layer {}; install vulkan-validationlayers", validation_layer);
  }
  vk::check(result, "create an instance");
  volkLoadInstance(instance);
  return vk::own(instance, [](VkInstance owned) { vkDestroyInstance(owned, nullptr); });
}

}  // namespace

std::vector<std::string> validation_messages() {
  const std::scoped_lock lock(validation_log.mutex);
  return validation_log.messages;
}

namespace vk {

Instance::Instance(const DeviceOptions& options) {
  if (options.driver) select_driver(*options.driver);
  if (volkInitialize() != VK_SUCCESS) fail("{}", no_loader_message());

  const VkDebugUtilsMessengerCreateInfoEXT log{.sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
                                               .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                                                                  VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
                                               .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_GENERAL_BIT_EXT |
                                                              VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT |
                                                              VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
                                               .pfnUserCallback = record_message};
  instance_ = create_instance(options, log);
  if (options.validate) {
    messenger_ = create(instance_.get(), log, vkCreateDebugUtilsMessengerEXT, vkDestroyDebugUtilsMessengerEXT,
                        "listen to the validation layer");
  }

  // The loader calls it a failure when its drivers have no hardware.
  std::uint32_t count = 0;
  if (vkEnumeratePhysicalDevices(instance_.get(), &count, nullptr) != VK_SUCCESS || count == 0) {
    fail_for_want_of_a_device(options);
  }
  devices_.resize(count);
  check(vkEnumeratePhysicalDevices(instance_.get(), &count, devices_.data()), "list the devices");
}

bool has_extension(std::span<const VkExtensionProperties> extensions, std::string_view name) {
  return std::ranges::any_of(extensions, [&](const VkExtensionProperties& each) { return each.extensionName == name; });
}

std::vector<VkExtensionProperties> extensions_of(VkPhysicalDevice device) {
  return enumerate<VkExtensionProperties>("list a device's extensions", vkEnumerateDeviceExtensionProperties, device,
                                          nullptr);
}

VkPhysicalDeviceProperties properties_of(VkPhysicalDevice device) {
  VkPhysicalDeviceProperties properties;
  vkGetPhysicalDeviceProperties(device, &properties);
  return properties;
}

std::string driver_version_text(VkDriverId driver, std::uint32_t version) {
  if (driver == VK_DRIVER_ID_NVIDIA_PROPRIETARY) {
    const std::uint32_t patch = version >> 6 & 0xFF;
    const std::string release = fmt::format("{}.{:02}", version >> 22, version >> 14 & 0xFF);
    return patch == 0 ? release : fmt::format("{}.{:02}", release, patch);
  }
  if (driver == VK_DRIVER_ID_INTEL_PROPRIETARY_WINDOWS) return fmt::format("{}.{}", version >> 14, version & 0x3FFF);
  return fmt::format("{}.{}.{}", version >> 22, version >> 12 & 0x3FF, version & 0xFFF);
}

DeviceInfo identify(VkPhysicalDevice device) {
  VkPhysicalDeviceDriverProperties driver{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES};
  VkPhysicalDeviceProperties2 all{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2};
  if (has_extension(extensions_of(device), VK_KHR_DRIVER_PROPERTIES_EXTENSION_NAME)) all.pNext = &driver;
  vkGetPhysicalDeviceProperties2(device, &all);

  return {.name = all.properties.deviceName,
          .driver = driver.driverInfo[0] != '\0' ? driver.driverInfo : driver.driverName,
          .driver_id = fmt::format("{} ({})", driver.driverName, static_cast<int>(driver.driverID)),
          .driver_version = driver_version_text(driver.driverID, all.properties.driverVersion)};
}

}  // namespace vk
}  // namespace lux
