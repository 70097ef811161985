// One light on one surface, as a scene in which an eye can tell what is wrong.
#pragma once

#include "luxprobe/judge/question.h"

namespace lux {

// The surface, spread into a floor, with a ball of the same material standing on it. The middle pixel is the case's own
// point, seen along its own view unless that is too low to show a floor.
Question on_ball_and_floor(std::string name, const Case& shown, Output output);

}  // namespace lux
