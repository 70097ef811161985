// Seeded random cases, to fit the highlight to and to test it on.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "luxprobe/reference/random_cases.h"

namespace lux::fit {

// How an emitter stands to the surface, which lies at the origin, faces +z and is seen from the side of +x.
enum class Placement {
  anywhere,   // Up to as large as it is far.
  in_lobe,    // The same, where the lobe is bright.
  small,      // Where the lobe is bright, and under a twentieth of that size.
  huge,       // Up to ten times as large as it is far.
  upright,    // Standing on the surface or hung above it, like a window or a screen.
  low,        // Lying on the surface or sunk into it, and no higher than half its distance.
  enclosing,  // A sphere around the surface.
};

inline constexpr std::array<std::string_view, 7> placement_names{"anywhere", "in lobe", "small",    "huge",
                                                                 "upright",  "low",     "enclosing"};
inline constexpr std::array emitter_types{LightType::rect, LightType::disk, LightType::sphere, LightType::tube};

// Red is a metal and green a dielectric.
inline constexpr Rgb test_f0{1, 0.04, 0};

Surface surface_with(double roughness, double view_degrees);

// The probes place their lights in other ways, so that they do not judge the fit by the cases that it has seen.
class CaseMaker {
 public:
  explicit CaseMaker(std::uint64_t seed) : random_(seed) {}

  // Of luminance 1.
  Light emitter(LightType type, Placement placement, const Surface& surface);

 private:
  Vec3 in_lobe(const Surface& surface);
  Light sized(LightType type, double least, double most);
  Light upright(LightType type);
  Light low(LightType type, const Surface& surface);

  reference::RandomCases random_;
};

}  // namespace lux::fit
