#include "luxprobe/compare/excuses.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "luxprobe/compare/yiq.h"

namespace lux::diff {
namespace {

struct Point {
  int x = 0;
  int y = 0;
};

// Column by column: the order decides ties, and so the counts.
constexpr Point neighbours[] = {{-1, -1}, {-1, 0}, {-1, 1}, {0, -1}, {0, 1}, {1, -1}, {1, 0}, {1, 1}};

class Picture {
 public:
  Picture(const Side& side, const Rows& rows) : side_(side), rows_(rows) {}

  int width() const { return side_.layout().width(); }
  Rgba at(Point point) const { return side_.displayed(rows_[point.y], point.x); }
  bool contains(Point point) const {
    return point.x >= 0 && point.y >= 0 && point.x < width() && point.y < side_.layout().height();
  }
  // The border counts as one equal neighbour.
  int border(Point point) const {
    return contains({point.x - 1, point.y - 1}) && contains({point.x + 1, point.y + 1}) ? 0 : 1;
  }

  bool is_flat_around(Point point) const {
    if (side_.is_plain_rgba8()) return count_equal(point, [&](Point other) { return bytes_at(other); }) > 2;
    return count_equal(point, [&](Point other) { return at(other); }) > 2;
  }

 private:
  std::uint32_t bytes_at(Point point) const {
    std::uint32_t bytes = 0;
    std::memcpy(&bytes, rows_[point.y] + std::ptrdiff_t{4} * point.x, sizeof bytes);
    return bytes;
  }

  template <typename Read>
  int count_equal(Point point, const Read& read) const {
    const auto color = read(point);
    const int on_border = border(point);
    int equal = on_border;
#pragma GCC unroll 8
    for (const Point step : neighbours) {
      const Point other{point.x + step.x, point.y + step.y};
      if (on_border == 0 || contains(other)) equal += read(other) == color ? 1 : 0;
    }
    return equal;
  }

  const Side& side_;
  const Rows& rows_;
};

// Vysniauskas, "Anti-aliased pixel and intensity slope detector" (2009): such a pixel lies on a slope of brightness,
// one end of which is a flat area in both images.
bool is_antialiased(const Picture& picture, const Picture& other_picture, Point point) {
  struct Extreme {
    double step = 0;
    Point at;
  };
  Extreme brightest;
  Extreme darkest;
  const Rgba color = picture.at(point);
  int level = picture.border(point);
  for (const Point offset : neighbours) {
    const Point other{point.x + offset.x, point.y + offset.y};
    if (!picture.contains(other)) continue;
    const auto [r, g, b] = seen_difference(color, picture.at(other), std::int64_t{point.y} * picture.width() + point.x);
    const double step = yiq_brightness(r, g, b);
    if (step == 0 && ++level > 2) return false;
    if (step < brightest.step) brightest = {step, other};
    if (step > darkest.step) darkest = {step, other};
  }
  const auto is_flat = [&](Point end) { return picture.is_flat_around(end) && other_picture.is_flat_around(end); };
  return brightest.step != 0 && darkest.step != 0 && (is_flat(brightest.at) || is_flat(darkest.at));
}

}  // namespace

void excuse_antialiasing(const PartPair& pair, const RowPair& rows, int y, const float* errors,
                         std::span<std::uint8_t> states) {
  const Picture reference{pair.reference, rows.reference};
  const Picture test{pair.test, rows.test};
  // A slope must end on something flat. Noise has no such place, and that is cheap to see: a column of three pixels is
  // tested once, for all the pixels beside it.
  int tested_to = -1;
  int last_flat = -2;
  const auto is_near_flat = [&](int x) {
    for (int column = std::max(tested_to + 1, x - 1); column <= x + 1; tested_to = column++) {
      for (const int row : {y - 1, y, y + 1}) {
        if (last_flat != column && reference.contains({column, row}) && reference.is_flat_around({column, row}) &&
            test.is_flat_around({column, row})) {
          last_flat = column;
        }
      }
    }
    return last_flat >= x - 1;
  };
  for (std::size_t i = 0; i < states.size(); ++i) {
    const Point point{static_cast<int>(i), y};
    if (states[i] != state::color_differs || std::isinf(errors[i])) continue;
    if ((reference.is_flat_around(point) && test.is_flat_around(point)) || !is_near_flat(point.x)) continue;
    if (is_antialiased(reference, test, point) || is_antialiased(test, reference, point)) states[i] = state::excused;
  }
}

void excuse_shifts(const PartPair& pair, const PixelJudge& judge, const RowPair& rows, int y, int radius,
                   std::span<std::uint8_t> states) {
  // Short stretches, since most hold nothing to excuse and the rest can stop once all their pixels have a match.
  constexpr int stretch = 64;
  constexpr std::uint8_t reference_needs_match = 1;
  constexpr std::uint8_t test_needs_match = 2;
  const auto is_excusable = [](std::uint8_t value) { return value != 0 && value < state::not_a_number; };

  for (int start = 0; start < pair.width(); start += stretch) {
    const int end = std::min(start + stretch, pair.width());
    std::uint8_t* const found = states.data() + start;
    std::array<std::uint8_t, stretch> needs{};
    std::transform(found, found + (end - start), needs.begin(), [&](std::uint8_t value) {
      return is_excusable(value) ? reference_needs_match | test_needs_match : 0;
    });

    const auto seek = [&](int dx, int other_y, std::uint8_t need) {
      const int first = std::max(start, -dx);
      const int count = std::min(end, pair.width() - dx) - first;
      std::array<std::uint8_t, stretch> verdicts;
      std::array<float, stretch> errors;
      judge.judge(need == test_needs_match ? Run{rows.reference[other_y], rows.test[y], first + dx, first, y, count}
                                           : Run{rows.reference[y], rows.test[other_y], first, first + dx, y, count},
                  verdicts.data(), errors.data());
      for (int i = 0; i < count; ++i) {
        if (verdicts.data()[i] == 0) needs.data()[first - start + i] &= static_cast<std::uint8_t>(~need);
      }
    };
    for (int other_y = std::max(y - radius, 0); other_y <= std::min(y + radius, pair.height() - 1); ++other_y) {
      for (int dx = -radius; dx <= radius && needs != decltype(needs){}; ++dx) {
        seek(dx, other_y, reference_needs_match);
        seek(dx, other_y, test_needs_match);
      }
    }
    for (int i = 0; i < end - start; ++i) {
      if (is_excusable(found[i]) && needs.data()[i] == 0) found[i] = state::excused;
    }
  }
}

}  // namespace lux::diff
