// Drawing's text, in DejaVu Sans Mono.
#define STBTT_STATIC
#define STB_TRUETYPE_IMPLEMENTATION
#include <stb/stb_truetype.h>

#include <bit>
#include <cmath>
#include <map>

#include "font_ttf.h"
#include "luxprobe/sheet/drawing.h"

namespace lux {
namespace {

// At scale 1, in pixels.
constexpr double em_size = 11.5;
constexpr double letter_width = 7;
constexpr double baseline = 8;

// UTF-8. Bytes that are not give other letters, or none.
std::u32string code_points(std::string_view text) {
  std::u32string points;
  for (const char character : text) {
    const auto byte = static_cast<unsigned char>(character);
    if (std::countl_one(byte) != 1) {
      points += static_cast<char32_t>(byte & (0x7FU >> std::countl_one(byte)));
    } else if (!points.empty()) {
      points.back() = (points.back() << 6 | (byte & 0x3FU)) & 0x1FFFFFU;
    }
  }
  return points;
}

struct Glyph {
  PixelBox box;  // From where the letter starts on the baseline.
  std::vector<std::uint8_t> coverage;
};

const Glyph& glyph_of(char32_t letter, double scale) {
  thread_local std::map<std::pair<char32_t, double>, Glyph> known;
  const auto [entry, is_new] = known.try_emplace({letter, scale});
  Glyph& glyph = entry->second;
  if (!is_new) return glyph;

  stbtt_fontinfo font;
  stbtt_InitFont(&font, reinterpret_cast<const unsigned char*>(embedded::font_ttf.data()), 0);
  const float size = stbtt_ScaleForMappingEmToPixels(&font, static_cast<float>(em_size * scale));
  auto& [x, y, width, height] = glyph.box;
  std::uint8_t* bitmap = stbtt_GetCodepointBitmap(&font, size, size, static_cast<int>(letter), &width, &height, &x, &y);
  if (bitmap != nullptr) glyph.coverage.assign(bitmap, bitmap + pixel_index(0, height, width));
  stbtt_FreeBitmap(bitmap, nullptr);
  return glyph;
}

int in_pixels(double length, double scale) { return static_cast<int>(std::lround(length * scale)); }

}  // namespace

int Drawing::text_width(std::string_view text, double scale) {
  return static_cast<int>(code_points(text).size()) * in_pixels(letter_width, scale);
}

void Drawing::text(int left, int top, std::string_view text, double scale, const Rgb8& color) {
  for (const char32_t letter : code_points(text)) {
    const auto& [box, coverage] = glyph_of(letter, scale);
    for (int i = 0; i < std::ssize(coverage); ++i) {
      const std::uint8_t covered = coverage[static_cast<std::size_t>(i)];
      if (covered == 0) continue;
      paint(left + box.x + i % box.width, top + in_pixels(baseline, scale) + box.y + i / box.width, color,
            covered / 255.0);
    }
    left += in_pixels(letter_width, scale);
  }
}

}  // namespace lux
