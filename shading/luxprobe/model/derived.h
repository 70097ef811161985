// What is worked out from an image, a profile or occluders, once for all the lights and threads that share it.
#pragma once

#include <cstddef>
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
  static std::size_t last_alive = 0;

  const std::scoped_lock lock(mutex);
  if (const auto found = results.find(source); found != results.end()) return found->second;
  if (results.size() >= 2 * last_alive) {  // A sweep for each new source would take the square of their number.
    std::erase_if(results, [](const auto& entry) { return entry.first.expired(); });
    last_alive = results.size();
  }
  return results.emplace(source, Make(*source)).first->second;
}

}  // namespace lux
