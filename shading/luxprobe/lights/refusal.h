// How this library turns down a value. For its own sources only.
#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <utility>

namespace lux {

template <typename... Args>
[[noreturn]] void refuse(fmt::format_string<Args...> message, Args&&... args) {
  throw std::invalid_argument(fmt::format(message, std::forward<Args>(args)...));
}

}  // namespace lux
