// The pixels of another engine's picture that are held to the reference.
#pragma once

#include "luxprobe/image/rgb_image.h"
#include "luxprobe/judge/observation.h"
#include "luxprobe/render/pixel_truth.h"

namespace lux {

struct EngineSample {
  std::size_t pixel = 0;
  std::size_t cell = 0;
  PixelTruth truth;
  Rgb observed{0};
  Rgb least{0};  // It stands for any true value in this range, by the file's rounding and by where it was sampled.
  Rgb most{0};
  Rgb spread{0};  // Of a seeded sample: how much two right renderers typically differ here.
};

// The picture is cut into square cells, and each gives at most one sample to each list.
struct EngineSamples {
  glm::ivec2 cells{0, 0};
  std::vector<EngineSample> seeded;  // Fair, for averages.
  // The pixel that is furthest from the core's, so that no speck slips by: of the plain ones, and of the others.
  std::vector<EngineSample> suspects;
  std::vector<EngineSample> busy_suspects;
  std::vector<EngineSample> sky;  // The same of the background, if it shows an environment.
};

// The core's pictures say where to look and how much a pixel depends on its sampling, and never what is right.
// Their background is no shading, but the environment's map as the host reads it.
struct EnginePicture {
  const Observation& engine;  // With an allowance.
  const RgbImage& core;
  const RgbImage& resampled;  // Of `with_sharp_textures`, at 2 x 2 samples a pixel.
  const PixelSurvey& survey;
};

// With no mipmaps.
Scene with_sharp_textures(Scene scene);

struct SampleOptions {
  int cells = 0;  // About how many.
  int seed = 1;
  Laws laws;
  bool shows_environment = true;
};

EngineSamples sample_engine(Gpu& gpu, const Scene& scene, std::span<const LightSet> sets, const EnginePicture& picture,
                            const SampleOptions& options);

}  // namespace lux
