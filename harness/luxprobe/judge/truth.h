// What a question's answer should be. It is worked out from the question alone, and never sees what a source gave.
#pragma once

#include "luxprobe/judge/question.h"
#include "luxprobe/reference/reference.h"

namespace lux {

// Each of the Values has an entry for every pixel, which is black where the truth was not computed.
struct Truth {
  enum class Origin {
    lights,    // The reference, for the question's lights and surfaces. `luxprobe eval` can replay such a pixel.
    own_brdf,  // The source's own answers to point lights, summed over each light.
    other,     // The reference, for more than a surface says: whole materials, or fog.
  };

  Values value;
  Values error;           // The integrator's estimate, absolute.
  Values scale;           // What an error is a share of; see scales.h.
  Values rounding_floor;  // The least scale for a difference between two drivers; empty where `scale` will do.
  Pixels judged;
  int stride = 1;  // Costly integrals are taken at one pixel of each block of this many a side.

  Origin origin = Origin::lights;
  Laws laws{};
  bool follows_conventions = false;  // A user's conventions changed it, so closed forms of the core's do not hold.

  // Of Origin::own_brdf, which is known at too few pixels to have a slope: how much brighter that BRDF is than the
  // reference's, and the reference's values at that brightness.
  double brdf_gain = 1;
  Values guide;

  // For slopes and exposures, and never for a verdict.
  const Values& smooth() const { return guide.empty() ? value : guide; }
};

// Black, with no pixel judged.
Truth unknown_truth(const Question& question);

// The truth at `pixels`, which are all judged.
Truth truth_of(const Question& question, Pixels pixels, const Laws& laws = core_laws);

// The same on a grid, and the finest grid that takes no more than a few hundredths of a second.
Truth truth_on_grid(const Question& question, int stride, const Laws& laws = core_laws);
int affordable_stride(const Question& question);

// The two halves of `truth_of`, for a caller that wants both lobes from one integration. There is an estimate for each
// of `pixels`.
std::vector<reference::Estimate> estimates_for(const Question& question, std::span<const Light> lights,
                                               const Pixels& pixels, const reference::Request& request);
Truth truth_from(const Question& question, Pixels pixels, std::span<const reference::Estimate> estimates,
                 const Laws& laws);

// Brings the brightest true value just below 1.
double exposure_for(const Truth& truth);

}  // namespace lux
