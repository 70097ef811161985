#include "luxprobe/lights/image_sums.h"

#include <algorithm>
#include <cmath>

#include "luxprobe/model/derived.h"
#include "luxprobe/model/luminaire.h"

namespace lux {
namespace {

// Calls `add(texel, share)` so that the texels times their shares make the integral of a row, or a column, over a span.
// Between centres a texel's share is a tent, and past the edge the last texel is repeated.
void for_texels_under(double from, double to, int count, const auto& add) {
  const auto tent_up_to = [](double offset) {
    const double rest = std::max(1 - std::abs(offset), 0.0);
    return offset < 0 ? rest * rest / 2 : 1 - rest * rest / 2;
  };
  const double first = (from + 1) / 2 * count - 0.5;
  const double last = (to + 1) / 2 * count - 0.5;
  for (auto texel = static_cast<int>(std::floor(first)); texel < last + 1; ++texel) {
    add(std::clamp(texel, 0, count - 1), (tent_up_to(last - texel) - tent_up_to(first - texel)) * 2 / count);
  }
}

template <Aperture Shape>
Rgb mean_within(const LightImage& image) {
  const glm::dvec4 sum = sums_by_cell(image, Shape, 1).front();
  return Rgb(sum) / sum.a;
}

}  // namespace

std::vector<glm::dvec4> sums_by_cell(const LightImage& image, Aperture aperture, int cells_a_side) {
  // The circle is a stack of strips, each as wide as the chord through its middle.
  const int strips = aperture == Aperture::square ? 1 : std::max(4096, image.height) / cells_a_side + 1;
  const double side = 2.0 / cells_a_side;
  std::vector<glm::dvec4> sums;
  for (int cell = 0; cell < cells_a_side * cells_a_side; ++cell) {
    const int row = cell / cells_a_side;
    const Vec2 corner = Vec2(cell % cells_a_side, row) * side - 1.0;
    glm::dvec4& sum = sums.emplace_back(0);
    for (int strip = 0; strip < strips; ++strip) {
      const double top = corner.y + side * strip / strips;
      const double middle = top + side / (2 * strips);
      const double chord = aperture == Aperture::square ? 1 : std::sqrt(1 - middle * middle);
      const double left = std::max(corner.x, -chord);
      const double right = std::min(corner.x + side, chord);
      if (left >= right) continue;
      for_texels_under(top, top + side / strips, image.height, [&](int y, double of_row) {
        for_texels_under(left, right, image.width,
                         [&](int x, double of_column) { sum += glm::dvec4(image.at(x, y), 1) * (of_row * of_column); });
      });
    }
  }
  return sums;
}

Rgb mean_of_image(const Light& light) {
  if (!is_textured(light)) return Rgb(1);
  return aperture_of(light) == Aperture::circle ? derived<mean_within<Aperture::circle>>(light.image)
                                                : derived<mean_within<Aperture::square>>(light.image);
}

}  // namespace lux
