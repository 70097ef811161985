#include "luxprobe/sources/close_up.h"

#include <algorithm>
#include <cmath>

#include "luxprobe/judge/noise.h"
#include "luxprobe/sources/case_pictures.h"

namespace lux::exchange {
namespace {

// One pixel's variance, as a share of its square. Its own few renders tell that poorly, and the whole picture well.
double relative_variance(const Renders& renders) {
  double variance = 0;
  double squares = 0;
  for (std::size_t pixel = 0; pixel < renders.spread.size(); ++pixel) {
    variance += glm::dot(renders.noise.variance[pixel], Rgb(1));
    squares += glm::dot(renders.mean.value[pixel], renders.mean.value[pixel]);
  }
  return squares > 0 ? variance / squares : 0;
}

Pooled square_of(const Renders& renders, int side, int radius) {
  Pooled pooled{.pixels = (2 * radius + 1) * (2 * radius + 1)};
  const auto count = static_cast<double>(pooled.pixels);
  for (int y = side / 2 - radius; y <= side / 2 + radius; ++y) {
    for (int x = side / 2 - radius; x <= side / 2 + radius; ++x) {
      const int pixel = y * side + x;
      pooled.value += renders.mean.value[static_cast<std::size_t>(pixel)] / count;
      pooled.variance += renders.noise.variance[static_cast<std::size_t>(pixel)] / (count * count);
    }
  }
  return pooled;
}

// An engine whose laws are not known yet may have an edge where the reference has none.
bool departs_from(const Pooled& inner, const Pooled& outer) {
  const Rgb chance = standard_errors_allowed * glm::sqrt(inner.variance + outer.variance);
  return glm::any(glm::greaterThan(glm::abs(outer.value - inner.value), chance));
}

}  // namespace

Pooled pool_close_up(const Question& question, const CasePicture& picture, const Renders& renders, const Laws& laws) {
  const int side = picture.camera.width;
  const double noise = relative_variance(renders);
  std::vector<Pooled> squares;
  double brightest = 0;
  for (int radius = 0; radius <= side / 2; radius = std::max(2 * radius, 1)) {
    Pooled square = square_of(renders, side, radius);
    const Rgb usual_variance = noise * square.value * square.value / static_cast<double>(square.pixels);
    square.variance = glm::max(square.variance, usual_variance);
    if (!squares.empty() && departs_from(squares.back(), square)) break;
    const Bend bend = bend_within(question, picture, radius, laws);
    square.bend = bend.nits;
    brightest = std::max(brightest, bend.brightest);
    squares.push_back(square);
  }
  const auto doubt = [&](const Pooled& square) {
    const double bend = std::max({square.bend.r, square.bend.g, square.bend.b});
    return (brightest > 0 ? bend / brightest : 0) + standard_errors_allowed * std::sqrt(noise / square.pixels);
  };
  return *std::ranges::min_element(squares, {}, doubt);
}

}  // namespace lux::exchange
