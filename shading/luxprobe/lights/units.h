// Photometry. A light's `intensity` and `lumens` are those of the white light, and `color` filters it; the getters here
// give what a meter reads, colour included.
#pragma once

#include <optional>

#include "luxprobe/model/light.h"

namespace lux {

// Y of linear Rec. 709.
double luminance(const Rgb& color);
// Black counts as white.
Rgb with_luminance(const Rgb& color, double wanted);

constexpr double point_candela_from_lumens(double lumens) { return lumens / (4 * pi); }
// On the axis, whatever the cone: narrowing a spot masks its light, and does not focus it.
constexpr double spot_candela_from_lumens(double lumens) { return lumens / pi; }
constexpr double nits_from_lumens(double lumens, double emitting_area) { return lumens / (pi * emitting_area); }

// What `intensity` multiplies: a profile's peak candela, an image's mean luminance, or else 1.
double luminaire_gain(const Light& light);

// Of the white light, with `lumens` resolved. An emitter with lumens and no area gets a huge but finite value.
double white_intensity(const Light& light);
// Of a placed white light, toward where it is brightest. Finite at zero size.
double white_peak_candela(const Light& light);
// Of a placed light: its lumens for each candela of that peak.
double lumens_per_peak_candela(const Light& light);

// Each getter and setter throws std::invalid_argument for a light that has no such unit. A setter keeps the tint and
// scales it to luminance 1, so that the meter reads the value given.
double illuminance_lux(const Light& light);  // Directional.
void set_illuminance_lux(Light& light, double lux);
double intensity_candela(const Light& light);  // Point and spot; a profile's peak.
void set_intensity_candela(Light& light, double candela);
double luminance_nits(const Light& light);  // Ambient, environments and emitters; the mean over an emitter's image.
void set_luminance_nits(Light& light, double nits);
double power_lumens(const Light& light);  // Any placed light, unless its model is wrap.
void set_power_lumens(Light& light, double lumens);

// The distance at which a point of so many candela gives `cutoff_lux`.
double automatic_range(double candela, double cutoff_lux);
// The range that is given, or else the automatic one of a windowed point or spot, or else none.
std::optional<double> effective_range(const Light& light);

// These two run the core's own code, in floats.
// The factor on a point's or spot's intensity at a distance, under its model and falloff. An emitter dims by its own
// geometry, so this is only its range window, at a distance from its nearest point.
double falloff_factor(const Light& light, double distance);
// The factor on a spot's intensity at an angle to its axis.
double cone_factor(const Light& light, double angle_degrees);

}  // namespace lux
