#pragma once

#include <optional>
#include <string>

#include "luxprobe/support/files.h"

namespace lux {

// An image's samples as the JSON object that page/pixels.js calls PackedValues. Nothing if the file cannot be read, or
// is too large for a browser.
std::optional<std::string> packed_values(const Path& image_file);

}  // namespace lux
