#include "luxprobe/render/pictures.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "luxprobe/base/parallel.h"
#include "luxprobe/render/color_at.h"
#include "luxprobe/render/levels.h"

namespace lux {
namespace {

// A shoulder in the manner of Khronos's PBR Neutral tone mapper, but with no toe: darks stay true.
Rgb with_shoulder(const Rgb& color) {
  constexpr double knee = 0.8;
  constexpr double room = 1 - knee;
  constexpr double bleaching = 0.06;
  const double peak = std::max({color.r, color.g, color.b});
  if (peak <= knee) return color;
  const double eased = 1 - room * room / (peak - knee + room);
  return mix(Rgb(eased), color * (eased / peak), 1 / (1 + bleaching * (peak - eased)));
}

// Bands of one colour each, whose edges are the levels 1, 2, 5, 10, 20 and so on: level 0 is 1 lux.
class LuxScale {
 public:
  explicit LuxScale(std::span<const float> lux) {
    Levels levels;
    for (const float value : lux) levels.add(value);
    // A stray hot or dim pixel should not stretch the scale. Past four decades the bands are hard to tell apart.
    constexpr int most_bands = 12;
    constexpr int fewest_bands = 3;
    top_ = level_below(levels.quantile(0.999).value_or(1) * 1.02) + 1;
    bottom_ = std::clamp(level_below(levels.quantile(0.02).value_or(1)), top_ - most_bands, top_ - fewest_bands);
  }

  int bands() const { return top_ - bottom_; }
  double edge(int band) const { return level(bottom_ + band); }
  // Band -1 is all below the scale, and band bands() all above it.
  Rgb8 color(int band) const {
    return band < 0 ? ink_black : band < bands() ? heat_color(band / (bands() - 1.0)) : ink_white;
  }
  int band_of(double lux) const { return lux > 0 ? level_below(lux) - bottom_ : -1; }

 private:
  static double level(int index) {
    const double decade = std::floor(index / 3.0);
    const double step = index - 3 * decade;
    return (step * step + 1) * std::pow(10.0, decade);
  }

  static int level_below(double lux) {
    const double decade = std::floor(std::log10(lux));
    const double leading = lux / std::pow(10.0, decade);
    return 3 * static_cast<int>(decade) + (leading >= 5 ? 2 : leading >= 2 ? 1 : 0);
  }

  int top_;
  int bottom_;
};

constexpr Rgb8 backdrop{64, 64, 64};
constexpr int least_legend_width = 480;

void draw_legend(Drawing& drawing, int top, const LuxScale& scale, int text_scale) {
  const int margin = 4 * text_scale;
  const int left = Drawing::text_width("lux", text_scale) + 3 * margin;
  const int step = (drawing.width() - left - margin) / (scale.bands() + 2);
  drawing.text(margin, top + margin + 2 * text_scale, "lux", text_scale, ink_white);
  int labelled_to = 0;
  for (int band = -1; band <= scale.bands(); ++band) {
    const int x = left + (band + 1) * step;
    drawing.fill(x, top + margin, step, 3 * margin, scale.color(band));
    const double edge = scale.edge(band);
    const std::string label = band < 0                    ? "0"
                              : edge >= 1e4 && edge < 1e6 ? fmt::format("{:g}k", edge / 1000)
                                                          : fmt::format("{:g}", edge);
    const int half_width = Drawing::text_width(label, text_scale) / 2;
    if (x - half_width < labelled_to) continue;  // Two labels that touch would read as one number.
    drawing.text(x - half_width, top + 5 * margin, label, text_scale, ink_white);
    labelled_to = x + half_width + margin;
  }
}

}  // namespace

Drawing picture_of(const RgbImage& nits, double exposure) {
  Drawing drawing(nits.width, nits.height);
  parallel_for(static_cast<std::size_t>(nits.height), [&](std::size_t y) {
    for (int x = 0; x < nits.width; ++x) {
      const Rgb color = color_at(nits, pixel_index(x, static_cast<int>(y), nits.width)) * exposure;
      const glm::vec3 shown = with_shoulder(color);
      const bool finite = std::isfinite(color.r + color.g + color.b);
      drawing.paint(x, static_cast<int>(y),
                    finite ? Rgb8{srgb_byte(shown.r), srgb_byte(shown.g), srgb_byte(shown.b)} : not_finite_color);
    }
  });
  return drawing;
}

void paint_backdrop(Drawing& drawing, const std::vector<bool>& covered) {
  auto pixel = covered.begin();
  for (int y = 0; y < drawing.height(); ++y) {
    for (int x = 0; x < drawing.width(); ++x) {
      if (!*pixel++) drawing.paint(x, y, backdrop);
    }
  }
}

Drawing illuminance_map(std::span<const float> lux, int width, int height) {
  const LuxScale scale(lux);
  const int text_scale = std::max(1, width / 600);
  Drawing drawing(std::max(width, least_legend_width), height + 32 * text_scale);
  drawing.fill(0, 0, drawing.width(), drawing.height(), backdrop);
  parallel_for(static_cast<std::size_t>(height), [&](std::size_t y) {
    const float* value = &lux[y * static_cast<std::size_t>(width)];
    for (int x = 0; x < width; ++x, ++value) {
      if (*value < 0) continue;
      drawing.paint(x, static_cast<int>(y),
                    std::isfinite(*value) ? scale.color(scale.band_of(*value)) : not_finite_color);
    }
  });
  draw_legend(drawing, height, scale, text_scale);
  return drawing;
}

}  // namespace lux
