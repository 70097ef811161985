// What the benchmarks have in common.
#pragma once

#include <algorithm>
#include <array>
#include <limits>

#include "luxprobe/vulkan/gpu.h"

namespace lux {

inline constexpr std::array measured_shapes{LightType::rect, LightType::disk, LightType::sphere, LightType::tube};

// By the device's own clock. The least is the round that other work disturbed least.
inline double least_device_seconds(Gpu& gpu, const ShadeJob& job, int rounds) {
  double least = std::numeric_limits<double>::infinity();
  for (int round = 0; round < rounds; ++round) least = std::min(least, gpu.shade(job).device_seconds);
  return least;
}

}  // namespace lux
