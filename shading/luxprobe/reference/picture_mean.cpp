#include "luxprobe/reference/picture_mean.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "luxprobe/reference/colors.h"

namespace lux::reference {
namespace {

double wedge(const Vec2& a, const Vec2& b) { return a.x * b.y - a.y * b.x; }

double area_of(const Polygon& polygon) {
  double twice = 0;
  for (std::size_t i = 2; i < polygon.size(); ++i) twice += wedge(polygon[i - 1] - polygon[0], polygon[i] - polygon[0]);
  return std::abs(twice) / 2;
}

Vec2 middle_of(const Polygon& polygon) {
  Vec2 sum(0);
  for (const Vec2& corner : polygon) sum += corner;
  return sum / static_cast<double>(polygon.size());
}

// The part whose coordinate along `axis` is below the cut, for a `side` of -1, or above it.
Polygon part_of(const Polygon& polygon, int axis, double cut, double side) {
  Polygon part;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const Vec2& from = polygon[i];
    const Vec2& to = polygon[(i + 1) % polygon.size()];
    const Vec2 inside = side * (Vec2(from[axis], to[axis]) - cut);
    if (inside.x >= 0) part.push_back(from);
    if (inside.x * inside.y < 0) part.emplace_back(mix(from, to, inside.x / (inside.x - inside.y)))[axis] = cut;
  }
  return part;
}

// The centre of a texel that is nearest to the middle of a span, if any is within it.
std::optional<double> kink_within(const Tile& tile, int axis) {
  const double centre = std::floor((tile.low[axis] + tile.high[axis]) / 2) + 0.5;
  return centre > tile.low[axis] && centre < tile.high[axis] ? std::optional(centre) : std::nullopt;
}

struct Sums {
  Rgb light{0};  // The integral of the picture times the weight.
  Rgb weight{0};
  Rgb light_error{0};
  Rgb weight_error{0};

  void add(const Sums& other, double sign) {
    light += sign * other.light;
    weight += sign * other.weight;
    light_error += sign * other.light_error;
    weight_error += sign * other.weight_error;
  }
};

struct Piece {
  Tile tile;
  Polygon polygon;  // Empty if it is the whole tile.
  Sums sums;
  int axis = 0;  // To halve it along.
  double urgency = 0;

  bool operator<(const Piece& other) const { return urgency < other.urgency; }
};

// Along the second index, from values at Gauss's nodes to coefficients; the result is transposed.
Expansion expanded(const Expansion& values) {
  static const auto at_nodes = [] {
    std::array<Legendre, degrees_kept> table;
    std::ranges::transform(gauss_places, table.begin(), legendre_at);
    return table;
  }();
  Expansion series{};
  for (std::size_t degree = 0; degree < degrees_kept; ++degree) {
    for (std::size_t node = 0; node < degrees_kept; ++node) {
      const double factor = (static_cast<double>(degree) + 0.5) * gauss_weights[node] * at_nodes[node][degree];
      for (std::size_t row = 0; row < degrees_kept; ++row) series[degree][row] += factor * values[row][node];
    }
  }
  return series;
}

void measure_whole(const Picture& picture, const PictureWeight& weight, Piece& piece) {
  Expansion values;
  for (std::size_t j = 0; j < degrees_kept; ++j) {
    for (std::size_t i = 0; i < degrees_kept; ++i)
      values[j][i] = weight.at(piece.tile.at({gauss_places[i], gauss_places[j]}));
  }
  const Expansion series = expanded(expanded(values));
  const Expansion moments = picture.summary_of(piece.tile).moments;

  // The last term stands for all that are left out. Symmetry can make it 0, so a part of the one before counts too.
  constexpr std::size_t last = degrees_kept - 1;
  Rgb across(0), down(0);
  for (std::size_t j = 0; j < degrees_kept; ++j) {
    across += abs(series[j][last]) + abs(series[j][last - 1]) / 8.0;
    down += abs(series[last][j]) + abs(series[last - 1][j]) / 8.0;
    for (std::size_t i = 0; i < degrees_kept; ++i) piece.sums.light += series[j][i] * moments[j][i];
  }
  piece.sums.weight = series[0][0] * piece.tile.size().x * piece.tile.size().y;
  piece.sums.light_error = (across + down) * moments[0][0] / 2.0;
  piece.sums.weight_error =
      (across + down) * piece.tile.size().x * piece.tile.size().y / 100.0;  // Gauss's rule is of twice the degree.
  piece.axis = all_channels(across) > all_channels(down) ? 0 : 1;
}

// Radon's seven-point rule for a triangle (1948), of degree 5; and a rule of degree 2 on four of its nodes.
struct RadonNode {
  Vec2 place;
  double fine, coarse;
};
constexpr double outer = 0.1012865073234563, inner = 0.4701420641051151;
constexpr std::array<RadonNode, 7> radon{{{{1.0 / 3, 1.0 / 3}, 0.225, 0.4841229182759270},
                                          {{outer, outer}, 0.1259391805448271, 0.1719590272413577},
                                          {{outer, 1 - 2 * outer}, 0.1259391805448271, 0.1719590272413577},
                                          {{1 - 2 * outer, outer}, 0.1259391805448271, 0.1719590272413577},
                                          {{inner, inner}, 0.1323941527885062, 0},
                                          {{inner, 1 - 2 * inner}, 0.1323941527885062, 0},
                                          {{1 - 2 * inner, inner}, 0.1323941527885062, 0}}};

void measure_cut(const Picture& picture, const PictureWeight& weight, Piece& piece) {
  const Polygon& polygon = piece.polygon;
  Rgb light_change(0), weight_change(0);
  for (std::size_t i = 2; i < polygon.size(); ++i) {
    const Vec2 first = polygon[i - 1] - polygon[0];
    const Vec2 second = polygon[i] - polygon[0];
    for (const RadonNode& node : radon) {
      const Vec2 place = polygon[0] + node.place.x * first + node.place.y * second;
      const Rgb share = weight.at(place) * std::abs(wedge(first, second)) / 2.0;
      const Rgb light = share * picture.at(place);
      piece.sums.light += node.fine * light;
      piece.sums.weight += node.fine * share;
      light_change += (node.fine - node.coarse) * light;
      weight_change += (node.fine - node.coarse) * share;
    }
  }
  piece.sums.light_error = abs(light_change);
  piece.sums.weight_error = abs(weight_change);
}

// For a cut tile on which the picture has kinks: a guess, all of which is in doubt.
void guess(const Picture& picture, const PictureWeight& weight, Piece& piece) {
  const Vec2 middle = middle_of(piece.polygon);
  piece.sums.weight = piece.sums.weight_error = weight.at(middle) * area_of(piece.polygon);
  piece.sums.light = piece.sums.weight * picture.at(middle);
  piece.sums.light_error = 2.0 * piece.sums.weight * picture.summary_of(piece.tile).brightest;
  const bool across =
      kink_within(piece.tile, 0) && (!kink_within(piece.tile, 1) || piece.tile.size().x > piece.tile.size().y);
  piece.axis = across ? 0 : 1;
}

class Mosaic {
 public:
  Mosaic(const Picture& picture, const Polygon& polygon, const PictureWeight& weight)
      : picture_(picture), weight_(weight) {
    add({Vec2(0), picture.size()}, polygon);
  }

