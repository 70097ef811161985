#include "luxprobe/render/drawing.h"

#include <stb/stb_easy_font.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <string>

#include "luxprobe/image/write.h"

namespace lux {
namespace {

std::string as_ascii(std::string_view text) {
  std::string ascii;
  for (const char character : text) {
    const auto byte = static_cast<unsigned char>(character);
    const bool continues_a_character = (byte & 0xC0U) == 0x80;
    if (!continues_a_character) ascii += byte >= ' ' && byte <= '~' ? character : '?';
  }
  return ascii;
}

// stb_easy_font draws each letter as a few rectangles, of four of these each.
struct GlyphCorner {
  float x;
  float y;
  float z;
  std::uint32_t color;
};

}  // namespace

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
  for (int y = top; y < top + height; ++y) {
    for (int x = left; x < left + width; ++x) paint(x, y, color);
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

int Drawing::text_width(std::string_view text, int scale) { return stb_easy_font_width(as_ascii(text).data()) * scale; }

void Drawing::text(int left, int top, std::string_view text, int scale, const Rgb8& color) {
  constexpr std::size_t most_rectangles_a_letter = 16;
  std::string ascii = as_ascii(text);
  std::vector<std::array<GlyphCorner, 4>> rectangles(ascii.size() * most_rectangles_a_letter);
  const auto bytes = static_cast<int>(rectangles.size() * sizeof rectangles[0]);
  const int count = stb_easy_font_print(0, 0, ascii.data(), nullptr, rectangles.data(), bytes);
  rectangles.resize(static_cast<std::size_t>(count));
  for (const auto& corners : rectangles) {
    const glm::ivec2 low = glm::ivec2(corners[0].x, corners[0].y) * scale;
    const glm::ivec2 high = glm::ivec2(corners[2].x, corners[2].y) * scale;
    fill(left + low.x, top + low.y, high.x - low.x, high.y - low.y, color);
  }
}

void Drawing::write_png(const Path& file) const { write_file(file, encode_png(width_, height_, 3, bytes_)); }

}  // namespace lux
