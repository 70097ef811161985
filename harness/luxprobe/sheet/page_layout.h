// A picture that grows downward, by lines of text and rows of panes.
#pragma once

#include <functional>
#include <string>

#include "luxprobe/sheet/drawing.h"

namespace lux {

namespace sheet_color {
inline constexpr Rgb8 paper{24, 27, 32};
inline constexpr Rgb8 text{232, 235, 239};
inline constexpr Rgb8 dim{154, 163, 174};
inline constexpr Rgb8 rule{62, 69, 78};
inline constexpr Rgb8 good{86, 201, 125};
inline constexpr Rgb8 idle{223, 180, 70};
inline constexpr Rgb8 bad{255, 128, 120};
inline constexpr Rgb8 mark{255, 60, 50};
}  // namespace sheet_color

// A picture, with the pixels to point out in it: a small square on each of `marks`, a large one on each of `worst`.
struct SheetPane {
  std::string label;
  Drawing picture;
  std::vector<std::array<int, 2>> marks;
  std::vector<std::array<int, 2>> worst;
};

class PageLayout {
 public:
  static constexpr int width = 1232;  // Three panes of 96 pixels at four times their size, or six at twice.
  static constexpr double plain_text = 1.15;

  // What follows goes into the left or the right half, or across both and below them.
  enum class Column { whole, left, right };
  void start_column(Column column);

  // Wrapped at spaces, and cut after `most_lines`.
  void add_text(std::string_view text, const Rgb8& color, int most_lines = 1, double scale = plain_text);
  void add_rule();
  // Side by side, as large as they fit, and by a whole factor unless they shrink.
  void add_panes(std::vector<SheetPane> panes);
  // The heat colours between the two ends, and then `rest`.
  void add_heat_legend(const std::string& low, const std::string& high, const std::string& rest);

  Drawing draw() const;

 private:
  static constexpr int margin = 16;

  std::vector<std::function<void(Drawing&)>> steps_;
  int left_ = margin;
  int column_width_ = width - 2 * margin;
  int top_ = margin;      // Of what comes next.
  int row_top_ = margin;  // Of the two halves.
  int bottom_ = margin;   // Of the columns that have ended.
};

}  // namespace lux
