// Exif data (CIPA DC-008) and the index of a multi-picture JPEG (CIPA DC-007), which both have the structure of a TIFF.
#pragma once

#include <string_view>
#include <vector>

#include "luxprobe/image/decoder.h"

namespace lux {

inline constexpr std::string_view exif_label{"Exif\0\0", 6};

// With or without the label before it. What is absent or unreadable means upright, as it does to a viewer.
Orientation exif_orientation(std::string_view exif);

// Where the pictures after the first start, counted from the start of `index`.
std::vector<std::size_t> further_picture_offsets(std::string_view index);

}  // namespace lux
