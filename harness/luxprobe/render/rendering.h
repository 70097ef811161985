// Renders a scene a block at a time, so that beyond the image itself, memory does not grow with its size.
#pragma once

#include <optional>
#include <vector>

#include "luxprobe/image/rgb_image.h"
#include "luxprobe/model/fog.h"
#include "luxprobe/model/laws.h"
#include "luxprobe/render/lit_samples.h"
#include "luxprobe/render/reach.h"
#include "luxprobe/render/sample_grid.h"
#include "luxprobe/vulkan/gpu.h"

namespace lux {

inline constexpr int max_supersampling = 6;

struct RenderOptions {
  int supersampling = 1;  // Each pixel is the mean of this many samples across, and as many down.
  bool illuminance = false;
  bool shows_environment = true;  // Behind the scene.
  std::optional<Fog> fog;         // Needs a camera in perspective.
  double shader_scale = 1;        // The shader's values are nits times this.
  // Leaves out of each block the lights that cannot reach it. Not for a user's shader, whose leaks must show.
  bool cull_lights = false;
  std::optional<std::vector<Light>> dropped;  // Lights that are not in the scene, whose light is wanted apart.
  SampleGrid* samples = nullptr;              // To be filled.
  std::optional<Laws> by_reference;           // The reference shades, under these laws, and the device only rasterises.
};

struct Rendering {
  RgbImage nits;
  RgbImage dropped_nits;      // If asked for.
  std::vector<float> lux;     // If asked for. Negative where the pixel's middle shows nothing that takes light.
  std::vector<bool> covered;  // Whether a pixel shows anything.
  std::vector<Reach> reach;   // For each of the scene's lights.
  double exposure = 1;        // One that makes the lit surfaces legible, with the dropped lights or without.
  Rgb doubt_nits{0};          // The reference's estimate of its error, summed over the pixels.
  // If samples were asked for: of each of the scene's lights, and then of each dropped one.
  std::vector<LitSamples> lit_samples;
};

Rendering render(Gpu& gpu, const Scene& scene, const RenderOptions& options = {});

}  // namespace lux
