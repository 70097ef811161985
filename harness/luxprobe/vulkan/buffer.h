#pragma once

#include <cstddef>
#include <span>

#include "luxprobe/vulkan/device.h"

namespace lux::vk {

struct Buffer {
  Memory memory;
  Owned<VkBuffer> handle;
  std::span<std::byte> mapped;  // Empty unless the host can see it.

  template <typename T>
  std::span<T> as() const {
    return {reinterpret_cast<T*>(mapped.data()), mapped.size() / sizeof(T)};
  }
};

// Mapped and coherent, so that it needs no flush or invalidation; Vulkan guarantees that such memory exists.
Buffer host_buffer(const Device& device, std::size_t bytes, VkBufferUsageFlags usage);

// A copy of `bytes` for the device to transfer from.
Buffer staging_buffer(const Device& device, std::span<const std::byte> bytes);

// A copy of `bytes` in the device's own memory.
Buffer upload(const Device& device, std::span<const std::byte> bytes, VkBufferUsageFlags usage);

// A wait can succeed on a lost device, so a buffer is marked before the device fills it, and checked afterwards.
void mark_unwritten(std::span<std::byte> mapped);
void require_written(std::span<const std::byte> mapped);

}  // namespace lux::vk
