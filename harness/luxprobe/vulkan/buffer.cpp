#include "luxprobe/vulkan/buffer.h"

#include <algorithm>
#include <cstring>

namespace lux::vk {
namespace {

// A NaN with a payload that no arithmetic produces.
constexpr std::uint32_t unwritten = 0x7FD1CE55;

Buffer create_buffer(const Device& device, std::size_t bytes, VkBufferUsageFlags usage, VkMemoryPropertyFlags required,
                     VkMemoryPropertyFlags preferred) {
  const VkBufferCreateInfo info{.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = bytes, .usage = usage};
  Buffer buffer;
  buffer.handle = create(device.handle(), info, vkCreateBuffer, vkDestroyBuffer, "create a buffer");
  VkMemoryRequirements needs;
  vkGetBufferMemoryRequirements(device.handle(), buffer.handle.get(), &needs);
  buffer.memory = device.memory().allocate(needs, required, preferred);
  check(vkBindBufferMemory(device.handle(), buffer.handle.get(), buffer.memory->handle.get(), 0),
        "bind a buffer's memory");
  return buffer;
}

}  // namespace

Buffer host_buffer(const Device& device, std::size_t bytes, VkBufferUsageFlags usage) {
  Buffer buffer =
      create_buffer(device, bytes, usage, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT,
                    VK_MEMORY_PROPERTY_HOST_CACHED_BIT);
  buffer.mapped = {buffer.memory->mapped, bytes};
  return buffer;
}

Buffer staging_buffer(const Device& device, std::span<const std::byte> bytes) {
  Buffer buffer = host_buffer(device, bytes.size(), VK_BUFFER_USAGE_TRANSFER_SRC_BIT);
  std::memcpy(buffer.mapped.data(), bytes.data(), bytes.size());
  return buffer;
}

Buffer upload(const Device& device, std::span<const std::byte> bytes, VkBufferUsageFlags usage) {
  const Buffer staging = staging_buffer(device, bytes);
  Buffer buffer = create_buffer(device, bytes.size(), usage | VK_BUFFER_USAGE_TRANSFER_DST_BIT, 0,
                                VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
  device.submit([&](VkCommandBuffer commands) {
    const VkBufferCopy whole{.size = bytes.size()};
    vkCmdCopyBuffer(commands, staging.handle.get(), buffer.handle.get(), 1, &whole);
  });
  return buffer;
}

void mark_unwritten(std::span<std::byte> mapped) {
  std::fill_n(reinterpret_cast<std::uint32_t*>(mapped.data()), mapped.size() / sizeof unwritten, unwritten);
}

void require_written(std::span<const std::byte> mapped) {
  const std::span words(reinterpret_cast<const std::uint32_t*>(mapped.data()), mapped.size() / sizeof unwritten);
  if (std::ranges::find(words, unwritten) != words.end()) {
    throw DeviceLost("the device reported success but did not write its results; it was probably lost");
  }
}

}  // namespace lux::vk
