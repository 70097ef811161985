#include "luxprobe/sheet/page_layout.h"

#include <algorithm>
#include <cmath>

#include "luxprobe/base/terminal.h"

namespace lux {
namespace {

int line_height(double scale) { return static_cast<int>(16 * scale); }

// The first line of `text`, which loses it. Lines are counted in bytes, so one with other than ASCII is a little short.
std::string take_line(std::string_view& text, std::size_t room, bool is_last) {
  std::size_t end = std::min(text.find('\n'), text.size());
  if (end > room) end = is_last ? room - 1 : std::min(text.rfind(' ', room), room);
  std::string line = printable(text.substr(0, end));
  text.remove_prefix(end < text.size() && (text[end] == ' ' || text[end] == '\n') ? end + 1 : end);
  return is_last && !text.empty() ? line + "…" : line;
}

// Around the middle of a pixel. Light on dark, so that it shows on any picture.
void outline(Drawing& drawing, const Vec2& middle, int side) {
  const auto square = [&](int outer, int thickness, const Rgb8& color) {
    const glm::ivec2 corner = glm::ivec2(glm::round(middle - outer / 2.0));
    for (const int far : {0, outer - thickness}) {
      drawing.fill(corner.x + far, corner.y, thickness, outer, color);
      drawing.fill(corner.x, corner.y + far, outer, thickness, color);
    }
  };
  constexpr int thickness = 2;
  square(side + 2, thickness + 2, ink_black);
  square(side, thickness, sheet_color::mark);
}

void draw_pane(Drawing& drawing, const SheetPane& pane, const PixelBox& box) {
  drawing.fill(box.x - 1, box.y - 1, box.width + 2, box.height + 2, sheet_color::rule);
  drawing.stretch(pane.picture, box);
  const double scale = static_cast<double>(box.width) / pane.picture.width();
  const auto middle = [&](const std::array<int, 2>& at) {
    return Vec2(box.x, box.y) + scale * (Vec2(at[0], at[1]) + 0.5);
  };
  for (const auto& pixel : pane.marks) outline(drawing, middle(pixel), 7);
  for (const auto& pixel : pane.worst) outline(drawing, middle(pixel), std::max(static_cast<int>(scale) + 4, 16));
}

}  // namespace

void PageLayout::start_column(Column column) {
  const int half = (width - 3 * margin) / 2;
  bottom_ = std::max(bottom_, top_);
  if (column != Column::right) row_top_ = bottom_;
  top_ = row_top_;
  left_ = column == Column::right ? half + 2 * margin : margin;
  column_width_ = column == Column::whole ? width - 2 * margin : half;
}

void PageLayout::add_text(std::string_view text, const Rgb8& color, int most_lines, double scale) {
  const auto room = static_cast<std::size_t>(column_width_ / Drawing::text_width("m", scale));
  for (int line = 1; line <= most_lines && !text.empty(); ++line) {
    steps_.emplace_back([=, x = left_, y = top_, words = take_line(text, room, line == most_lines)](Drawing& drawing) {
      drawing.text(x, y, words, scale, color);
    });
    top_ += line_height(scale);
  }
}

void PageLayout::add_rule() {
  steps_.emplace_back([x = left_, y = top_ + 2, length = column_width_](Drawing& drawing) {
    drawing.fill(x, y, length, 1, sheet_color::rule);
  });
  top_ += margin;
}

void PageLayout::add_panes(std::vector<SheetPane> panes) {
  if (panes.empty()) return;
  constexpr int gap = 8;
  constexpr double largest_scale = 32;  // A frame of a few pixels needs no more to be seen.
  const int pitch = (column_width_ + gap) / static_cast<int>(panes.size());
  const double room = pitch - gap;
  const bool has_labels = !panes.front().label.empty();
  const int pictures_top = top_ + (has_labels ? line_height(1) : 0);
  int left = left_;
  for (SheetPane& pane : panes) {
    const Vec2 size(pane.picture.width(), pane.picture.height());
    const double fit = std::min({room / size.x, 0.7 * room / size.y, largest_scale});
    const glm::ivec2 shown = glm::max(glm::ivec2(size * (fit >= 2 ? std::floor(fit) : std::min(fit, 1.0))), 1);
    const PixelBox box{left, pictures_top, shown.x, shown.y};
    steps_.emplace_back([box, pane = std::move(pane)](Drawing& drawing) {
      drawing.text(box.x, box.y - line_height(1) + 1, pane.label, 1, sheet_color::dim);
      draw_pane(drawing, pane, box);
    });
    top_ = std::max(top_, box.y + box.height + 12);
    left += pitch;
  }
}

void PageLayout::add_heat_legend(const std::string& low, const std::string& high, const std::string& rest) {
  steps_.emplace_back([=, left = left_, top = top_](Drawing& drawing) {
    constexpr int length = 180;
    const int start = left + Drawing::text_width(low + " ", 1);
    drawing.text(left, top, low, 1, sheet_color::dim);
    for (int x = 0; x < length; ++x) drawing.fill(start + x, top - 1, 1, 10, heat_color(x / (length - 1.0)));
    drawing.text(start + length, top, " " + high + rest, 1, sheet_color::dim);
  });
  top_ += line_height(1);
}

Drawing PageLayout::draw() const {
  Drawing drawing(width, std::max(bottom_, top_) + margin / 2);
  drawing.fill(0, 0, drawing.width(), drawing.height(), sheet_color::paper);
  for (const auto& step : steps_) step(drawing);
  return drawing;
}

}  // namespace lux
