// Each of these throws std::invalid_argument, naming the property as files spell it, for a value that makes no sense.
// Fields that the light's type or the surface's lobe does not have are not looked at.
#pragma once

#include "luxprobe/model/fog.h"
#include "luxprobe/model/light.h"
#include "luxprobe/model/material.h"
#include "luxprobe/model/occluders.h"
#include "luxprobe/model/surface.h"

namespace lux {

// Generous limits, within which the core's floats cannot overflow.
inline constexpr double max_metres = 1e9;
inline constexpr double max_intensity = 1e15;

void validate(const Light& light);
void validate(const Occluders& occluders);  // Which that of a light leaves out, since they can be millions.
void validate(const Surface& surface);
void validate(const Material& material);
void validate(const Fog& fog);

}  // namespace lux
