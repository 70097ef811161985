#pragma once

#include <optional>
#include <string>

#include "luxprobe/support/files.h"

namespace lux {

// A script that hands an image's samples to luxValues in page/pixels.js. Nothing if the file cannot be read, or is
// too large for a browser.
std::optional<std::string> packed_values(const Path& image_file, std::size_t index);

}  // namespace lux
