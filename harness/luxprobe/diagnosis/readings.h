// Pixels, each beside all that is known of it. A reading needs no frame, so those of many probes can be pooled.
#pragma once

#include <compare>
#include <span>
#include <string>
#include <vector>

#include "luxprobe/judge/frame.h"

namespace lux::diagnosis {

// What one code path of a shader computes.
struct Subject {
  std::optional<LightType> type;  // None for several lights at once.
  Model model;
  Lobe lobe;
  Output output;
  Route route;
  bool luminaire = false;  // With an image or a profile.

  auto operator<=>(const Subject&) const = default;
};

// "rect highlights".
std::string describe(const Subject& subject);

// Each may have a cause of its own.
enum class Symptom { not_finite, negative, black, other };

struct Reading {
  std::span<const Light> lights;
  Surface surface;
  Output output;
  Route route;
  Rgb measured;
  Rgb least, most;  // What the measured value may stand for.
  Rgb expected;
  Rgb scale;        // What an error here is a share of.
  double error;     // The largest of the three channels'; infinite for a NaN.
  bool has_truth;   // Otherwise it says only whether the value is finite and not negative.
  bool replayable;  // The truth follows from `lights` and `surface` alone.
  double metallic;  // Of a whole material.

  Subject subject() const;
  Symptom symptom() const;

  // No real-time method gives an emitter's highlight exactly, so there a pattern shows only through some noise.
  bool approximate() const;
  // The error of a right shader stays below this, but for a few `outliers`.
  double noise() const { return approximate() ? 0.1 : 1e-3; }
  double outliers() const { return approximate() ? 0.15 : 0.01; }
  bool wrong() const { return error > noise(); }
  bool lit() const { return expected != Rgb(0); }

  // How far the measured value is from another, in the unit of `error`.
  double distance_to(const Rgb& value) const;
};

using Readings = std::vector<Reading>;

// Of a covered pixel. Where rounding picks the side of an edge, the truth is not `trusted`.
Reading reading_at(const Frame& frame, std::size_t pixel, bool trusted = true);

Readings wrong_ones(const Readings& readings);

// There must be at least one.
double median_of(std::vector<double> values);

}  // namespace lux::diagnosis
