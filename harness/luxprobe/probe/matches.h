// Checks that hold a frame's judged pixels to its reference.
#pragma once

#include <set>

#include "luxprobe/judge/frame.h"
#include "luxprobe/judge/tolerance.h"

namespace lux {

// Each pixel, and the pixels in sum.
CheckResult worst_match(std::string name, const Frame& frame, const Tolerance& tolerance);
CheckResult summed_match(std::string name, const Frame& frame, const Tolerance& tolerance);

// A user's conventions void a probe's closed forms, and a sample of pixels cannot feed its measurements.
bool allows_only_matches(const Frame* frame);

// Stands in for a measurement on such frames: the worst of their matches. None if no frame has one truth to match.
std::optional<CheckResult> stand_in(const std::string& name, std::span<const Frame* const> frames,
                                    const std::set<const Frame*>& on_knife_edges);

}  // namespace lux
