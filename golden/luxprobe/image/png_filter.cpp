#include "luxprobe/image/png_filter.h"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <cstring>

#include "luxprobe/image/vectorized.h"

namespace lux::png {
namespace {

enum Filter : std::uint8_t { none, sub, up, average, paeth };

#if LUX_VECTOR_BYTES
// Each pixel depends on the one to its left, so a vector holds one pixel, and the time is that of the chain of
// operations from one pixel to the next.
using Bytes = std::uint8_t __attribute__((vector_size(16)));
using Words = std::int16_t __attribute__((vector_size(16)));

template <typename Pixel>
LUX_INLINE Bytes load(const std::uint8_t* from) {
  using Pixels [[gnu::vector_size(16)]] = Pixel;
  Pixel pixel;
  std::memcpy(&pixel, from, sizeof pixel);
  return reinterpret_cast<Bytes>(Pixels{pixel});
}

template <typename Pixel>
LUX_INLINE void store(Bytes bytes, std::uint8_t* to) {
  using Pixels [[gnu::vector_size(16)]] = Pixel;
  const Pixel pixel = reinterpret_cast<Pixels>(bytes)[0];
  std::memcpy(to, &pixel, sizeof pixel);
}

static_assert(std::endian::native == std::endian::little);

LUX_INLINE Words widen(Bytes bytes) {
  return reinterpret_cast<Words>(
      __builtin_shufflevector(bytes, Bytes{}, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23));
}

LUX_INLINE Bytes narrow(Words words) {
  const auto bytes = reinterpret_cast<Bytes>(words);
  return __builtin_shufflevector(bytes, bytes, 0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30);
}

// Of left, above and corner, the one nearest to left + above - corner. Written with one threshold, which halves the
// chain: the corner wins only while it lies in the middle third between the other two.
LUX_INLINE Words paeth_predictor(Words left, Words above, Words corner) {
  const Words threshold = (corner + corner + corner - above) - left;
  const Words low = left < above ? left : above;
  const Words high = left < above ? above : left;
  const Words low_or_corner = high > threshold ? corner : low;
  return threshold > low ? low_or_corner : high;
}

// Adding as bytes wraps the low half of each word and leaves the high half zero.
template <typename Pixel>
LUX_INLINE Words finish_pixel(Words prediction, const std::uint8_t* residual, std::uint8_t* output) {
  const Bytes sum = reinterpret_cast<Bytes>(prediction) + reinterpret_cast<Bytes>(widen(load<Pixel>(residual)));
  store<Pixel>(narrow(reinterpret_cast<Words>(sum)), output);
  return reinterpret_cast<Words>(sum);
}

// Paeth's chain is the longest, and leaves the processor mostly idle. The chains of two rows run side by side.
template <std::size_t step, typename Pixel, std::size_t count>
LUX_INLINE void unfilter_paeth(FilteredRows rows) {
  Words left[count + 1] = {};  // In the row above, and then in each of these.
  for (std::size_t i = 0; i < rows.size; i += step) {
    Words pixel = widen(load<Pixel>(rows.above + i));
    for (std::size_t y = 0; y < count; ++y) {
      const Words prediction = paeth_predictor(left[y + 1], pixel, left[y]);
      left[y] = pixel;
      pixel = finish_pixel<Pixel>(prediction, rows.input + y * (rows.size + 1) + 1 + i,
                                  rows.output + y * rows.output_stride + i);
    }
    left[count] = pixel;
  }
}

template <std::size_t step, typename Pixel>
LUX_INLINE void unfilter_pixels(Filter filter, FilteredRows rows, std::size_t count) {
  const std::uint8_t* residual = rows.input + 1;
  if (filter == sub) {
    Bytes left{};
#pragma GCC unroll 4
    for (std::size_t i = 0; i < rows.size; i += step) {
      left += load<Pixel>(residual + i);
      store<Pixel>(left, rows.output + i);
    }
  } else if (filter == average) {
    Words left{};
    for (std::size_t i = 0; i < rows.size; i += step) {
      left = finish_pixel<Pixel>((left + widen(load<Pixel>(rows.above + i))) >> 1, residual + i, rows.output + i);
    }
  } else if (count == 2) {
    unfilter_paeth<step, Pixel, 2>(rows);
  } else {
    unfilter_paeth<step, Pixel, 1>(rows);
  }
}

#else
template <std::size_t step, typename Pixel>
void unfilter_pixels(Filter filter, FilteredRows rows, std::size_t count) {
  for (std::size_t y = 0; y < count; ++y) {
    for (std::size_t i = 0; i < rows.size; ++i) {
      const int left = i < step ? 0 : rows.output[i - step];
      const int above = rows.above[i];
      const int corner = i < step ? 0 : rows.above[i - step];
      const auto distance = [&](int value) { return std::abs(left + above - corner - value); };
      const int nearest = std::ranges::min({left, above, corner}, {}, distance);
      const int prediction = filter == sub ? left : filter == average ? (left + above) / 2 : nearest;
      rows.output[i] = static_cast<std::uint8_t>(rows.input[i + 1] + prediction);
    }
    rows.input += rows.size + 1;
    rows.above = rows.output;
    rows.output += rows.output_stride;
  }
}
#endif

// One row, or two if both are Paeth's.
LUX_VECTORIZED void unfilter(Filter filter, FilteredRows rows, std::size_t count, std::size_t pixel_bytes) {
  const auto [input, above, output, size, stride] = rows;
  if (filter == none) {
    std::memcpy(output, input + 1, size);
    return;
  }
  if (filter == up) {
    for (std::size_t i = 0; i < size; ++i) output[i] = static_cast<std::uint8_t>(input[i + 1] + above[i]);
    return;
  }
  switch (pixel_bytes) {
    case 1:
      return unfilter_pixels<1, std::uint8_t>(filter, rows, count);
    case 2:
      return unfilter_pixels<2, std::uint16_t>(filter, rows, count);
    case 3:
      return unfilter_pixels<3, std::uint32_t>(filter, rows, count);
    case 4:
      return unfilter_pixels<4, std::uint32_t>(filter, rows, count);
    case 6:
      return unfilter_pixels<6, std::uint64_t>(filter, rows, count);
    default:
      return unfilter_pixels<8, std::uint64_t>(filter, rows, count);
  }
}

}  // namespace

bool unfilter_rows(FilteredRows rows, std::size_t count, std::size_t pixel_bytes) {
  while (count > 0) {
    const auto filter = static_cast<Filter>(rows.input[0]);
    if (filter > paeth) return false;
    const std::size_t together = filter == paeth && count > 1 && rows.input[rows.size + 1] == paeth ? 2 : 1;
    unfilter(filter, rows, together, pixel_bytes);
    rows.input += together * (rows.size + 1);
    rows.output += together * rows.output_stride;
    rows.above = rows.output - rows.output_stride;
    count -= together;
  }
  return true;
}

void filter_row(const std::uint8_t* row, const std::uint8_t* above, std::uint8_t* filtered, std::size_t size) {
  filtered[0] = up;
  for (std::size_t i = 0; i < size; ++i) filtered[i + 1] = static_cast<std::uint8_t>(row[i] - above[i]);
}

}  // namespace lux::png
