// Lines and lettering over a picture.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "luxprobe/base/files.h"
#include "luxprobe/image/color.h"
#include "luxprobe/image/image.h"
#include "luxprobe/model/vectors.h"
#include "luxprobe/scene/pixel_index.h"

namespace lux {

inline constexpr Rgb8 ink_black{0, 0, 0};
inline constexpr Rgb8 ink_white{255, 255, 255};

// 8-bit sRGB, at first black. Places are in pixels from the top left corner; what falls outside is left off.
class Drawing {
 public:
  Drawing(int width, int height);

  int width() const { return width_; }
  int height() const { return height_; }
  Rgb8 at(int x, int y) const;

  void paint(int x, int y, const Rgb8& color, double opacity = 1);
  void fill(int left, int top, int width, int height, const Rgb8& color);
  // Nearest-neighbour. The box must lie within this drawing.
  void stretch(const Drawing& source, const PixelBox& box);
  // Anti-aliased, with round ends.
  void line(Vec2 from, Vec2 to, double thickness, const Rgb8& color);

  // Letters are text_height x `scale` pixels high. The text is UTF-8.
  static constexpr int text_height = 11;
  static int text_width(std::string_view text, double scale);
  void text(int left, int top, std::string_view text, double scale, const Rgb8& color);

  void write_png(const Path& file) const;

 private:
  std::size_t offset(int x, int y) const { return 3 * pixel_index(x, y, width_); }

  int width_;
  int height_;
  std::vector<std::uint8_t> bytes_;
};

}  // namespace lux
