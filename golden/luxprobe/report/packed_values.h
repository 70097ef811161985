#pragma once

#include <optional>
#include <string>

#include "luxprobe/image/image.h"

namespace lux {

// A script that hands an image's samples to luxValues in page/pixels.js. Nothing if it is too large for a browser.
std::optional<std::string> packed_values(const Image& image, std::size_t index);

}  // namespace lux
