#pragma once

#include <cstddef>
#include <cstdint>

namespace lux::png {

// Pixels of 3 and 6 bytes are moved as 4 and 8, so their rows need this much room after them.
inline constexpr std::size_t row_padding = 2;

// Undoes the prediction of one row. `filtered` is a filter byte and then `size` bytes; `above` is the finished row
// above, or zeros; `pixel_bytes` is 1, 2, 3, 4, 6 or 8. False if there is no such filter.
bool unfilter_row(const std::uint8_t* filtered, const std::uint8_t* above, std::uint8_t* row, std::size_t size,
                  std::size_t pixel_bytes);

}  // namespace lux::png
