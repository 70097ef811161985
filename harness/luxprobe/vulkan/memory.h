// Device memory. Small blocks are used again, since a probe needs thousands, one after another, and NVIDIA's driver
// takes a lock for each that every process shares.
#pragma once

#include <cstddef>
#include <map>

#include "luxprobe/vulkan/handle.h"

namespace lux::vk {

struct MemoryBlock {
  Owned<VkDeviceMemory> handle;
  std::byte* mapped = nullptr;  // Null unless it was asked to be visible to the host.
};

// It goes back to its pool, which must outlive it.
using Memory = Owned<MemoryBlock*>;

class MemoryPool {
 public:
  MemoryPool(VkPhysicalDevice physical, VkDevice device);

  // Of a type that has every `required` property, and the `preferred` ones if there is such a type.
  Memory allocate(const VkMemoryRequirements& needs, VkMemoryPropertyFlags required, VkMemoryPropertyFlags preferred);

 private:
  struct Kind {
    std::uint32_t type;
    VkDeviceSize bytes;
    bool is_mapped;
    auto operator<=>(const Kind&) const = default;
  };

  std::uint32_t type_for(std::uint32_t allowed, VkMemoryPropertyFlags required, VkMemoryPropertyFlags preferred) const;
  std::unique_ptr<MemoryBlock> take(const Kind& kind);

  VkPhysicalDevice physical_;
  VkDevice device_;
  std::multimap<Kind, std::unique_ptr<MemoryBlock>> spare_;
};

}  // namespace lux::vk
