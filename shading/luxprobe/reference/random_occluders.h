// Seeded occluders for a random case, for the reference's own tests and for probes and benchmarks of the core.
#pragma once

#include <array>
#include <string_view>

#include "luxprobe/model/occluders.h"
#include "luxprobe/reference/random_cases.h"

namespace lux::reference {

enum class Clutter {
  edge,      // One quad, whose edge crosses the light.
  slats,     // Three to twelve.
  leaves,    // Up to sixty small triangles.
  contact,   // A quad within millimetres of the surface, and a floor that the surface lies on.
  piercing,  // Two large triangles that pass through the light.
  ball,      // Of 2,300 triangles.
};

inline constexpr std::array<std::string_view, 6> clutter_names{"edge",    "slats",    "leaves",
                                                               "contact", "piercing", "ball"};

// A case of RandomCases::next with such occluders. A directional light gets a width, of 0.5 to 30 degrees.
Case cluttered_case(RandomCases& random, LightType type, Clutter clutter);

}  // namespace lux::reference
