// One logical device with one queue, on which work is submitted and waited for.
#pragma once

#include "luxprobe/vulkan/instance.h"
#include "luxprobe/vulkan/memory.h"
#include "luxprobe/vulkan/user_shader.h"

namespace lux::vk {

class Device {
 public:
  // With the `needs` of a user's shader, it checks those and enables every feature; without, it enables none.
  explicit Device(const DeviceOptions& options, const ShaderNeeds* needs = nullptr);

  VkDevice handle() const { return device_.get(); }
  VkPhysicalDevice physical() const { return physical_; }
  const DeviceInfo& info() const { return info_; }
  MemoryPool& memory() const { return *memory_; }

  // Records commands, runs them, and returns when their writes are visible to the host and to later commands.
  void submit(const std::function<void(VkCommandBuffer)>& record) const;

  // The same, and the seconds that the commands took by the device's own clock: 0 if it has none.
  double submit_timed(const std::function<void(VkCommandBuffer)>& record) const;

 private:
  Instance instance_;
  VkPhysicalDevice physical_;
  DeviceInfo info_;
  std::uint32_t timestamp_bits_ = 0;
  Owned<VkDevice> device_;
  std::unique_ptr<MemoryPool> memory_;
  VkQueue queue_ = VK_NULL_HANDLE;
  Owned<VkCommandPool> pool_;
  VkCommandBuffer commands_ = VK_NULL_HANDLE;
  Owned<VkFence> fence_;
  Owned<VkQueryPool> timestamps_;
};

// Makes every earlier write visible to everything later. Passes here are few and large, so a finer one gains nothing.
void full_barrier(VkCommandBuffer commands);

}  // namespace lux::vk
