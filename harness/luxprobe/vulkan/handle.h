// Ownership of Vulkan objects, and checking of results.
#pragma once

#include <volk.h>

#include <cstdint>
#include <functional>
#include <memory>
#include <string_view>
#include <type_traits>
#include <vector>

namespace lux::vk {

// Throws DeviceLost for a lost device, and a message that names `action` for any other failure.
void check(VkResult result, std::string_view action);

template <typename Handle>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, std::function<void(Handle)>>;

// From here on no object is destroyed. A device that did not finish may still be using them: freeing them would crash
// it, and waiting for it might never end.
void abandon_objects();
bool objects_are_abandoned();

template <typename Handle, typename Destroy>
Owned<Handle> own(Handle handle, Destroy destroy) {
  return {handle, [=](Handle owned) {
            if (!objects_are_abandoned()) destroy(owned);
          }};
}

// Calls a vkCreate function and pairs its result with the matching vkDestroy.
template <typename Parent, typename Info, typename Handle>
Owned<Handle> create(Parent parent, const Info& info,
                     VkResult (*make)(Parent, const Info*, const VkAllocationCallbacks*, Handle*),
                     void (*destroy)(Parent, Handle, const VkAllocationCallbacks*), std::string_view action) {
  Handle handle = VK_NULL_HANDLE;
  check(make(parent, &info, nullptr, &handle), action);
  return own(handle, [=](Handle owned) { destroy(parent, owned, nullptr); });
}

// Vulkan's idiom of asking once for the count and again for the items.
template <typename Item, typename Query, typename... Args>
std::vector<Item> enumerate(std::string_view action, Query query, Args... args) {
  std::uint32_t count = 0;
  check(query(args..., &count, nullptr), action);
  std::vector<Item> items(count);
  check(query(args..., &count, items.data()), action);
  items.resize(count);
  return items;
}

template <typename Container>
std::uint32_t count_of(const Container& items) {
  return static_cast<std::uint32_t>(std::size(items));
}

}  // namespace lux::vk
