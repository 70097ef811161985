#include "luxprobe/scene/texture.h"

#include <algorithm>
#include <cmath>

#include "luxprobe/image/color.h"
#include "luxprobe/scene/pixel_index.h"

namespace lux {
namespace {

constexpr double largest_code = 65535;

std::vector<std::uint16_t> roots_of_srgb_codes() {
  std::vector<std::uint16_t> roots;
  for (int code = 0; code <= largest_code; ++code) {
    roots.push_back(
        static_cast<std::uint16_t>(std::lround(std::sqrt(srgb_decode(code / largest_code)) * largest_code)));
  }
  return roots;
}

// `index` is whole, but may be too large for an int.
int wrapped(double index, int size, Wrap wrap) {
  if (wrap != Wrap::clamp && (index < 0 || index >= size)) {
    const double period = wrap == Wrap::mirror ? 2 * size : size;
    index -= period * std::floor(index / period);
    if (index >= size) index = period - 1 - index;
  }
  return static_cast<int>(std::clamp(index, 0.0, size - 1.0));
}

}  // namespace

MaterialTexture::MaterialTexture(Texels texels, Encoding encoding) : holds_roots_(encoding == Encoding::srgb) {
  if (holds_roots_) {
    static const std::vector<std::uint16_t> roots = roots_of_srgb_codes();
    for (glm::u16vec4& value : texels.values) value = {roots[value.r], roots[value.g], roots[value.b], value.a};
  }
  levels_.push_back(std::move(texels));
  while (levels_.back().values.size() > 1) levels_.push_back(halved(levels_.back()));
}

Rgba MaterialTexture::sample(const Sampler& sampler, const Footprint& footprint) const {
  const Vec2 size(width(), height());
  const double texels_a_pixel = std::max(length(footprint.per_pixel_x * size), length(footprint.per_pixel_y * size));
  if (!(texels_a_pixel > 1)) return filtered(levels_[0], sampler.magnify, sampler, footprint.uv);

  const auto from_level = [&](double level) {
    return filtered(levels_[static_cast<std::size_t>(level)], sampler.minify, sampler, footprint.uv);
  };
  const double level = std::min(std::log2(texels_a_pixel), static_cast<double>(levels_.size() - 1));
  if (sampler.mip == MipFilter::linear) {
    return mix(from_level(std::floor(level)), from_level(std::ceil(level)), level - std::floor(level));
  }
  return from_level(sampler.mip == MipFilter::none ? 0 : std::round(level));
}

std::vector<std::uint8_t> MaterialTexture::alpha_bytes() const {
  std::vector<std::uint8_t> bytes;
  bytes.reserve(levels_[0].values.size());
  for (const glm::u16vec4& value : levels_[0].values) bytes.push_back(static_cast<std::uint8_t>(value.a >> 8));
  return bytes;
}

inline Rgba MaterialTexture::texel(const Texels& level, int x, int y) const {
  const Rgba stored = Rgba(level.values[pixel_index(x, y, level.width)]) * (1 / largest_code);
  return holds_roots_ ? Rgba(Rgb(stored) * Rgb(stored), stored.a) : stored;
}

Rgba MaterialTexture::filtered(const Texels& level, Filter filter, const Sampler& sampler, const Vec2& uv) const {
  const auto column = [&](double x) { return wrapped(x, level.width, sampler.wrap_u); };
  const auto row = [&](double y) { return wrapped(y, level.height, sampler.wrap_v); };
  const Vec2 place = uv * Vec2(level.width, level.height);
  if (filter == Filter::nearest) return texel(level, column(std::floor(place.x)), row(std::floor(place.y)));

  const Vec2 first = floor(place - 0.5);
  const Vec2 weight = place - 0.5 - first;
  const int left = column(first.x);
  const int right = column(first.x + 1);
  const auto along = [&](int y) { return mix(texel(level, left, y), texel(level, right, y), weight.x); };
  return mix(along(row(first.y)), along(row(first.y + 1)), weight.y);
}

// Averages light, not codes. Along a side of odd length, the last box is three texels wide.
Texels MaterialTexture::halved(const Texels& level) const {
  Texels half{std::max(level.width / 2, 1), std::max(level.height / 2, 1)};
  half.values.reserve(pixel_index(0, half.height, half.width));
  for (int y = 0; y < half.height; ++y) {
    const int bottom = y + 1 == half.height ? level.height : 2 * y + 2;
    for (int x = 0; x < half.width; ++x) {
      const int right = x + 1 == half.width ? level.width : 2 * x + 2;
      Rgba sum(0);
      for (int row = 2 * y; row < bottom; ++row) {
        for (int column = 2 * x; column < right; ++column) sum += texel(level, column, row);
      }
      const Rgba mean = sum / static_cast<double>((bottom - 2 * y) * (right - 2 * x));
      half.values.emplace_back((holds_roots_ ? Rgba(glm::sqrt(Rgb(mean)), mean.a) : mean) * largest_code + 0.5);
    }
  }
  return half;
}

}  // namespace lux
