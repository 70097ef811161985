// Wang, Bovik, Sheikh and Simoncelli, "Image quality assessment: from error visibility to structural similarity"
// (2004), as the paper has it: an 11x11 Gaussian window on luma, population moments, no downsampling.
//
// With s = x + y and d = x - y, its formula is (1 - 2 m(d)^2 / (m(s)^2 + m(d)^2 + 2 C1)) times the same of the
// variances with C2. That takes four blurs instead of five, and is exactly 1 where the images are equal.
#include "luxprobe/compare/ssim.h"

#include <algorithm>
#include <numeric>

#include "luxprobe/base/parallel.h"
#include "luxprobe/compare/convolution.h"
#include "luxprobe/compare/fast_math.h"

namespace lux::diff {
namespace {

constexpr int radius = ssim_window / 2;

// Light is encoded as sRGB but not clipped at 1, so that highlights still count.
LUX_VECTORIZED void encode_light(std::span<float> values) {
  for (float& value : values) value = fast_srgb_encode(clamped(value, -1e4F, 1e12F));
}

// Planes of s, d and their squares. Doubles, since a variance is the small difference of two large numbers.
LUX_VECTORIZED void to_moments(const float* __restrict rgb, std::size_t size, double* __restrict moments) {
  for (std::size_t i = 0; i < size; ++i) {
    const auto luma = [&](std::size_t channel, double sign)
                          LUX_INLINE_LAMBDA { return rgb[channel * size + i] + sign * rgb[(channel + 3) * size + i]; };
    const double sum = 0.299 * luma(0, 1) + 0.587 * luma(1, 1) + 0.114 * luma(2, 1);
    const double difference = 0.299 * luma(0, -1) + 0.587 * luma(1, -1) + 0.114 * luma(2, -1);
    moments[i] = sum;
    moments[size + i] = difference;
    moments[2 * size + i] = sum * sum;
    moments[3 * size + i] = difference * difference;
  }
}

// 1 - SSIM for one row. `moments` points at the row, at the start of its margin.
LUX_VECTORIZED void find_losses(const Kernel<double>& window, const Tile& tile, const double* moments,
                                double* column_sums, float* losses) {
  constexpr double c1 = 0.01 * 0.01;
  constexpr double c2 = 0.03 * 0.03;
  const std::size_t count = padded(static_cast<std::size_t>(tile.box.width));
  double means[4][tile_width];
  for (std::size_t plane = 0; plane < 4; ++plane) {
    convolve(window, moments + plane * tile.plane_size, tile.stride, tile.stride, column_sums);
    convolve(window, column_sums + radius, 1, count, means[plane]);
  }
  for (std::size_t i = 0; i < count; ++i) {
    const double sum_squared = means[0][i] * means[0][i];
    const double difference_squared = means[1][i] * means[1][i];
    const double difference_variance = means[3][i] - difference_squared;
    const double brightness = 2 * difference_squared / (sum_squared + difference_squared + 2 * c1);
    const double structure = 2 * difference_variance / (means[2][i] - sum_squared + difference_variance + 2 * c2);
    losses[i] = static_cast<float>(brightness + structure - brightness * structure);
  }
}

}  // namespace

std::optional<double> measure_ssim(const WholePair& images) {
  const PixelBox centres{radius, radius, images.pair.width() - 2 * radius, images.pair.height() - 2 * radius};
  const std::uint64_t windows = centres.width > 0 && centres.height > 0 ? images.left_out.count_kept(centres) : 0;
  if (windows == 0) return std::nullopt;

  const std::vector<double> taps = gaussian_taps(1.5, radius);
  const Kernel<double> window = make_kernel<double>(taps, 1 / sum_of_taps(taps));
  const Tiles tiles(images, radius, false);
  std::vector<double> band_losses(tiles.bands());
  parallel_for(tiles.bands(), [&](std::size_t band) {
    std::vector<double> moments;
    tiles.visit_band(band, [&](Tile& tile) {
      if (tile.images_are_equal()) return;
      if (!images.pair.reference.is_encoded()) encode_light(tile.values);
      moments.resize(4 * tile.plane_size + tile.stride);
      to_moments(tile.values.data(), tile.plane_size, moments.data());

      const PixelBox& box = tile.box;
      const int left = std::clamp(centres.x - box.x, 0, box.width);
      const int right = std::clamp(centres.x + centres.width - box.x, left, box.width);
      for (int y = std::max(box.y, centres.y); y < std::min(box.y + box.height, centres.y + centres.height); ++y) {
        float losses[tile_width];
        find_losses(window, tile, &moments[static_cast<std::size_t>(y - box.y + radius) * tile.stride],
                    &moments[4 * tile.plane_size], losses);
        images.left_out.clear(box.x + left, y, {losses + left, losses + right});
        band_losses[band] += std::accumulate(losses + left, losses + right, 0.0);
      }
    });
  });
  return 1 - std::accumulate(band_losses.begin(), band_losses.end(), 0.0) / static_cast<double>(windows);
}

}  // namespace lux::diff
