#pragma once

#include "luxprobe/image/png_chunks.h"

namespace lux::png {

// Turns `pixels` unfiltered pixels into RGBA: 16-bit in the machine's byte order if the file is 16-bit, else 8-bit.
// Throws if an index is outside the palette.
void expand_row(const Header& header, const std::uint8_t* row, std::size_t pixels, std::uint8_t* rgba);

}  // namespace lux::png
