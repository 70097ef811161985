// Whole materials, built up lobe by lobe as the glTF specification and its extensions describe them.
#pragma once

#include "luxprobe/model/material.h"
#include "luxprobe/reference/reference.h"

namespace lux::reference {

// The sum of all lights on one surface, with the material's colours applied and without its emission. Of the surface,
// only the position, normal, view and tangent are read. `facing` is that of a white Lambertian surface.
Estimate evaluate(std::span<const Light> lights, const Surface& surface, const Material& material,
                  const Request& request = {});

// The same for one material a surface, on every core.
std::vector<Estimate> evaluate(std::span<const Light> lights, std::span<const Surface> surfaces,
                               std::span<const Material> materials, const Request& request = {});

// What a thin, smooth sheet of the material lets straight through, if all of its dielectric transmits.
Rgb transmitted(Surface surface, const Material& material);

// The nits that the material shows in the dark.
Rgb emitted(const Surface& surface, const Material& material);

}  // namespace lux::reference
