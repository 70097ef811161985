#pragma once

#include <cstddef>
#include <cstdint>

namespace lux::png {

// Pixels of 3 and 6 bytes are moved as 4 and 8, so their rows need this much room after them.
inline constexpr std::size_t row_padding = 2;

struct FilteredRows {
  const std::uint8_t* input = nullptr;  // For each row, a filter byte and then `size` bytes.
  const std::uint8_t* above = nullptr;  // The finished row above the first, or zeros.
  std::uint8_t* output = nullptr;
  std::size_t size = 0;
  std::size_t output_stride = 0;
};

// Undoes the prediction of `count` rows. `pixel_bytes` is 1, 2, 3, 4, 6 or 8. False if a row names no known filter.
bool unfilter_rows(FilteredRows rows, std::size_t count, std::size_t pixel_bytes);

// The reverse for one row, always with the Up filter: trying all five takes three times as long, for a few percent.
void filter_row(const std::uint8_t* row, const std::uint8_t* above, std::uint8_t* filtered, std::size_t size);

}  // namespace lux::png
