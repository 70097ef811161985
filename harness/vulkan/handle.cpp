#include "luxprobe/vulkan/handle.h"

#include "luxprobe/support/error.h"
#include "luxprobe/vulkan/device_options.h"

namespace lux::vk {

void check(VkResult result, std::string_view action) {
  switch (result) {
    case VK_SUCCESS:
      return;
    case VK_ERROR_DEVICE_LOST:
      throw DeviceLost(fmt::format("the device was lost while trying to {}", action));
    case VK_TIMEOUT:
      throw DeviceLost(fmt::format("the device hung while trying to {}", action));
    case VK_ERROR_OUT_OF_HOST_MEMORY:
    case VK_ERROR_OUT_OF_DEVICE_MEMORY:
      fail("Vulkan ran out of memory while trying to {}", action);
    default:
      fail("Vulkan could not {} (VkResult {}); 'luxprobe doctor' checks the installation", action,
           static_cast<int>(result));
  }
}

}  // namespace lux::vk
