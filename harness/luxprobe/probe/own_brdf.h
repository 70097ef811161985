// Self-consistency: the truth is the source's own answers to point lights, summed over each light. What is left to
// judge is whether its falloff, cones and area lights agree with its own BRDF, whichever that is.
#pragma once

#include "luxprobe/judge/source.h"

namespace lux {

// A question's lights as point lights, at a sample of its pixels, and the source's answers to them.
struct OwnBrdf {
  Pixels pixels;
  std::vector<Values> lux;  // For each of those pixels, the weight of each of its points.
  Question points;          // All the points, in that order.
  Observation answers;
};

OwnBrdf ask_for_own_brdf(const Question& question, Source& source, const Laws& laws);

// `standard` is the reference's truth for the same question. Throws Unavailable if the BRDF is black.
Truth truth_by_own_brdf(const Question& question, const OwnBrdf& brdf, const Truth& standard);

}  // namespace lux
