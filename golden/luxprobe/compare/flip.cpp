// Andersson, Nilsson, Akenine-Moller, Oskarsson, Astrom and Fairchild, "FLIP: a difference evaluator for alternating
// images" (2020). Each tile goes through all of it a row at a time, so that nothing between the steps leaves the cache.
#include "luxprobe/compare/flip.h"

#include <numeric>

#include "luxprobe/base/parallel.h"
#include "luxprobe/compare/convolution.h"
#include "luxprobe/compare/exposures.h"
#include "luxprobe/compare/fast_math.h"

namespace lux::diff {
namespace {

using std::numbers::pi;

struct Filters {
  int radius = 0;
  // The eye's contrast sensitivity. Blue-yellow's is a sum of two Gaussians, so it takes two blurs.
  Kernel<float> luminance;
  Kernel<float> red_green;
  Kernel<float> blue_yellow[2];
  // A Gaussian and its two derivatives, which find edges and points.
  Kernel<float> smooth;
  Kernel<float> slope;
  Kernel<float> curvature;
};

void add_feature_filters(Filters& filters, double pixels_per_degree) {
  const double sigma = 0.5 * 0.082 * pixels_per_degree;
  const std::vector<double> gaussian = gaussian_taps(sigma, static_cast<int>(std::ceil(3 * sigma)));
  std::vector<double> slope;
  std::vector<double> rises;
  std::vector<double> falls;
  for (std::size_t i = 0; i < gaussian.size(); ++i) {
    const auto x = static_cast<double>(i);
    const double bend = (x * x / (sigma * sigma) - 1) * gaussian[i];
    slope.push_back(x * gaussian[i]);
    rises.push_back(std::max(bend, 0.0));
    falls.push_back(std::max(-bend, 0.0));
  }
  // The positive taps of each derivative sum to 1, and the negative ones to -1.
  std::vector<double> curvature;
  for (std::size_t i = 0; i < gaussian.size(); ++i) {
    curvature.push_back(rises[i] / sum_of_taps(rises) - falls[i] / sum_of_taps(falls));
  }
  filters.smooth = make_kernel<float>(gaussian, 1 / sum_of_taps(gaussian));
  filters.slope = make_kernel<float>(slope, 2 / sum_of_taps(slope), true);
  filters.curvature = make_kernel<float>(curvature, 1);
}

Filters make_filters(double pixels_per_degree) {
  const auto sigma = [&](double spread) { return pixels_per_degree * std::sqrt(spread / (2 * pi * pi)); };
  Filters filters{static_cast<int>(std::ceil(3 * sigma(0.04)))};
  const auto taps = [&](double spread) { return gaussian_taps(sigma(spread), filters.radius); };
  // A blur runs twice, down and across, so each run carries the root of its share.
  const auto blur = [&](double spread, double share) {
    return make_kernel<float>(taps(spread), std::sqrt(share) / sum_of_taps(taps(spread)));
  };
  const auto volume = [&](double height, double spread) {
    return height * std::sqrt(pi / spread) * std::pow(sum_of_taps(taps(spread)), 2);
  };
  const double wide_share = volume(34.1, 0.04) / (volume(34.1, 0.04) + volume(13.5, 0.025));
  filters.luminance = blur(0.0047, 1);
  filters.red_green = blur(0.0053, 1);
  filters.blue_yellow[0] = blur(0.04, wide_share);
  filters.blue_yellow[1] = blur(0.025, 1 - wide_share);
  add_feature_filters(filters, pixels_per_degree);
  return filters;
}

using Triple = std::array<float, 3>;
using Matrix = std::array<Triple, 3>;

// Each row is divided by its sum, so that white is (1, 1, 1).
constexpr Triple over_white(double r, double g, double b) {
  return {static_cast<float>(r / (r + g + b)), static_cast<float>(g / (r + g + b)),
          static_cast<float>(b / (r + g + b))};
}
constexpr Matrix rgb_to_xyz{over_white(10135552, 8788810, 4435075), over_white(2613072, 8788810, 887015),
                            over_white(1425312, 8788810, 70074185)};

constexpr Matrix xyz_to_rgb = [] {
  const auto at = [](std::size_t row, std::size_t column) { return double{rgb_to_xyz[row % 3][column % 3]}; };
  const auto cofactor = [&](std::size_t r, std::size_t c) {
    return at(r + 1, c + 1) * at(r + 2, c + 2) - at(r + 1, c + 2) * at(r + 2, c + 1);
  };
  Matrix inverse{};  // It also maps white to white, which stands in for the determinant.
  for (std::size_t i = 0; i < 3; ++i) inverse[i] = over_white(cofactor(0, i), cofactor(1, i), cofactor(2, i));
  return inverse;
}();

LUX_INLINE Triple times(const Matrix& m, float a, float b, float c) {
  return {m[0][0] * a + m[0][1] * b + m[0][2] * c, m[1][0] * a + m[1][1] * b + m[1][2] * c,
          m[2][0] * a + m[2][1] * b + m[2][2] * c};
}

LUX_INLINE float unit(float value) { return clamped(value, 0, 1); }

// How light reaches the screen. Codes are shown as they are.
struct View {
  std::optional<ToneMap> tone_map;
  float exposure = 1;
};

// Three planes of `size` values in, and three out: y, x - y and y - z. The paper's scales and offsets cancel in a blur.
template <typename Show>
LUX_INLINE void show_as_opponents(const float* __restrict rgb, std::size_t size, float* __restrict planes, Show show) {
  for (std::size_t i = 0; i < size; ++i) {
    const auto [x, y, z] = show(rgb[i], rgb[size + i], rgb[2 * size + i]);
    planes[i] = y;
    planes[size + i] = x - y;
    planes[2 * size + i] = y - z;
  }
}

LUX_VECTORIZED void to_opponents(const float* rgb, std::size_t size, View view, ToneCurve curve, float* planes) {
  // Negative light and NaN are black, and infinity is white.
  const auto exposed = [&](float light) LUX_INLINE_LAMBDA { return clamped(light * view.exposure, 0, 1e9F); };
  const auto toned = [&](float v) LUX_INLINE_LAMBDA {
    return unit(v * (curve.a * v + curve.b) / (v * (curve.c * v + curve.d) + curve.e));
  };
  if (!view.tone_map) {
    show_as_opponents(rgb, size, planes, [&](float r, float g, float b) LUX_INLINE_LAMBDA {
      return times(rgb_to_xyz, unit(r), unit(g), unit(b));
    });
  } else if (view.tone_map == ToneMap::reinhard) {
    show_as_opponents(rgb, size, planes, [&](float r, float g, float b) LUX_INLINE_LAMBDA {
      const float factor = 1 / (1 + luminance_of(exposed(r), exposed(g), exposed(b)));
      return times(rgb_to_xyz, unit(exposed(r) * factor), unit(exposed(g) * factor), unit(exposed(b) * factor));
    });
  } else {
    show_as_opponents(rgb, size, planes, [&](float r, float g, float b) LUX_INLINE_LAMBDA {
      return times(rgb_to_xyz, toned(exposed(r)), toned(exposed(g)), toned(exposed(b)));
    });
  }
}

LUX_INLINE float lab_curve(float t) {
  constexpr float knee = 6.0F / 29;
  constexpr float threshold = knee * knee * knee;
  const float root = fast_cbrt(t > threshold ? t : threshold);
  return t > threshold ? root : t * (1 / (3 * knee * knee)) + 4.0F / 29;
}

// How one row of one image looks: Hunt-adjusted CIELAB, and the strength of edges and points.
struct Appearance {
  float lightness[tile_width];
  float a[tile_width];
  float b[tile_width];
  float edge[tile_width];
  float point[tile_width];
};

// `planes` points at the row, at the start of its margin. `column_sums` is room for a row of the tile.
LUX_VECTORIZED void see_row(const Filters& filters, const Tile& tile, const float* planes, float* column_sums,
                            Appearance& seen) {
  const std::size_t count = padded(static_cast<std::size_t>(tile.box.width));
  enum { luminance, red_green, blue_yellow_wide, blue_yellow_narrow, edge_x, point_x, edge_y, point_y, responses };
  alignas(32) float response[responses][tile_width];
  const auto down = [&](const Kernel<float>& kernel, std::size_t plane) LUX_INLINE_LAMBDA {
    convolve(kernel, planes + plane * tile.plane_size, tile.stride, tile.stride, column_sums);
  };
  const auto across = [&](const Kernel<float>& kernel, int into) LUX_INLINE_LAMBDA {
    convolve(kernel, column_sums + filters.radius, 1, count, response[into]);
  };
  down(filters.luminance, 0);
  across(filters.luminance, luminance);
  down(filters.smooth, 0);
  across(filters.slope, edge_x);
  across(filters.curvature, point_x);
  down(filters.slope, 0);
  across(filters.smooth, edge_y);
  down(filters.curvature, 0);
  across(filters.smooth, point_y);
  down(filters.red_green, 1);
  across(filters.red_green, red_green);
  down(filters.blue_yellow[0], 2);
  across(filters.blue_yellow[0], blue_yellow_wide);
  down(filters.blue_yellow[1], 2);
  across(filters.blue_yellow[1], blue_yellow_narrow);

  for (std::size_t i = 0; i < count; ++i) {
    const float y = response[luminance][i];
    const float z = y - response[blue_yellow_wide][i] - response[blue_yellow_narrow][i];
    const Triple rgb = times(xyz_to_rgb, y + response[red_green][i], y, z);
    const Triple xyz = times(rgb_to_xyz, unit(rgb[0]), unit(rgb[1]), unit(rgb[2]));
    const float curved_y = lab_curve(xyz[1]);
    const float lightness = 116 * curved_y - 16;
    seen.lightness[i] = lightness;
    seen.a[i] = 0.01F * 500 * lightness * (lab_curve(xyz[0]) - curved_y);
    seen.b[i] = 0.01F * 200 * lightness * (curved_y - lab_curve(xyz[2]));
    seen.edge[i] = std::sqrt(response[edge_x][i] * response[edge_x][i] + response[edge_y][i] * response[edge_y][i]);
    seen.point[i] =
        std::sqrt(response[point_x][i] * response[point_x][i] + response[point_y][i] * response[point_y][i]);
  }
}

// Raises each of `errors` to the FLIP error between the two rows.
LUX_VECTORIZED void raise_errors(const Appearance& reference, const Appearance& test, std::size_t count,
                                 float* __restrict errors) {
  constexpr float green_to_blue = 41.2761F;  // The largest colour difference there is.
  constexpr float knee = 0.4F * green_to_blue;
  for (std::size_t i = 0; i < count; ++i) {
    const float da = reference.a[i] - test.a[i];
    const float db = reference.b[i] - test.b[i];
    const float distance =
        fast_pow(std::abs(reference.lightness[i] - test.lightness[i]) + std::sqrt(da * da + db * db), 0.7F);
    const float color =
        distance < knee ? distance * (0.95F / knee) : 0.95F + (distance - knee) * (0.05F / (green_to_blue - knee));
    const float edge = std::abs(reference.edge[i] - test.edge[i]);
    const float point = std::abs(reference.point[i] - test.point[i]);
    const float feature = std::sqrt((edge > point ? edge : point) * (std::numbers::sqrt2_v<float> / 2));
    const float error = unit(fast_pow(color, unit(1 - feature)));
    errors[i] = error > errors[i] ? error : errors[i];
  }
}

// Sums errors in narrow bins, which gives the weighted median to 3e-5 without keeping or sorting them.
class Pool {
 public:
  void add(std::span<const float> errors) {
    float max = max_;
    for (const float error : errors) {
      sums_[static_cast<std::size_t>(static_cast<int>(error * bins))] += error;
      max = std::max(max, error);
    }
    max_ = max;
  }

