#include "luxprobe/vulkan/device.h"

#include <algorithm>

#include "luxprobe/base/error.h"
#include "luxprobe/base/text.h"
#include "luxprobe/vulkan/device_features.h"

namespace lux::vk {
namespace {

// No submission is more than a few seconds' work, even for a software driver on a busy machine. But SwiftShader
// compiles a pipeline at its first draw, which for whole materials can take minutes there.
constexpr std::uint64_t hang_nanoseconds = 280'000'000'000;

int preference(VkPhysicalDevice device) {
  const VkPhysicalDeviceType type = properties_of(device).deviceType;
  if (type == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU) return 2;
  return type == VK_PHYSICAL_DEVICE_TYPE_CPU ? 0 : 1;
}

VkPhysicalDevice choose(const std::vector<VkPhysicalDevice>& devices, const std::optional<std::string>& wanted) {
  if (!wanted) return *std::ranges::max_element(devices, {}, preference);

  // "4090" is part of a name, but "1" is only ever an index: every device has a 1 in its name somewhere.
  const bool is_index = wanted->size() <= 2 && wanted->find_first_not_of("0123456789") == std::string::npos;
  std::vector<VkPhysicalDevice> matches;
  std::string listing;
  for (std::size_t index = 0; index < devices.size(); ++index) {
    const std::string name = properties_of(devices[index]).deviceName;
    listing += fmt::format("{}{}: {}", index == 0 ? "" : "; ", index, name);
    if (is_index ? *wanted == std::to_string(index) : contains_ignoring_case(name, *wanted)) {
      matches.push_back(devices[index]);
    }
  }
  if (matches.size() != 1) {
    fail("{} device matches --device '{}'; choose from {}", matches.empty() ? "no" : "more than one", *wanted, listing);
  }
  return matches.front();
}

std::vector<VkQueueFamilyProperties> queue_families(VkPhysicalDevice device) {
  std::uint32_t count = 0;
  vkGetPhysicalDeviceQueueFamilyProperties(device, &count, nullptr);
  std::vector<VkQueueFamilyProperties> families(count);
  vkGetPhysicalDeviceQueueFamilyProperties(device, &count, families.data());
  return families;
}

Owned<VkDevice> create_device(VkPhysicalDevice physical, std::uint32_t family, const ShaderNeeds* needs) {
  const Features features(physical);
  if (needs != nullptr) features.require(*needs);
  const float priority = 1;
  const VkDeviceQueueCreateInfo queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                      .queueFamilyIndex = family,
                                      .queueCount = 1,
                                      .pQueuePriorities = &priority};
  const char* portability = "VK_KHR_portability_subset";  // A device that has it requires it.
  const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                .pNext = needs != nullptr ? features.chain() : nullptr,
                                .queueCreateInfoCount = 1,
                                .pQueueCreateInfos = &queue,
                                .enabledExtensionCount = has_extension(extensions_of(physical), portability) ? 1U : 0U,
                                .ppEnabledExtensionNames = &portability};
  VkDevice device = VK_NULL_HANDLE;
  check(vkCreateDevice(physical, &info, nullptr, &device), "create a device");
  return own(device, [](VkDevice owned) { vkDestroyDevice(owned, nullptr); });
}

}  // namespace

Device::Device(const DeviceOptions& options, const ShaderNeeds* needs)
    : instance_(options), physical_(choose(instance_.devices(), options.device)) {
  const VkPhysicalDeviceProperties properties = properties_of(physical_);
  constexpr VkQueueFlags needed = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
  const auto families = queue_families(physical_);
  const auto found = std::ranges::find(families, needed, [](const auto& each) { return each.queueFlags & needed; });
  if (properties.apiVersion < VK_API_VERSION_1_1 || found == families.end()) {
    fail("{} cannot draw with Vulkan 1.1; choose another device with --device", properties.deviceName);
  }
  const auto family = static_cast<std::uint32_t>(found - families.begin());
  info_ = identify(physical_);
  timestamp_bits_ = found->timestampValidBits;

  device_ = create_device(physical_, family, needs);
  memory_ = std::make_unique<MemoryPool>(physical_, handle());
  vkGetDeviceQueue(handle(), family, 0, &queue_);
  const VkCommandPoolCreateInfo pool{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, .queueFamilyIndex = family};
  pool_ = create(handle(), pool, vkCreateCommandPool, vkDestroyCommandPool, "create a command pool");
  const VkCommandBufferAllocateInfo buffer{
      .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = pool_.get(), .commandBufferCount = 1};
  check(vkAllocateCommandBuffers(handle(), &buffer, &commands_), "allocate a command buffer");
  const VkFenceCreateInfo fence{.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
  fence_ = create(handle(), fence, vkCreateFence, vkDestroyFence, "create a fence");
  const VkQueryPoolCreateInfo queries{
      .sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO, .queryType = VK_QUERY_TYPE_TIMESTAMP, .queryCount = 2};
  timestamps_ = create(handle(), queries, vkCreateQueryPool, vkDestroyQueryPool, "create a query pool");
}

void Device::submit(const std::function<void(VkCommandBuffer)>& record) const {
  check(vkResetCommandPool(handle(), pool_.get(), 0), "reset the command pool");
  const VkCommandBufferBeginInfo begin{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                       .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
  check(vkBeginCommandBuffer(commands_, &begin), "begin recording");
  record(commands_);
  full_barrier(commands_);
  check(vkEndCommandBuffer(commands_), "end recording");

  VkFence fence = fence_.get();
  const VkSubmitInfo work{
      .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands_};
  check(vkQueueSubmit(queue_, 1, &work, fence), "submit work");
  const VkResult finished = vkWaitForFences(handle(), 1, &fence, VK_TRUE, hang_nanoseconds);
  if (finished != VK_SUCCESS) abandon_objects();
  check(finished, "finish its work");
  check(vkResetFences(handle(), 1, &fence), "reset a fence");
}

double Device::submit_timed(const std::function<void(VkCommandBuffer)>& record) const {
  if (timestamp_bits_ == 0) {
    submit(record);
    return 0;
  }
  submit([&](VkCommandBuffer commands) {
    vkCmdResetQueryPool(commands, timestamps_.get(), 0, 2);
    vkCmdWriteTimestamp(commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, timestamps_.get(), 0);
    record(commands);
    vkCmdWriteTimestamp(commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, timestamps_.get(), 1);
  });
  std::uint64_t ticks[2];
  check(vkGetQueryPoolResults(handle(), timestamps_.get(), 0, 2, sizeof ticks, ticks, sizeof ticks[0],
                              VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT),
        "read its clock");
  const std::uint64_t elapsed = (ticks[1] - ticks[0]) & (~std::uint64_t{0} >> (64 - timestamp_bits_));
  return static_cast<double>(elapsed) * properties_of(physical_).limits.timestampPeriod * 1e-9;
}

void full_barrier(VkCommandBuffer commands) {
  const VkMemoryBarrier barrier{
      .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
      .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
      .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT | VK_ACCESS_HOST_READ_BIT};
  vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                       VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &barrier, 0, nullptr, 0,
                       nullptr);
}

}  // namespace lux::vk
