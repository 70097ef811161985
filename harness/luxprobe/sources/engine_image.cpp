#include "luxprobe/sources/engine_image.h"

#include <cmath>
#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>
#include <tuple>

#include "luxprobe/base/error.h"
#include "luxprobe/image/primaries.h"
#include "luxprobe/image/samples.h"

namespace lux::exchange {
namespace {

constexpr double code_error = 0.6;  // What Direct3D and Vulkan allow an sRGB conversion, in codes.
constexpr double largest_half = 65504;

struct Range {
  double least;
  double most;
};

Range stored_range(double value, const ImageLayout& layout, double clip) {
  Range range{value - std::abs(value) * 0x1p-23, value + std::abs(value) * 0x1p-23};
  if (std::isinf(value)) range = {value, value};
  if (is_code(layout.type())) {
    const double code = light_to_code(layout.tags, value);
    const double step = code_error / full_scale(layout.type());
    range = {code_to_light(layout.tags, std::max(code - step, 0.0)),
             code + step >= 1 ? INFINITY : code_to_light(layout.tags, code + step)};
  } else if (layout.type() == SampleType::half) {
    const double step =
        std::max(std::abs(value) * 0x1p-10, 0x1p-24);  // A whole step, since some GPUs round toward zero.
    range = value >= largest_half ? Range{largest_half * (1 - 0x1p-10), INFINITY} : Range{value - step, value + step};
  }
  if (range.most >= clip * (1 - 1e-6)) range.most = INFINITY;
  return range;
}

// From the file's own primaries and unit to nits of Rec. 709.
glm::dmat3 light_per_stored(const ColorTags& tags) {
  const ColorMatrix rows = to_rec709_matrix(tags.primaries());
  glm::dmat3 matrix(1);
  if (!same_primaries(tags.primaries(), rec709)) {
    for (int i = 0; i < 9; ++i)
      matrix[i % 3][i / 3] = rows[static_cast<std::size_t>(i / 3)][static_cast<std::size_t>(i % 3)];
  }
  return matrix * tags.white_luminance.value_or(1);
}

// A box through a matrix. Zeros are passed over, so that an infinity stays in its own channel.
std::pair<Rgb, Rgb> transformed_range(const glm::dmat3& matrix, const Rgb& least, const Rgb& most) {
  std::pair range(Rgb(0), Rgb(0));
  for (int from = 0; from < 3; ++from) {
    for (int to = 0; to < 3; ++to) {
      const double weight = matrix[from][to];
      if (weight == 0) continue;
      range.first[to] += weight * (weight > 0 ? least : most)[from];
      range.second[to] += weight * (weight > 0 ? most : least)[from];
    }
  }
  return range;
}

// An EXR may store more or less than it shows. What it shows but does not store is black.
Rgb shown_at(const RgbImage& light, const ImageLayout& layout, int x, int y) {
  const int column = x + layout.display_window.x - layout.window.x;
  const int row = y + layout.display_window.y - layout.window.y;
  if (column < 0 || column >= light.width || row < 0 || row >= light.height) return Rgb(0);
  const float* pixel = &light.values[3 * pixel_index(column, row, light.width)];
  return {pixel[0], pixel[1], pixel[2]};
}

}  // namespace

Observation observation_of_image(const Image& image, const std::string& file, const Camera& camera,
                                 const std::function<double()>& png_exposure, const Conventions& conventions) {
  if (const PixelBox& shown = image.layout.display_window;
      shown.width != camera.width || shown.height != camera.height) {
    fail("{} has the wrong size: {}x{}, where the scene is {}x{}", file, shown.width, shown.height, camera.width,
         camera.height);
  }
  const double exposure = is_code(image.layout.type()) ? png_exposure() : 1;
  const RgbImage light = to_rec709_light(image);
  const glm::dmat3 to_light = light_per_stored(image.layout.tags);
  const glm::dmat3 to_stored = glm::inverse(to_light);
  const double gain = exposure * conventions.scale;
  const double clip = conventions.clip.value_or(INFINITY) * exposure;

  Observation observation;
  Allowance allowance{.stored_per_nit = gain};
  for (int y = 0; y < camera.height; ++y) {
    for (int x = 0; x < camera.width; ++x) {
      const Rgb value = shown_at(light, image.layout, x, conventions.bottom_up ? camera.height - 1 - y : y);
      const Rgb stored = transformed_range(to_stored, value, value).first;
      Rgb least, most;
      for (int channel = 0; channel < 3; ++channel) {
        const Range range = stored_range(stored[channel], image.layout, clip);
        least[channel] = range.least;
        most[channel] = range.most;
      }
      std::tie(least, most) = transformed_range(to_light, least, most);
      observation.value.push_back(value / gain);
      allowance.least.push_back(least / gain);
      allowance.most.push_back(most / gain);
    }
  }
  observation.allowance = std::move(allowance);
  return observation;
}

}  // namespace lux::exchange
