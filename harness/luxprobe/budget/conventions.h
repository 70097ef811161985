// What a user's declarations mean for one frame.
#pragma once

#include <optional>
#include <string>

#include "luxprobe/budget/budgets.h"
#include "luxprobe/judge/source.h"

namespace lux {

// Why no user's shader or engine is asked for this frame, and why this user's is not; if they are not.
std::optional<std::string> why_core_only(const Frame& frame);
std::optional<std::string> why_unsupported(const Frame& frame, const Support& support);

// Gives a light the declared falloff and cone; or a frame's lights, whose reference is then recomputed.
void adopt_laws(Light& light, const Conventions& conventions);
void adopt_laws(Frame& frame, const Conventions& conventions);

// Replaces the frame's reference with the source's own answers to point lights, summed over each light. What is left
// to judge is whether its falloff, cones and area lights agree with its own BRDF, whichever that is.
void adopt_own_brdf(Frame& frame, Source& source);

}  // namespace lux
