// What is worked out from an image, a profile or occluders, once for all the lights and threads that share it.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <type_traits>

namespace lux {

// `Make(*source)`. The result lives as long as the source does.
template <auto Make, typename Source>
const auto& derived(const std::shared_ptr<const Source>& source) {
  using Key = std::weak_ptr<const Source>;
  static std::mutex mutex;
  static std::map<Key, std::invoke_result_t<decltype(Make), const Source&>, std::owner_less<>> results;

  const std::scoped_lock lock(mutex);
  if (const auto found = results.find(source); found != results.end()) return found->second;
  std::erase_if(results, [](const auto& entry) { return entry.first.expired(); });
  return results.emplace(source, Make(*source)).first->second;
}

}  // namespace lux
