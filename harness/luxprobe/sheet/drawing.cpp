#include "luxprobe/sheet/drawing.h"

#include <algorithm>
#include <cmath>

#include "luxprobe/image/write.h"

namespace lux {

Drawing::Drawing(int width, int height) : width_(width), height_(height), bytes_(offset(0, height)) {}

Rgb8 Drawing::at(int x, int y) const {
  const std::uint8_t* pixel = &bytes_[offset(x, y)];
  return {pixel[0], pixel[1], pixel[2]};
}

void Drawing::paint(int x, int y, const Rgb8& color, double opacity) {
  if (x < 0 || y < 0 || x >= width_ || y >= height_) return;
  std::uint8_t* pixel = &bytes_[offset(x, y)];
  for (std::size_t i = 0; i < color.size(); ++i) {
    pixel[i] = opacity == 1 ? color[i] : static_cast<std::uint8_t>(std::lround(std::lerp(pixel[i], color[i], opacity)));
  }
}

void Drawing::fill(int left, int top, int width, int height, const Rgb8& color) {
  const int start = std::max(left, 0);
  const int end = std::min(left + width, width_);
  const int first = std::max(top, 0);
  for (int x = start; x < end && height > first - top; ++x) paint(x, first, color);
  for (int y = first + 1; y < std::min(top + height, height_) && start < end; ++y) {
    std::copy_n(&bytes_[offset(start, first)], 3 * (end - start), &bytes_[offset(start, y)]);
  }
}

void Drawing::stretch(const Drawing& source, const PixelBox& box) {
  const auto nearest = [](std::int64_t at, int length, int source_length) {
    return static_cast<int>((2 * at + 1) * source_length / (std::int64_t{2} * length));
  };
  std::vector<std::size_t> offsets;
  for (int x = 0; x < box.width; ++x) offsets.push_back(source.offset(nearest(x, box.width, source.width_), 0));
  for (int y = 0; y < box.height; ++y) {
    const std::uint8_t* from = &source.bytes_[source.offset(0, nearest(y, box.height, source.height_))];
    std::uint8_t* to = &bytes_[offset(box.x, box.y + y)];
    for (const std::size_t each : offsets) to = std::copy_n(from + each, 3, to);
  }
}

void Drawing::line(Vec2 from, Vec2 to, double thickness, const Rgb8& color) {
  // Walks the longer axis, and only within the picture, so the cost is bounded however long the line is.
  const int along = std::abs(to.x - from.x) >= std::abs(to.y - from.y) ? 0 : 1;
  const int across = 1 - along;
  if (from[along] > to[along]) std::swap(from, to);
  const Vec2 step = to - from;
  if (!(step[along] > 0) || !std::isfinite(step[along])) return;
  const glm::ivec2 size(width_, height_);
  const auto within = [&](double place, int axis) {
    return static_cast<int>(std::clamp<double>(place, 0, size[axis]));
  };
  const double reach = thickness + 2;

  glm::ivec2 pixel;
  for (pixel[along] = within(from[along] - reach, along); pixel[along] < within(to[along] + reach, along);
       ++pixel[along]) {
    const double middle =
        from[across] + step[across] * std::clamp((pixel[along] - from[along]) / step[along], 0.0, 1.0);
    for (pixel[across] = within(middle - reach, across); pixel[across] < within(middle + reach, across);
         ++pixel[across]) {
      const Vec2 offset = Vec2(pixel) + 0.5 - from;
      const double gap = length(offset - step * std::clamp(dot(offset, step) / dot(step, step), 0.0, 1.0));
      paint(pixel.x, pixel.y, color, std::clamp(thickness / 2 + 0.5 - gap, 0.0, 1.0));
    }
  }
}

void Drawing::write_png(const Path& file) const { write_file(file, encode_png(width_, height_, 3, bytes_)); }

}  // namespace lux
