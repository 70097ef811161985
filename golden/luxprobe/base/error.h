// How a command ends, and how code deep inside it says that it cannot judge.
#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <utility>

namespace lux {

inline constexpr int exit_holds = 0;
inline constexpr int exit_does_not_hold = 1;
inline constexpr int exit_cannot_judge = 2;

// Any exception that reaches `main` is printed and becomes exit_cannot_judge, so the message is for the user: it names
// the file, line or device, the cause, and the way out.
template <typename... Args>
[[noreturn]] void fail(fmt::format_string<Args...> message, Args&&... args) {
  throw std::runtime_error(fmt::format(message, std::forward<Args>(args)...));
}

}  // namespace lux
