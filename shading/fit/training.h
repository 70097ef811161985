// What the table is fitted to.
#pragma once

#include <vector>

#include "luxprobe/model/gpu_types.h"
#include "luxprobe/model/vectors.h"

namespace lux::fit {

// In each Vec2, x is for a metal and y for a dielectric.
struct Example {
  gpu::LuxLight light;
  Vec2 truth;
  double facing;  // The light on a white matte surface that faces the emitter.
  bool low;       // It hugs the horizon.
  Vec2 weight;    // Of its error's size.
  Vec2 penalty;   // Of its error where that is squared, which bears down on the worst cases.
};

// Examples that share a roughness and a view, and so a place in the table.
struct Group {
  gpu::LuxSurface surface;
  std::vector<Example> examples;
};

std::vector<Group> training_set(std::size_t group_count);

}  // namespace lux::fit
