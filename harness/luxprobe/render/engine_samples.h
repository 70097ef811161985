// The pixels of another engine's picture that are held to the reference.
#pragma once

#include <optional>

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
};

// The picture is cut into square cells, and each gives at most one sample to each list.
struct EngineSamples {
  glm::ivec2 cells{0, 0};
  std::vector<EngineSample> seeded;    // Fair, for averages.
  std::vector<EngineSample> suspects;  // The plain pixel that is furthest from the core's, so that no speck slips by.
};

struct EnginePicture {
  const Observation& engine;  // With an allowance.
  const RgbImage& core;       // Only ever a guide to where to look.
  const PixelSurvey& survey;
};

struct SampleOptions {
  int cells = 0;  // About how many.
  int seed = 1;
  Laws laws;
};

EngineSamples sample_engine(Gpu& gpu, const Scene& scene, std::span<const LightSet> sets, const EnginePicture& picture,
                            const SampleOptions& options);

}  // namespace lux
