// What is compared at the samples of a render, and to what limit.
#pragma once

#include <string_view>
#include <vector>

#include "luxprobe/budget/budgets.h"
#include "luxprobe/judge/check.h"
#include "luxprobe/render/sample_grid.h"
#include "luxprobe/sources/gpu_source.h"

namespace lux {

// A frame with one pixel for each cell of the grid.
struct Comparison {
  std::string_view aspect;  // The last word of the check's name.
  std::shared_ptr<const Frame> frame;
  Tolerance tolerance;
  Metric metric = metric::worst;

  double share_of_limit() const;  // Infinite for a NaN.
};

// Sheen and anisotropy have methods of their own, so they are judged apart from the rest.
enum class Materials { analytic, sheen_and_anisotropy };

// The values that went into the image, with every light and each material's colours and layers. Nothing, if no sample
// has such a material.
std::vector<Comparison> compare_image(const Scene& scene, const SampleGrid& samples, Materials materials,
                                      const Laws& laws);

// The share of each sample's light that went into the image, for its coverage and the surfaces in front of it. Nothing,
// if all are opaque and in plain view.
std::vector<Comparison> compare_shares(const Camera& camera, const SampleGrid& samples);

// The same surfaces under one light, so that a fault in a dim lamp cannot hide behind a bright one. The diffuse light
// comes first.
std::vector<Comparison> compare_light(GpuSource& source, const Camera& camera, const SampleGrid& samples,
                                      const Light& light, const Budgets& budgets);

}  // namespace lux
