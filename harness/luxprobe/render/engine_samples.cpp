#include "luxprobe/render/engine_samples.h"

#include <algorithm>
#include <cmath>
#include <random>

#include "luxprobe/judge/measures.h"
#include "luxprobe/render/levels.h"
#include "luxprobe/sources/engine_image.h"

namespace lux {
namespace {

using exchange::drift_pixels;

// How far the engine's pixel is from the core's, beyond what its file and its place explain.
double suspicion(const EnginePicture& picture, std::size_t pixel, double dark_nits) {
  const auto core_at = [&](std::size_t at) {
    return Rgb(picture.core.values[3 * at], picture.core.values[3 * at + 1], picture.core.values[3 * at + 2]);
  };
  const auto row = static_cast<std::size_t>(picture.survey.width);
  const Rgb core = core_at(pixel);
  const Rgb slope = abs(core_at(pixel + 1) - core_at(pixel - 1)) + abs(core_at(pixel + row) - core_at(pixel - row));
  const Allowance& allowance = picture.engine.allowance.value();
  const Rgb miss = max(allowance.least[pixel] - core, core - allowance.most[pixel]);
  return largest_channel((miss - drift_pixels * slope / 2.0) / (core + dark_nits));
}

void choose_pixels(const EnginePicture& picture, const SampleOptions& options, EngineSamples& samples) {
  const glm::ivec2 size(picture.survey.width, picture.survey.height);
  const int side = std::max(static_cast<int>(std::lround(std::sqrt(1.0 * size.x * size.y / options.cells))), 1);
  samples.cells = (size + side - 1) / side;
  Levels levels;
  for (const float value : picture.core.values) levels.add(value);
  const double dark_nits = levels.quantile(0.9).value_or(1) / 20;

  std::mt19937_64 random(static_cast<std::uint64_t>(options.seed));
  for (std::size_t cell = 0; cell < pixel_index(0, samples.cells.y, samples.cells.x); ++cell) {
    const glm::ivec2 corner =
        side * glm::ivec2(static_cast<int>(cell) % samples.cells.x, static_cast<int>(cell) / samples.cells.x);
    Pixels judged;
    for (int y = corner.y; y < std::min(corner.y + side, size.y); ++y) {
      for (int x = corner.x; x < std::min(corner.x + side, size.x); ++x) {
        if (picture.survey.kinds[pixel_index(x, y, size.x)] != PixelKind::unjudged)
          judged.push_back(pixel_index(x, y, size.x));
      }
    }
    if (!judged.empty()) samples.seeded.push_back({judged[random() % judged.size()], cell});
    std::erase_if(judged, [&](std::size_t pixel) { return picture.survey.kinds[pixel] != PixelKind::plain; });
    if (judged.empty()) continue;
    const auto how_far = [&](std::size_t pixel) { return suspicion(picture, pixel, dark_nits); };
    samples.suspects.push_back({std::ranges::max(judged, {}, how_far), cell});
  }
}

bool is_explained(const EngineSample& sample) {
  const Rgb& truth = sample.truth.value;
  return largest_channel(abs(clamp(truth, sample.least, sample.most) - truth) - 1e-4 * truth) <= 0;
}

}  // namespace

EngineSamples sample_engine(Gpu& gpu, const Scene& scene, std::span<const LightSet> sets, const EnginePicture& picture,
                            const SampleOptions& options) {
  EngineSamples samples;
  choose_pixels(picture, options, samples);
  const auto observe = [&](std::vector<EngineSample>& list) {
    Pixels pixels;
    for (const EngineSample& sample : list) pixels.push_back(sample.pixel);
    std::vector<ShownSurface> shown = surfaces_shown_at(gpu, scene, pixels);
    std::vector<PixelTruth> truths = truths_of(shown, list.size(), scene.camera, sets, options.laws);
    for (std::size_t i = 0; i < list.size(); ++i) {
      list[i].truth = std::move(truths[i]);
      list[i].observed = picture.engine.value[pixels[i]];
      list[i].least = picture.engine.allowance->least[pixels[i]];
      list[i].most = picture.engine.allowance->most[pixels[i]];
    }
    return shown;
  };
  observe(samples.seeded);

  // The truth is taken again where else the sample may have lain, and not from a slope, since a shadow's edge has none.
  std::vector<ShownSurface> moved;
  std::vector<EngineSample*> owners;
  for (const ShownSurface& surface : observe(samples.suspects)) {
    EngineSample& sample = samples.suspects[surface.index];
    if (is_explained(sample)) continue;
    for (const VisiblePoint& point : picture.survey.points_around(sample.pixel, drift_pixels)) {
      moved.push_back({moved.size(), {point, surface.seen.material}});
      owners.push_back(&sample);
    }
  }
  const std::vector<PixelTruth> around = truths_of(moved, moved.size(), scene.camera, sets, options.laws);
  for (std::size_t i = 0; i < around.size(); ++i) {
    EngineSample& sample = *owners[i];
    const Rgb change = around[i].value - sample.truth.value;
    sample.least = min(sample.least, picture.engine.allowance->least[sample.pixel] - change);
    sample.most = max(sample.most, picture.engine.allowance->most[sample.pixel] - change);
  }
  return samples;
}

}  // namespace lux
