// An environment's image as a tree of patches, each of which can be integrated against any smooth function at once.
//
// A patch has nine nodes: its corners, the middles of its sides, and its centre. Their weights are the exact integrals
// of the bilinear image against the parabolas through them. So the sum of weight times value is exact for a function
// that is a parabola each way, whatever the image holds, and a sun of one texel needs no more nodes than a blue sky.
#pragma once

#include <array>
#include <vector>

#include "luxprobe/model/light_image.h"
#include "luxprobe/model/vectors.h"

namespace lux::reference {

struct SkyPatch {
  static constexpr int first_rows = 8;  // At depth 0. There are twice as many columns.

  int depth = 0;
  int column = 0;
  int row = 0;
  int column_depth = depth;  // Less near a pole, where columns are narrow already.

  int rows() const { return first_rows << depth; }
  int columns() const { return 2 * first_rows << column_depth; }
  double height() const { return pi / rows(); }        // In radians.
  double width() const { return 2 * pi / columns(); }  // In radians of longitude.
  SkyPatch quarter(int right, int down) const {
    return {depth + 1, 2 * column + right, 2 * row + down, column_depth + 1};
  }
  SkyPatch half(int down) const { return {depth + 1, column, 2 * row + down, column_depth}; }
};

// What each texel of a run adds to the integrals of the three parabolas over a patch's width or height.
struct TexelRun {
  int first = 0;
  std::vector<Vec3> shares;
};

// The parabolas that are 1 at one of the places 0, 1/2 and 1, and 0 at the others.
inline Vec3 parabolas_at(double place) {
  return {(2 * place - 1) * (place - 1), 4 * place * (1 - place), place * (2 * place - 1)};
}

// Directions have x toward the image's middle column, y a quarter turn along its columns, and z toward its top.
class Sky {
 public:
  using Weights = std::array<std::array<Rgb, 3>, 3>;  // In lux, by row and column.

  explicit Sky(const LightImage& image);

  // Upper left, upper right, lower left and lower right.
  std::array<Weights, 4> weights_of_quarters(const SkyPatch& patch) const;

  int stored_depths() const { return static_cast<int>(levels_.size()); }
  double texel_angle() const { return pi / image_.height; }

  // What a white surface shows where the image is cut down to its first nine spherical harmonics. It may be negative.
  Rgb by_harmonics(const Vec3& normal) const;

  // About what the best-turned white surface shows: exactly that under a lone sun, and under a uniform sky.
  Rgb facing() const;

 private:
  Weights stored_weights(const SkyPatch& patch) const;
  void add_moments(const SkyPatch& patch);

  const LightImage& image_;
  std::vector<std::vector<TexelRun>> runs_along_;  // By depth and column, as deep as most patches go.
  std::vector<std::vector<TexelRun>> runs_down_;   // By depth and row.
  using Stored = std::array<std::array<glm::vec3, 3>, 3>;
  std::vector<std::vector<Stored>> levels_;  // By depth, down to a few texels. Deeper patches come from the image.

  // The integrals of the image times 1, times each axis, and times each product of two.
  Rgb total_{0, 0, 0};
  std::array<Rgb, 3> first_moments_{};
  std::array<std::array<Rgb, 3>, 3> second_moments_{};
};

}  // namespace lux::reference