  void add(const Pool& other) {
    for (std::size_t bin = 0; bin < sums_.size(); ++bin) sums_[bin] += other.sums_[bin];
    max_ = std::max(max_, other.max_);
  }

  FlipScore score(std::uint64_t pixels) const {
    const double total = std::accumulate(sums_.begin(), sums_.end(), 0.0);
    if (total == 0) return {};
    std::size_t bin = 0;
    for (double below = sums_[0]; below <= total / 2;) below += sums_[++bin];
    return {total / static_cast<double>(pixels), std::min<double>((static_cast<double>(bin) + 0.5) / bins, max_), max_};
  }

 private:
  static constexpr int bins = 1 << 14;
  std::vector<double> sums_ = std::vector<double>(bins + 1);
  float max_ = 0;
};

// Rows of tile_width errors: for each pixel, the largest of any view.
void find_errors(const Filters& filters, std::span<const View> views, Tile& tile, std::vector<float>& opponents,
                 std::vector<float>& errors) {
  const auto rows = static_cast<std::size_t>(tile.box.height);
  opponents.resize(6 * tile.plane_size + tile.stride);
  errors.assign(rows * tile_width, 0);
  float* const planes[] = {opponents.data(), &opponents[3 * tile.plane_size]};
  for (const View& view : views) {
    const ToneCurve curve = tone_curve(view.tone_map.value_or(ToneMap::aces));
    for (const std::size_t image : {0U, 1U})
      to_opponents(tile.plane(image, 0), tile.plane_size, view, curve, planes[image]);
    for (std::size_t y = 0; y < rows; ++y) {
      // Both images go through the same instructions, so that equal pixels round alike and score exactly 0.
      Appearance seen[2];
      const std::size_t offset = (y + static_cast<std::size_t>(filters.radius)) * tile.stride;
      for (const std::size_t image : {0U, 1U}) {
        see_row(filters, tile, planes[image] + offset, &opponents[6 * tile.plane_size], seen[image]);
      }
      raise_errors(seen[0], seen[1], static_cast<std::size_t>(tile.box.width), &errors[y * tile_width]);
    }
  }
}

}  // namespace

FlipScore measure_flip(const WholePair& images, const ImageTolerances& tolerances, Canvas* canvas) {
  const Filters filters = make_filters(tolerances.pixels_per_degree);
  std::vector<View> views;
  if (images.pair.reference.is_encoded()) {
    views.emplace_back();
  } else {
    for (const float exposure : exposures(images, tolerances.tone_map))
      views.push_back({tolerances.tone_map, exposure});
  }

  const Tiles tiles(images, filters.radius, true);
  std::vector<std::optional<Pool>> pools(tiles.bands());
  parallel_for(tiles.bands(), [&](std::size_t band) {
    std::vector<float> opponents;
    std::vector<float> errors;
    tiles.visit_band(band, [&](Tile& tile) {
      if (tile.images_are_equal()) return;
      if (!pools[band]) pools[band].emplace();
      find_errors(filters, views, tile, opponents, errors);
      for (int row = 0; row < tile.box.height; ++row) {
        const std::span scores(errors.data() + std::ptrdiff_t{row} * tile_width,
                               static_cast<std::size_t>(tile.box.width));
        images.left_out.clear(tile.box.x, tile.box.y + row, scores);
        pools[band]->add(scores);
        if (canvas != nullptr) canvas->paint_scores(tile.box.x, tile.box.y + row, scores);
      }
    });
  });

  Pool all;
  for (const auto& pool : pools) {
    if (pool) all.add(*pool);
  }
  return all.score(images.left_out.count_kept({0, 0, images.pair.width(), images.pair.height()}));
}

}  // namespace lux::diff
