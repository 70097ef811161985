#include "luxprobe/sources/engine_image.h"

#include <cmath>

#include "luxprobe/base/error.h"
#include "luxprobe/image/samples.h"
#include "luxprobe/judge/measures.h"
#include "luxprobe/judge/tolerance.h"
#include "luxprobe/judge/truth.h"
#include "luxprobe/sources/image_faults.h"
#include "luxprobe/sources/scene_files.h"

namespace lux::exchange {
namespace {

constexpr double drift_pixels = 1.0 / 16;  // Vulkan, OpenGL and WebGL may all snap vertices this coarsely.
constexpr double code_error = 0.6;         // What Direct3D and Vulkan allow an sRGB conversion, in codes.
constexpr double largest_half = 65504;

struct Range {
  double least;
  double most;
};

Range stored_range(double value, const ImageLayout& layout, double clip) {
  Range range{value, value};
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

Values values_of(const Image& image, bool bottom_up) {
  const RgbImage linear = to_linear_rgb(image);
  Values values;
  for (int y = 0; y < linear.height; ++y) {
    const float* pixel =
        &linear.values[3 * static_cast<std::size_t>((bottom_up ? linear.height - 1 - y : y) * linear.width)];
    for (int x = 0; x < linear.width; ++x, pixel += 3) values.emplace_back(pixel[0], pixel[1], pixel[2]);
  }
  return values;
}

// How much the truth changes within the drift of a sample.
Rgb drift_at(const Frame& frame, const Values& values, std::size_t pixel) {
  const auto step = [&](int x, int y) { return glm::abs(values[frame.pixel_beside(pixel, x, y)] - values[pixel]); };
  const Rgb drift = drift_pixels * (glm::max(step(-1, 0), step(1, 0)) + glm::max(step(0, -1), step(0, 1)));
  return std::isfinite(drift.r + drift.g + drift.b) ? drift : Rgb(0);
}

Values standard_reference_like(const Frame& frame) {
  Frame standard = frame;
  standard.chosen.reset();
  compute_reference(standard, 1);
  Rgb own(0);
  Rgb ours(1e-300);
  for (const std::size_t pixel : frame.judged()) {
    own += frame.reference[pixel];
    ours += standard.reference[pixel];
  }
  for (Rgb& value : standard.reference) value *= own / ours;
  return standard.reference;
}

}  // namespace

void take_engine_image(Frame& frame, const Image& image, double exposure, const Conventions& conventions) {
  const double gain = exposure * conventions.scale;
  const Values stored = values_of(image, conventions.bottom_up);
  const std::vector<bool> counts = pixels_that_count(frame);
  const double clip = conventions.clip.value_or(INFINITY) * exposure;
  frame.as_given = stored;
  for (Rgb& value : frame.as_given) value /= gain;
  if (!frame.chosen) frame.note = explain_image(frame, stored, counts, gain);

  // A reference of chosen pixels has no slope to read. The standard one's, in the engine's own brightness, serves.
  const Values smooth = frame.chosen ? standard_reference_like(frame) : Values();
  const double dim = peak(frame.reference) / 100;
  int lit = 0;
  int telling = 0;  // Lit, and stored finely enough that a wrong value would show.
  for (const std::size_t pixel : frame.covered()) {
    frame.rendered[pixel] = frame.reference[pixel];
    if (!counts[pixel]) continue;
    const Rgb drift = drift_at(frame, frame.chosen ? smooth : frame.reference, pixel);
    for (int channel = 0; channel < 3; ++channel) {
      const double truth = frame.reference[pixel][channel];
      const Range range = stored_range(stored[pixel][channel], image.layout, clip);
      const double least = range.least / gain - drift[channel];
      const double most = range.most / gain + drift[channel];
      const double nearest = truth < least ? least : truth > most ? most : truth;
      // A value that is wrong even so is left as it came, for the diagnosis to see. A NaN takes this way too.
      const bool is_excused =
          least <= most && std::abs(nearest - truth) <= tolerance::exact_diffuse.relative * frame.scale[pixel][channel];
      frame.rendered[pixel][channel] = is_excused ? nearest : frame.as_given[pixel][channel];
      if (truth <= dim) continue;
      ++lit;
      const bool refutes = !(truth >= least && truth <= most);
      telling += refutes || range.most - range.least < truth * gain / 4 ? 1 : 0;
    }
  }
  if (telling * 4 < lit)
    fail("{} is too clipped or too dark to judge; follow its png_exposure, or write float EXR", frame.name);
}

}  // namespace lux::exchange
