#include "luxprobe/reference/albedo.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <mutex>

#include "luxprobe/reference/cubature.h"

namespace lux::reference {
namespace {

// log E is analytic in the logarithms of both, so over a decade of each its Chebyshev series shrinks threefold a term.
constexpr std::size_t albedo_terms = 10;
using Series = std::array<double, albedo_terms>;

Series chebyshev_polynomials(double x) {
  Series series{1, x};
  for (std::size_t k = 2; k < series.size(); ++k) series[k] = 2 * x * series[k - 1] - series[k - 2];
  return series;
}

// A number of at most 1, as its decade and its place in that, from -1 to 1.
struct InDecade {
  std::size_t decade;
  double place;

  static InDecade of(double value, std::size_t decades) {
    const double depth = std::max(-std::log10(value), 0.0);
    const std::size_t decade = std::min(static_cast<std::size_t>(depth), decades - 1);
    return {decade, 2 * (depth - static_cast<double>(decade)) - 1};
  }
  static InDecade node(std::size_t decade, std::size_t i) {
    return {decade, std::cos(pi * (static_cast<double>(i) + 0.5) / albedo_terms)};
  }
  double value() const { return std::pow(10, -(static_cast<double>(decade) + (place + 1) / 2)); }
};

struct AlbedoCell {
  std::once_flag filled;
  std::array<Series, albedo_terms> weights{};  // By the view's term, then by alpha's.
  double error = 0;

  void add_node(const InDecade& view, const InDecade& alpha, Masking masking) {
    const double cosine = view.value();
    const Surface surface{.view = {std::sqrt(1 - cosine * cosine), 0, cosine}, .roughness = std::sqrt(alpha.value())};
    const Integral albedo =
        integrate(hemisphere(surface.normal), Response(surface, {.masking = masking, .least_roughness = 0}), 1e-5);
    error = std::max(error, albedo.error.x / albedo.value.x);
    const Series of_view = chebyshev_polynomials(view.place);
    const Series of_alpha = chebyshev_polynomials(alpha.place);
    const double share = std::log(albedo.value.x) / (albedo_terms * albedo_terms);
    for (std::size_t i = 0; i < albedo_terms; ++i) {
      for (std::size_t j = 0; j < albedo_terms; ++j) {
        weights[i][j] += share * (i > 0 ? 2 : 1) * (j > 0 ? 2 : 1) * of_view[i] * of_alpha[j];
      }
    }
  }

  void fill(std::size_t view_decade, std::size_t alpha_decade, Masking masking) {
    for (std::size_t i = 0; i < albedo_terms; ++i) {
      for (std::size_t j = 0; j < albedo_terms; ++j) {
        add_node(InDecade::node(view_decade, i), InDecade::node(alpha_decade, j), masking);
      }
    }
    // The last terms that are kept stand for all that are not.
    for (std::size_t i = 0; i < albedo_terms; ++i) error += std::abs(weights[i].back()) + std::abs(weights.back()[i]);
  }
};

}  // namespace

Albedo white_albedo(double view_cosine, double alpha, Masking masking) {
  constexpr std::size_t maskings = static_cast<std::size_t>(Masking::schlick_remapped) + 1;
  constexpr std::size_t view_decades = 4;
  constexpr std::size_t alpha_decades = 6;
  static std::array<std::array<std::array<AlbedoCell, alpha_decades>, view_decades>, maskings> cells;

  const InDecade view = InDecade::of(view_cosine, view_decades);
  const InDecade width = InDecade::of(alpha, alpha_decades);
  AlbedoCell& cell = cells.at(static_cast<std::size_t>(masking))[view.decade][width.decade];
  std::call_once(cell.filled, [&] { cell.fill(view.decade, width.decade, masking); });

  const Series of_view = chebyshev_polynomials(view.place);
  const Series of_alpha = chebyshev_polynomials(width.place);
  double sum = 0;
  for (std::size_t i = 0; i < albedo_terms; ++i) {
    for (std::size_t j = 0; j < albedo_terms; ++j) sum += cell.weights[i][j] * of_view[i] * of_alpha[j];
  }
  return {std::exp(sum), cell.error};
}

}  // namespace lux::reference