  PictureMean refined(double relative_error) {
    // Past this many, the error is reported as it stands. An edge may need a tile for each texel along it.
    const auto most_pieces = static_cast<std::size_t>(8000 + 16 * (picture_.size().x + picture_.size().y));
    while (pieces_.size() < most_pieces && !pieces_.empty() && !is_within(relative_error)) {
      if (pieces_.size() >= 2 * ranked_) rank();
      std::ranges::pop_heap(pieces_, std::less());
      const Piece worst = std::move(pieces_.back());
      pieces_.pop_back();
      total_.add(worst.sums, -1);
      const double middle = (worst.tile.low[worst.axis] + worst.tile.high[worst.axis]) / 2;
      halve(worst.tile, worst.polygon, worst.axis, kink_within(worst.tile, worst.axis).value_or(middle));
    }
    rank();
    return mean();
  }

 private:
  PictureMean mean() const {
    const Rgb weight = max(total_.weight, 1e-300);
    const Rgb value = max(total_.light, 0.0) / weight;
    return {value, (total_.light_error + value * total_.weight_error) / weight, total_.weight};
  }

  bool is_within(double relative_error) const {
    const PictureMean now = mean();
    return all_channels(now.error * now.weight) <= relative_error * all_channels(now.value * now.weight);
  }

  double urgency_of(const Sums& sums) const {
    return all_channels(sums.light_error + ranking_mean_ * sums.weight_error);
  }

  // An error of the weight matters as much as the mean is large, which shows only by degrees. Adding the sums afresh
  // also clears what rounding has left of the pieces that are gone.
  void rank() {
    total_ = {};
    for (const Piece& piece : pieces_) total_.add(piece.sums, 1);
    ranking_mean_ = mean().value;
    for (Piece& piece : pieces_) piece.urgency = urgency_of(piece.sums);
    std::ranges::make_heap(pieces_, std::less());
    ranked_ = pieces_.size();
  }

  void halve(const Tile& tile, const Polygon& polygon, int axis, double cut) {
    for (const double side : {-1.0, 1.0}) {
      Tile half = tile;
      (side < 0 ? half.high : half.low)[axis] = cut;
      Polygon part = part_of(polygon, axis, cut, side);
      if (polygon.empty() || area_of(part) > 0) add(half, std::move(part));
    }
  }

  void add(const Tile& tile, Polygon polygon) {
    if (area_of(polygon) >= (1 - 1e-7) * tile.size().x * tile.size().y) polygon.clear();
    const Vec2 reach = weight_.reach(tile);
    const int axis = reach.x > reach.y ? 0 : 1;
    if (reach[axis] > 1 && tile.size()[axis] > 1e-11 * picture_.size()[axis]) {
      halve(tile, polygon, axis, kink_within(tile, axis).value_or((tile.low[axis] + tile.high[axis]) / 2));
      return;
    }
    Piece piece{tile, std::move(polygon), {}, axis};
    if (piece.polygon.empty()) {
      measure_whole(picture_, weight_, piece);
    } else {
      (kink_within(tile, 0) || kink_within(tile, 1) ? guess : measure_cut)(picture_, weight_, piece);
    }
    total_.add(piece.sums, 1);
    piece.urgency = urgency_of(piece.sums);
    pieces_.push_back(std::move(piece));
    std::ranges::push_heap(pieces_, std::less());
  }

  const Picture& picture_;
  const PictureWeight& weight_;
  std::vector<Piece> pieces_;  // A heap.
  Sums total_;
  Rgb ranking_mean_{0};
  std::size_t ranked_ = 0;
};

}  // namespace

PictureMean mean_over(const Picture& picture, const Polygon& polygon, const PictureWeight& weight,
                      double relative_error) {
  return area_of(polygon) > 0 ? Mosaic(picture, polygon, weight).refined(relative_error) : PictureMean();
}

}  // namespace lux::reference
