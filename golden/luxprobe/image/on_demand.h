// Loading libtiff and the ten libraries behind it takes longer than comparing two small PNGs. So a format's library is
// opened when the first such file is met, and its functions are called through pointers.
#pragma once

#include <string>

#include "luxprobe/base/error.h"
#include "luxprobe/base/system.h"

namespace lux {

inline void* codec_function(const std::string& library, const std::string& name) {
  try {
    return library_symbol(library, name);
  } catch (const std::runtime_error& error) {
    fail("its format needs {}, which did not load ({}); install it", library, error.what());
  }
}

}  // namespace lux

// Declares a member that has the name and type of a function in the library's header.
// NOLINTBEGIN(bugprone-macro-parentheses): `function` is a name.
#define LUX_ON_DEMAND(library, function) \
  decltype(&::function) function = reinterpret_cast<decltype(&::function)>(codec_function(library, #function))
// NOLINTEND(bugprone-macro-parentheses)
