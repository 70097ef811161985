// The laws of lights that have no size.
#pragma once

#include "luxprobe/model/laws.h"

namespace lux::reference {

// Light from one direction.
struct Beam {
  Vec3 direction{0, 0, 1};  // Unit; toward the light.
  double distance = 0;      // Zero for a directional light.
  double lux = 0;           // At normal incidence, before the colour.
};

// Of a white point or spot light, toward where it is brightest.
double candela_of(const Light& light);

// Of a directional, point or spot light.
Beam beam_at(const Light& light, const Vec3& point, const Laws& laws = core_laws);

// Of a spot light, toward which `direction` points; 1 for any other light.
double cone_factor(const Light& light, const Vec3& direction, const Laws& laws = core_laws);

// The cosines at which a spot's light begins and at which it is full.
Vec2 cone_edges(const Light& light, const Laws& laws = core_laws);

// The range that is given, or else the automatic one of a windowed point or spot.
std::optional<double> range_of(const Light& light, const Laws& laws = core_laws);

// The share of the light that its range leaves at a distance; 1 if there is no range.
double window(RangeWindow shape, const std::optional<double>& range, double distance);

// Nearer than this, a light has no direction and gives nothing.
inline constexpr double coincident_metres = 1e-18;

}  // namespace lux::reference
