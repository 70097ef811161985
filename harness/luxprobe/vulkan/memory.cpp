#include "luxprobe/vulkan/memory.h"

#include <algorithm>
#include <bit>

#include "luxprobe/base/error.h"
#include "luxprobe/vulkan/instance.h"

namespace lux::vk {
namespace {

// Between these, sizes are rounded up to a power of two, so that they recur.
constexpr VkDeviceSize least_block_bytes = 1 << 14;
constexpr VkDeviceSize most_spare_block_bytes = 1 << 22;

}  // namespace

MemoryPool::MemoryPool(VkPhysicalDevice physical, VkDevice device) : physical_(physical), device_(device) {}

Memory MemoryPool::allocate(const VkMemoryRequirements& needs, VkMemoryPropertyFlags required,
                            VkMemoryPropertyFlags preferred) {
  const bool is_small = needs.size <= most_spare_block_bytes;
  const Kind kind{type_for(needs.memoryTypeBits, required, preferred),
                  is_small ? std::bit_ceil(std::max(needs.size, least_block_bytes)) : needs.size,
                  (required & VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT) != 0};
  return {take(kind).release(), [this, kind, is_small](MemoryBlock* released) {
            std::unique_ptr<MemoryBlock> block(released);
            if (is_small) spare_.emplace(kind, std::move(block));
          }};
}

std::uint32_t MemoryPool::type_for(std::uint32_t allowed, VkMemoryPropertyFlags required,
                                   VkMemoryPropertyFlags preferred) const {
  VkPhysicalDeviceMemoryProperties memory;
  vkGetPhysicalDeviceMemoryProperties(physical_, &memory);
  for (const VkMemoryPropertyFlags wanted : {required | preferred, required}) {
    for (std::uint32_t type = 0; type < memory.memoryTypeCount; ++type) {
      if ((allowed >> type & 1) != 0 && (memory.memoryTypes[type].propertyFlags & wanted) == wanted) return type;
    }
  }
  fail("{} lacks a type of memory that Vulkan guarantees", properties_of(physical_).deviceName);
}

std::unique_ptr<MemoryBlock> MemoryPool::take(const Kind& kind) {
  if (auto spare = spare_.extract(kind)) return std::move(spare.mapped());
  const VkMemoryAllocateInfo info{
      .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, .allocationSize = kind.bytes, .memoryTypeIndex = kind.type};
  auto block = std::make_unique<MemoryBlock>();
  block->handle =
      create(device_, info, vkAllocateMemory, vkFreeMemory,
             fmt::format("allocate {} MiB on {}", (kind.bytes >> 20) + 1, properties_of(physical_).deviceName));
  if (kind.is_mapped) {
    void* mapped = nullptr;
    check(vkMapMemory(device_, block->handle.get(), 0, VK_WHOLE_SIZE, 0, &mapped), "map a buffer");
    block->mapped = static_cast<std::byte*>(mapped);
  }
  return block;
}

}  // namespace lux::vk
