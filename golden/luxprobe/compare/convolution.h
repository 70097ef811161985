// One dimension of a separable filter that is even or odd about its centre.
#pragma once

#include <cmath>
#include <cstddef>
#include <vector>

#include "luxprobe/image/vectorized.h"

namespace lux::diff {

// Convolutions work on whole blocks of this many values, so rows are padded to a multiple of it.
inline constexpr std::size_t lanes = 32;

constexpr std::size_t padded(std::size_t count) { return (count + lanes - 1) / lanes * lanes; }

template <typename Number>
struct Kernel {
  std::vector<Number> taps;  // From the centre outwards.
  bool odd = false;
};

// exp(-i^2 / 2 sigma^2) for i from 0 to `radius`.
inline std::vector<double> gaussian_taps(double sigma, int radius) {
  std::vector<double> taps;
  for (int i = 0; i <= radius; ++i) taps.push_back(std::exp(-i * i / (2 * sigma * sigma)));
  return taps;
}

// Of the whole even kernel.
inline double sum_of_taps(const std::vector<double>& taps) {
  double sum = -taps[0];
  for (const double tap : taps) sum += 2 * tap;
  return sum;
}

// The taps times `factor`, less the outer ones that are too small to change a float.
template <typename Number>
Kernel<Number> make_kernel(const std::vector<double>& taps, double factor, bool odd = false) {
  Kernel<Number> kernel{{}, odd};
  for (const double tap : taps) kernel.taps.push_back(static_cast<Number>(tap * factor));
  while (kernel.taps.size() > 1 && std::abs(kernel.taps.back()) < 1e-8) kernel.taps.pop_back();
  return kernel;
}

template <bool odd, typename Number>
LUX_INLINE void convolve_blocks(const std::vector<Number>& taps, const Number* input, std::size_t step,
                                std::size_t count, Number* output) {
#if LUX_VECTOR_BYTES
  using Vector [[gnu::vector_size(LUX_VECTOR_BYTES), gnu::aligned(sizeof(Number)), gnu::may_alias]] = Number;
#else
  using Vector = Number;
#endif
  constexpr std::size_t vectors = lanes * sizeof(Number) / sizeof(Vector);
  for (std::size_t x = 0; x < count; x += lanes) {
    Vector sums[vectors];
    for (std::size_t v = 0; v < vectors; ++v) sums[v] = taps[0] * reinterpret_cast<const Vector*>(input + x)[v];
    for (std::size_t i = 1; i < taps.size(); ++i) {
      const auto* before = reinterpret_cast<const Vector*>(input + x - i * step);
      const auto* after = reinterpret_cast<const Vector*>(input + x + i * step);
      for (std::size_t v = 0; v < vectors; ++v)
        sums[v] += taps[i] * (odd ? after[v] - before[v] : after[v] + before[v]);
    }
    for (std::size_t v = 0; v < vectors; ++v) reinterpret_cast<Vector*>(output + x)[v] = sums[v];
  }
}

// output[x] is centred on input[x], with its taps `step` values apart: 1 along a row, a row's length down a column.
template <typename Number>
LUX_INLINE void convolve(const Kernel<Number>& kernel, const Number* input, std::size_t step, std::size_t count,
                         Number* output) {
  if (kernel.odd) return convolve_blocks<true>(kernel.taps, input, step, count, output);
  convolve_blocks<false>(kernel.taps, input, step, count, output);
}

}  // namespace lux::diff
