#include "luxprobe/image/primaries.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "luxprobe/base/error.h"

namespace lux {
namespace {

ColorMatrix product(const ColorMatrix& a, const ColorMatrix& b) {
  ColorMatrix result{};
  for (std::size_t i = 0; i < 3; ++i) {
    for (std::size_t j = 0; j < 3; ++j) result[i][j] = a[i][0] * b[0][j] + a[i][1] * b[1][j] + a[i][2] * b[2][j];
  }
  return result;
}

ColorMatrix inverted(const ColorMatrix& m) {
  const auto cofactor = [&](std::size_t i, std::size_t j) {
    return m[(i + 1) % 3][(j + 1) % 3] * m[(i + 2) % 3][(j + 2) % 3] -
           m[(i + 1) % 3][(j + 2) % 3] * m[(i + 2) % 3][(j + 1) % 3];
  };
  const double determinant = m[0][0] * cofactor(0, 0) + m[0][1] * cofactor(0, 1) + m[0][2] * cofactor(0, 2);
  if (!(std::abs(determinant) > 1e-9 && std::isfinite(determinant))) {
    fail("the image's chromaticities span no colour space; correct or remove them");
  }
  ColorMatrix result{};
  for (std::size_t i = 0; i < 3; ++i) {
    for (std::size_t j = 0; j < 3; ++j) result[i][j] = cofactor(j, i) / determinant;
  }
  return result;
}

ColorMatrix diagonal(const std::array<double, 3>& d) { return {{{d[0], 0, 0}, {0, d[1], 0}, {0, 0, d[2]}}}; }

std::array<double, 3> white_xyz(const Chromaticities& c) { return {c[0] / c[1], 1, (1 - c[0] - c[1]) / c[1]}; }

}  // namespace

std::array<double, 3> transformed(const ColorMatrix& matrix, const std::array<double, 3>& color) {
  const auto row = [&](std::size_t i) {
    return matrix[i][0] * color[0] + matrix[i][1] * color[1] + matrix[i][2] * color[2];
  };
  return {row(0), row(1), row(2)};
}

bool same_primaries(const Chromaticities& a, const Chromaticities& b) {
  return std::ranges::equal(a, b, [](double x, double y) { return std::abs(x - y) <= 1e-3; });
}

// SMPTE RP 177: each primary is scaled so that the three add up to white.
ColorMatrix to_xyz_matrix(const Chromaticities& primaries) {
  const auto [white_x, white_y, rx, ry, gx, gy, bx, by] = primaries;
  if (!(white_y > 0 && std::isfinite(white_x + white_y))) {
    fail("the image's white point is {}, {}; correct or remove its chromaticities", white_x, white_y);
  }
  const ColorMatrix unscaled{{{rx, gx, bx}, {ry, gy, by}, {1 - rx - ry, 1 - gx - gy, 1 - bx - by}}};
  return product(unscaled, diagonal(transformed(inverted(unscaled), white_xyz(primaries))));
}

ColorMatrix to_rec709_matrix(const Chromaticities& primaries) {
  const ColorMatrix from_xyz = inverted(to_xyz_matrix(rec709));
  if (same_primaries(primaries, cie_xyz)) return from_xyz;
  // Lam, "Metamerism and colour constancy" (1985), in the linear form of ICC.1, annex E.
  constexpr ColorMatrix to_cones{{{0.8951, 0.2664, -0.1614}, {-0.7502, 1.7135, 0.0367}, {0.0389, -0.0685, 1.0296}}};
  const ColorMatrix rgb_to_cones = product(to_cones, to_xyz_matrix(primaries));
  const ColorMatrix gains = product(diagonal(transformed(to_cones, white_xyz(rec709))),
                                    inverted(diagonal(transformed(to_cones, white_xyz(primaries)))));
  return product(product(from_xyz, inverted(to_cones)), product(gains, rgb_to_cones));
}

void apply_interop_id(std::string_view id, ColorTags& tags) {
  using Space = std::pair<std::string_view, Chromaticities>;
  static constexpr Space linear_spaces[] = {
      {"lin_rec709_scene", rec709},
      {"lin_ap0_scene", {0.32168, 0.33767, 0.7347, 0.2653, 0, 1, 0.0001, -0.077}},
      {"lin_ap1_scene", {0.32168, 0.33767, 0.713, 0.293, 0.165, 0.83, 0.128, 0.044}},
      {"lin_p3d65_scene", {0.3127, 0.329, 0.68, 0.32, 0.265, 0.69, 0.15, 0.06}},
      {"lin_rec2020_scene", {0.3127, 0.329, 0.708, 0.292, 0.17, 0.797, 0.131, 0.046}},
      {"lin_adobergb_scene", {0.3127, 0.329, 0.64, 0.33, 0.21, 0.71, 0.15, 0.06}},
      {"lin_ciexyzd65_scene", cie_xyz}};
  if (id.empty() || id == "unknown") return;
  const auto* known = std::ranges::find(linear_spaces, id, &Space::first);
  if (known == std::end(linear_spaces)) {
    tags.space = fmt::format("colorInteropID {}", id);
  } else if (!tags.chromaticities) {
    tags.chromaticities = known->second;
  } else if (!same_primaries(*tags.chromaticities, known->second)) {
    tags.space = fmt::format("colorInteropID {} beside other chromaticities", id);
  }
}

}  // namespace lux
