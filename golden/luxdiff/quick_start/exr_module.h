// What luxdiff-exr.so offers. It and the program each have their own C++ runtime, so no exception may pass between
// them: a function returns what went wrong, or nothing.
#pragma once

#include <optional>
#include <string>

#include "luxprobe/image/decoder.h"

namespace lux {

struct ExrModule {
  std::optional<std::string> (*open)(std::string_view bytes, std::unique_ptr<ImageDecoder>& decoder);
  std::optional<std::string> (*read_rows)(ImageDecoder& decoder, std::size_t part, int first_row, int count,
                                          std::uint8_t* rows);
};

}  // namespace lux
