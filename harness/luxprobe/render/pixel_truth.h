// The reference's value for whole pixels of any scene, kept apart by light and lobe.
#pragma once

#include <string>

#include "luxprobe/model/laws.h"
#include "luxprobe/render/pixel_kinds.h"
#include "luxprobe/render/staging.h"

namespace lux {

// Lights whose share of a pixel is known by itself: one light or, among many, all of one type.
struct LightSet {
  std::string name;  // For a sentence: "'Window'" or "the spot lights".
  std::vector<Light> lights;
};

std::vector<LightSet> light_sets_of(const StagedScene& staged);

// In nits.
struct PixelTruth {
  Rgb value{0};
  Rgb error{0};
  std::vector<Lighting> of_sets;  // With `emitted`, these add up to `value`.
  Rgb emitted{0};

  // What no real-time shader has in closed form, each as the amount that its error is a share of.
  Rgb wide_diffuse{0};    // Under lights that have a size, and twice all that lies under sheen.
  Rgb wide_highlight{0};  // Under those lights.
  Rgb highlight_tail{0};  // The level below which a fitted lobe gives up.
};

// One for each `index` of the surfaces, which are below `count`.
std::vector<PixelTruth> truths_of(std::span<const ShownSurface> shown, std::size_t count, const Camera& camera,
                                  std::span<const LightSet> sets, const Laws& laws);

}  // namespace lux
