// The last stage of judging: an observation is held to the truth, by a metric, within a tolerance.
#pragma once

#include "luxprobe/judge/frame.h"
#include "luxprobe/judge/measures.h"
#include "luxprobe/judge/tolerance.h"

namespace lux {

// A frame's error as one number, which is 0 for the truth itself.
struct Metric {
  std::string_view unit;
  FrameError (*measure)(const Truth&, const Values&);

  // Below 1 where the scale is above the truth at every pixel.
  double if_black(const Truth& truth) const { return measure(truth, Values(truth.value.size(), Rgb(0))).value; }
};

namespace metric {

inline constexpr Metric worst{"worst relative error", worst_error};
inline constexpr Metric summed{"summed relative error", summed_error};

}  // namespace metric

// Its status is by the tolerance alone; a user's budget may yet replace the limit. A noisy frame is held to its bias
// instead; see noise.h.
CheckResult check_match(std::string name, const Frame& frame, const Metric& metric, const Tolerance& tolerance);

// Names the pixel in the check and, if one light shines on it, the case that replays it.
void note_worst_pixel(CheckResult& check, const Frame& frame, std::size_t pixel);

}  // namespace lux
