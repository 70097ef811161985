#include "fit/albedo.h"

#include <Eigen/Cholesky>
#include <cmath>

#include "fit/cases.h"
#include "fit/table.h"
#include "luxprobe/lights/packing.h"
#include "luxprobe/reference/reference.h"

namespace lux::fit {
namespace {

constexpr Row albedo_row{"albedo", 2, 11, {}};

// From 0 to 1, and closer together toward both ends, where a polynomial would otherwise stray.
double chebyshev_place(int step, int steps) { return 0.5 - 0.5 * std::cos(pi * step / steps); }

}  // namespace

std::string albedo_glsl() {
  Table terms;
  for (int x = 0; x <= albedo_row.degree; ++x) {
    for (int y = 0; x + y <= albedo_row.degree; ++y) terms.push_back({0, x, y, 0});
  }

  // Least squares. The domain is no square, so a slight pull toward 0 settles what it leaves free.
  const auto size = std::ssize(terms);
  Eigen::MatrixXd products = 1e-7 * Eigen::MatrixXd::Identity(size, size);
  Eigen::MatrixXd sums = Eigen::MatrixXd::Zero(size, 2);
  constexpr int steps = 48;
  for (int i = 0; i <= steps; ++i) {
    for (int j = 0; j <= steps; ++j) {
      const double roughness = std::lerp(double{gpu::LUX_MIN_ROUGHNESS}, 1.0, chebyshev_place(i, steps));
      const double cosine = std::lerp(double{gpu::LUX_MIN_COS_VIEW}, 1.0, std::pow(chebyshev_place(j, steps), 1.5));
      const Surface surface = surface_with(roughness, degrees(std::acos(cosine)));
      const Rgb albedo = reference::evaluate({.type = LightType::sphere, .radius = 1}, surface).value.specular;
      const std::vector<double> values = monomials(terms, table_position(pack(surface)));
      const Eigen::Map<const Eigen::VectorXd> monomial(values.data(), size);
      products += monomial * monomial.transpose();
      const double graze = roughness * roughness / (roughness * roughness + cosine);  // As in LuxView.
      sums += monomial * Eigen::RowVector2d((1 - albedo.r) / graze, albedo.b);        // Those channels' f0 are 1 and 0.
    }
  }
  const Eigen::MatrixXd coefficients = products.llt().solve(sums);

  Table table;
  for (const int finish : {0, 1}) {
    for (Eigen::Index i = 0; i < size; ++i) {
      const Term& term = terms[static_cast<std::size_t>(i)];
      table.push_back({static_cast<std::size_t>(finish), term.x_power, term.y_power, coefficients(i, finish)});
    }
  }
  return R"(// Written by luxfit; do not edit. To rebuild it: cmake --build build --target albedo_table
#ifndef LUXPROBE_PHYSICAL_ALBEDO_TABLE_GLSL
#define LUXPROBE_PHYSICAL_ALBEDO_TABLE_GLSL

// clang-format off
vec2 lux_albedo_table(vec2 position) {
  float x = position.x;
  float y = position.y;
  vec2 albedo;

)" + horner_statements(table, albedo_row, 0, "albedo") +
         "  return albedo;\n}\n// clang-format on\n\n#endif\n";
}

}  // namespace lux::fit
