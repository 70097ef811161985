#include "luxprobe/reference/picture.h"

#include <algorithm>
#include <cmath>
#include <mutex>
#include <vector>

namespace lux::reference {
namespace {

// A tile of fewer texels is quicker to sum again than to keep.
constexpr double least_kept_texels = 64;

// What each texel of a row or column adds to the moments over a span of it.
struct Shares {
  int first;
  std::vector<Legendre> of_texels;
};

Shares shares_over(double low, double high, int texels) {
  const int first = static_cast<int>(std::floor(low - 0.5));
  const int last = static_cast<int>(std::ceil(high - 0.5));
  Shares shares{std::max(first, 0)};
  const int texel_count = std::min(last, texels - 1) - shares.first + 1;
  shares.of_texels.resize(static_cast<std::size_t>(texel_count));
  const auto of_texel = [&](int texel) -> Legendre& {
    return shares.of_texels[static_cast<std::size_t>(std::clamp(texel, 0, texels - 1) - shares.first)];
  };
  for (int texel = first; texel < last; ++texel) {  // From this texel's centre to the next.
    const double from = std::max(low, texel + 0.5);
    const double half = (std::min(high, texel + 1.5) - from) / 2;
    for (std::size_t node = 0; node < degrees_kept; ++node) {
      const double place = from + half * (1 + gauss_places[node]);
      const double past = place - (texel + 0.5);
      const Legendre values = legendre_at((2 * place - low - high) / (high - low));
      for (std::size_t degree = 0; degree < degrees_kept; ++degree) {
        const double term = half * gauss_weights[node] * values[degree];
        of_texel(texel)[degree] += term * (1 - past);
        of_texel(texel + 1)[degree] += term * past;
      }
    }
  }
  return shares;
}

Picture::Summary summed(const LightImage& image, const Tile& tile) {
  const Shares columns = shares_over(tile.low.x, tile.high.x, image.width);
  const Shares rows = shares_over(tile.low.y, tile.high.y, image.height);
  Picture::Summary summary{};
  int row = rows.first;
  for (const Legendre& of_row : rows.of_texels) {
    std::array<Rgb, degrees_kept> across{};
    int column = columns.first;
    for (const Legendre& of_column : columns.of_texels) {
      const Rgb texel = image.at(column++, row);
      summary.brightest = max(summary.brightest, texel);
      for (std::size_t i = 0; i < degrees_kept; ++i) across[i] += of_column[i] * texel;
    }
    for (std::size_t j = 0; j < degrees_kept; ++j) {
      for (std::size_t i = 0; i < degrees_kept; ++i) summary.moments[j][i] += of_row[j] * across[i];
    }
    ++row;
  }
  return summary;
}

}  // namespace

Legendre legendre_at(double x) {
  const double xx = x * x;
  return {1,
          x,
          1.5 * xx - 0.5,
          x * (2.5 * xx - 1.5),
          (4.375 * xx - 3.75) * xx + 0.375,
          x * ((7.875 * xx - 8.75) * xx + 1.875)};
}

Rgb Picture::at(const Vec2& place) const {
  const Vec2 inside = clamp(place - 0.5, Vec2(0), size() - 1.0);
  const glm::ivec2 low(inside);
  const glm::ivec2 high = min(low + 1, glm::ivec2(size()) - 1);
  const Vec2 past = inside - Vec2(low);
  const auto along = [&](int row) { return mix(Rgb(image_->at(low.x, row)), Rgb(image_->at(high.x, row)), past.x); };
  return mix(along(low.y), along(high.y), past.y);
}

Picture::Summary Picture::summary_of(const Tile& tile) const {
  if (tile.size().x * tile.size().y < least_kept_texels) return summed(*image_, tile);
  const std::array key{tile.low.x, tile.low.y, tile.high.x, tile.high.y};
  {
    const std::shared_lock reading(known_->mutex);
    if (const auto found = known_->summaries.find(key); found != known_->summaries.end()) return found->second;
  }
  const Summary summary = summed(*image_, tile);
  const std::scoped_lock writing(known_->mutex);
  known_->summaries.emplace(key, summary);
  return summary;
}

}  // namespace lux::reference
