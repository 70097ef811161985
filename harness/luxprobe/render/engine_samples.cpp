#include "luxprobe/render/engine_samples.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <random>

#include "luxprobe/judge/measures.h"
#include "luxprobe/judge/scales.h"
#include "luxprobe/render/color_at.h"
#include "luxprobe/render/levels.h"
#include "luxprobe/render/sky_samples.h"
#include "luxprobe/sources/engine_image.h"

namespace lux {
namespace {

using exchange::drift_pixels;

// How far another way to sample and filter may move a pixel. It owes nothing to the engine's picture, whose errors
// must not widen their own allowance.
struct Latitude {
  Rgb down{0};
  Rgb up{0};
  Rgb spread{0};
  Rgb slope{0};  // For each pixel of drift.
};

Latitude latitude_at(const EnginePicture& picture, std::size_t pixel) {
  const auto row = static_cast<std::size_t>(picture.survey.width);
  const Rgb core = color_at(picture.core, pixel);
  Rgb least = core;
  Rgb most = core;
  Rgb unresolved(0);
  for (std::size_t i = 0; i < 9; ++i) {
    const std::size_t other = pixel - row - 1 + i / 3 * row + i % 3;
    const Rgb beside = color_at(picture.core, other);
    least = min(least, beside);
    most = max(most, beside);
    unresolved = max(unresolved, abs(color_at(picture.resampled, other) - beside));
  }
  const PixelKind kind = picture.survey.kinds[pixel];
  const Rgb range = most - least;
  if (kind == PixelKind::plain) {
    // Anything from the pixel's centre to its mean, of which 2 x 2 samples show three quarters.
    const Rgb to_mean = 2.0 * (color_at(picture.resampled, pixel) - core);
    return {max(-to_mean, 0.0), max(to_mean, 0.0), range / 4.0, range / 2.0};
  }
  return {core - least + 3.0 * unresolved, most - core + 3.0 * unresolved,
          kind == PixelKind::edge ? range / 2.0 : range / 8.0 + unresolved};
}

// How far the engine's pixel is from the core's, beyond what its file and its place explain.
double suspicion(const EnginePicture& picture, std::size_t pixel, double dark_nits) {
  const Rgb core = color_at(picture.core, pixel);
  const Latitude latitude = latitude_at(picture, pixel);
  const Allowance& allowance = picture.engine.allowance.value();
  const Rgb miss = max(allowance.least[pixel] - latitude.up - core, core - latitude.down - allowance.most[pixel]);
  return largest_channel((miss - drift_pixels * latitude.slope) / (core + dark_nits));
}

int cell_side(const PixelSurvey& survey, int cells) {
  return std::max(static_cast<int>(std::lround(std::sqrt(1.0 * survey.width * survey.height / cells))), 1);
}

void choose_pixels(const EnginePicture& picture, const SampleOptions& options, EngineSamples& samples) {
  const glm::ivec2 size(picture.survey.width, picture.survey.height);
  const int side = cell_side(picture.survey, options.cells);
  samples.cells = (size + side - 1) / side;
  Levels levels;
  for (const float value : picture.core.values) levels.add(value);
  const double dark_nits = least_scale_of_scene(levels.quantile(0.9).value_or(1));

  std::mt19937_64 random(static_cast<std::uint64_t>(options.seed));
  for (std::size_t cell = 0; cell < pixel_index(0, samples.cells.y, samples.cells.x); ++cell) {
    const glm::ivec2 corner =
        side * glm::ivec2(static_cast<int>(cell) % samples.cells.x, static_cast<int>(cell) / samples.cells.x);
    Pixels judged;
    for (int y = corner.y; y < std::min(corner.y + side, size.y); ++y) {
      for (int x = corner.x; x < std::min(corner.x + side, size.x); ++x) {
        if (shows_a_surface(picture.survey.kinds[pixel_index(x, y, size.x)]))
          judged.push_back(pixel_index(x, y, size.x));
      }
    }
    if (!judged.empty()) samples.seeded.push_back({judged[random() % judged.size()], cell});
    const auto add_worst = [&](std::span<const std::size_t> pixels, std::vector<EngineSample>& list) {
      const auto how_far = [&](std::size_t pixel) { return suspicion(picture, pixel, dark_nits); };
      if (!pixels.empty()) list.push_back({std::ranges::max(pixels, {}, how_far), cell});
    };
    const auto busy = std::ranges::partition(
        judged, [&](std::size_t pixel) { return picture.survey.kinds[pixel] == PixelKind::plain; });
    add_worst({judged.begin(), busy.begin()}, samples.suspects);
    add_worst(busy, samples.busy_suspects);
  }
}

bool is_explained(const EngineSample& sample) {
  const Rgb& truth = sample.truth.value;
  return largest_channel(abs(clamp(truth, sample.least, sample.most) - truth) - 1e-4 * truth) <= 0;
}

}  // namespace

Scene with_sharp_textures(Scene scene) {
  std::map<std::shared_ptr<const MaterialMaps>, std::shared_ptr<MaterialMaps>> copies;
  for (Object& object : scene.objects) {
    if (!object.maps) continue;
    std::shared_ptr<MaterialMaps>& copy = copies[object.maps];
    if (!copy) copy = std::make_shared<MaterialMaps>(*object.maps);
    for (TextureMap& map : copy->maps) map.sampler.mip = MipFilter::none;
    object.maps = copy;
  }
  return scene;
}

EngineSamples sample_engine(Gpu& gpu, const Scene& scene, std::span<const LightSet> sets, const EnginePicture& picture,
                            const SampleOptions& options) {
  EngineSamples samples;
  choose_pixels(picture, options, samples);
  if (options.shows_environment) samples.sky = sample_sky(scene, picture, cell_side(picture.survey, options.cells));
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
      const Latitude latitude = latitude_at(picture, pixels[i]);
      list[i].spread = latitude.spread;
      if (&list == &samples.seeded) continue;  // A mean is allowed only its spread.
      list[i].least -= latitude.up;
      list[i].most += latitude.down;
    }
    return shown;
  };
  observe(samples.seeded);
  observe(samples.busy_suspects);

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
    const Latitude latitude = latitude_at(picture, sample.pixel);
    sample.least = min(sample.least, picture.engine.allowance->least[sample.pixel] - latitude.up - change);
    sample.most = max(sample.most, picture.engine.allowance->most[sample.pixel] + latitude.down - change);
  }
  return samples;
}

}  // namespace lux
