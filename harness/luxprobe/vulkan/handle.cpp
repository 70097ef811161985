#include "luxprobe/vulkan/handle.h"

#include <atomic>

#include "luxprobe/base/error.h"
#include "luxprobe/vulkan/device_options.h"

namespace lux::vk {
namespace {

std::atomic<bool> abandoned = false;

}  // namespace

void abandon_objects() { abandoned = true; }

bool objects_are_abandoned() { return abandoned; }

void check(VkResult result, std::string_view action) {
  switch (result) {
    case VK_SUCCESS:
      return;
    case VK_ERROR_DEVICE_LOST:
      throw DeviceLost(
          fmt::format("the device was lost while trying to {}; look for an endless loop or a stray index in the "
                      "shader, or choose another --device",
                      action));
    case VK_TIMEOUT:
      throw DeviceLost(fmt::format(
          "the device hung while trying to {}; look for an endless loop in the shader, or choose another --device",
          action));
    case VK_ERROR_OUT_OF_HOST_MEMORY:
    case VK_ERROR_OUT_OF_DEVICE_MEMORY:
    case VK_ERROR_MEMORY_MAP_FAILED:
      fail("Vulkan ran out of memory while trying to {}; free some, or choose another --device", action);
    default:
      fail("Vulkan could not {} (VkResult {}); 'luxprobe doctor' checks the installation", action,
           static_cast<int>(result));
  }
}

}  // namespace lux::vk
