// What the table is fitted to.
#pragma once

#include <vector>

#include "luxprobe/lights/gpu_types.h"
#include "luxprobe/lights/vectors.h"

namespace lux::fit {

// In each Vec2, x is for a metal and y for a dielectric.
struct Example {
  gpu::LuxLight light;
  Vec2 truth;
  Vec2 weight;   // What multiplies its error.
  bool squared;  // Its error counts by its square, which bears down on the worst. Any other counts by its size.
};

// Examples that share a roughness and a view, and so a place in the table.
struct Group {
  gpu::LuxSurface surface;
  std::vector<Example> examples;
};

std::vector<Group> training_set(std::size_t group_count);

}  // namespace lux::fit
