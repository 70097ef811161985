// Seeded cases in which everything varies at once, within what floats can place.
#pragma once

#include "luxprobe/reference/random_cases.h"

namespace lux {

// What an emitter may have that many engines do not support: no width, a range, or a second side.
enum class Extras { without, with };

// 512 cases, each of a white light 1 m from the origin. Floats could place neither a sharp highlight at a grazing view,
// nor a small light within 0.003 rad of the horizon, so there are none.
std::vector<Case> plain_cases(reference::RandomCases& random, LightType type, const reference::Interval& half_size,
                              Extras extras);

// The same geometry at another scale and place, with another colour, brightness, range, material and back.
std::vector<Case> dressed(reference::RandomCases& random, std::vector<Case> cases, Extras extras);

// As a shader gets it.
Vec3 as_floats(Vec3 position);

}  // namespace lux
