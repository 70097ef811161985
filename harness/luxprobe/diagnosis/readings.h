// Judged pixels, each beside all that is known of it.
#pragma once

#include <compare>
#include <span>
#include <vector>

#include "luxprobe/judge/frame.h"

namespace lux::diagnosis {

// What one code path of a shader computes.
struct Subject {
  LightType type;
  Model model;
  Lobe lobe;
  Output output;
  bool many_lights;

  auto operator<=>(const Subject&) const = default;
};

struct Reading {
  const Frame* frame;
  std::size_t pixel;
  Rgb scale;     // What an error here is a share of.
  double error;  // The largest of the three channels'; infinite for a NaN.

  const Rgb& measured() const { return frame->rendered[pixel]; }
  const Rgb& expected() const { return frame->reference[pixel]; }
  const Surface& surface() const { return frame->surfaces[pixel]; }
  std::span<const Light> lights() const { return frame->lights_at(pixel); }
  Subject subject() const;

  // No real-time method gives an emitter's highlight exactly, so there a pattern shows only through some noise.
  bool approximate() const;
  // The error of a right shader stays below this, but for a few `outliers`.
  double noise() const { return approximate() ? 0.1 : 1e-3; }
  double outliers() const { return approximate() ? 0.15 : 0.01; }
  bool wrong() const { return error > noise(); }
  bool lit() const { return expected() != Rgb(0); }

  // How far the measured value is from another, in the unit of `error`.
  double distance_to(const Rgb& value) const;
};

using Readings = std::vector<Reading>;

// None if the frame does not say which lights shone where.
Readings readings_of(const Frame& frame);

Readings wrong_ones(const Readings& readings);

}  // namespace lux::diagnosis
