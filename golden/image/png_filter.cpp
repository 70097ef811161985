#include "luxprobe/image/png_filter.h"

#include <bit>
#include <cstring>

#include "luxprobe/image/vectorized.h"

namespace lux::png {
namespace {

enum Filter : std::uint8_t { none, sub, up, average, paeth };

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

template <std::size_t step, typename Pixel>
LUX_INLINE void unfilter_pixels(Filter filter, const std::uint8_t* residual, const std::uint8_t* above,
                                std::uint8_t* row, std::size_t size) {
  if (filter == sub) {
    Bytes left{};
#pragma GCC unroll 4
    for (std::size_t i = 0; i < size; i += step) {
      left += load<Pixel>(residual + i);
      store<Pixel>(left, row + i);
    }
    return;
  }

  Words left{};
  Words corner{};
  // Adding as bytes wraps the low half of each word and leaves the high half zero.
  const auto finish_pixel = [&](std::size_t i, Words prediction) __attribute__((always_inline)) {
    const Words difference = widen(load<Pixel>(residual + i));
    left = reinterpret_cast<Words>(reinterpret_cast<Bytes>(prediction) + reinterpret_cast<Bytes>(difference));
    store<Pixel>(narrow(left), row + i);
  };
  if (filter == average) {
    for (std::size_t i = 0; i < size; i += step) finish_pixel(i, (left + widen(load<Pixel>(above + i))) >> 1);
    return;
  }
  for (std::size_t i = 0; i < size; i += step) {
    const Words top = widen(load<Pixel>(above + i));
    finish_pixel(i, paeth_predictor(left, top, corner));
    corner = top;
  }
}

LUX_VECTORIZED void unfilter(Filter filter, const std::uint8_t* residual, const std::uint8_t* above, std::uint8_t* row,
                             std::size_t size, std::size_t pixel_bytes) {
  if (filter == up) {
    for (std::size_t i = 0; i < size; ++i) row[i] = static_cast<std::uint8_t>(residual[i] + above[i]);
    return;
  }
  switch (pixel_bytes) {
    case 1:
      return unfilter_pixels<1, std::uint8_t>(filter, residual, above, row, size);
    case 2:
      return unfilter_pixels<2, std::uint16_t>(filter, residual, above, row, size);
    case 3:
      return unfilter_pixels<3, std::uint32_t>(filter, residual, above, row, size);
    case 4:
      return unfilter_pixels<4, std::uint32_t>(filter, residual, above, row, size);
    case 6:
      return unfilter_pixels<6, std::uint64_t>(filter, residual, above, row, size);
    default:
      return unfilter_pixels<8, std::uint64_t>(filter, residual, above, row, size);
  }
}

}  // namespace

bool unfilter_row(const std::uint8_t* filtered, const std::uint8_t* above, std::uint8_t* row, std::size_t size,
                  std::size_t pixel_bytes) {
  const auto filter = static_cast<Filter>(filtered[0]);
  if (filter > paeth) return false;
  if (filter == none) {
    std::memcpy(row, filtered + 1, size);
  } else {
    unfilter(filter, filtered + 1, above, row, size, pixel_bytes);
  }
  return true;
}

}  // namespace lux::png
