// Seeded cases in which no parameter depends on another, so that every corner of the domain holds some. Many are
// ill-conditioned in floats: judge them with the floors of judge/scales.h that allow for that.
#pragma once

#include "luxprobe/reference/random_cases.h"

namespace lux {

enum class EmitterSizes {
  any,        // From 1e-5 to 100 times the distance; some enclose the surface.
  point_like  // Below a float's resolution of a direction, where a highlight has no fitted error.
};

// So many of one type leave no corner of corners.h without a lit case.
inline constexpr std::size_t cases_to_fill_every_corner = 4096;

// docs/blind-spots.md lists the parameters and their ranges.
std::vector<Case> independent_cases(reference::RandomCases& random, LightType type, std::size_t count,
                                    EmitterSizes sizes = EmitterSizes::any);

// The same, placed as scenes are built: half with the light exactly along the axes, as a downlight or a ceiling panel
// is, and half from 100 m to 30 km from the origin, however near the light.
std::vector<Case> modelled_cases(reference::RandomCases& random, LightType type, std::size_t count, EmitterSizes sizes);

}  // namespace lux
