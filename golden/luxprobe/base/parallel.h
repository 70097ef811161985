#pragma once

#include <cstddef>
#include <functional>

namespace lux {

// Calls `work(i)` for each i below `count`, on every core. The first exception is rethrown.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work);

}  // namespace lux
