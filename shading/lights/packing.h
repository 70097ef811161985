// From the host's doubles to the core's structs.
#pragma once

#include "luxprobe/lights/fog.h"
#include "luxprobe/lights/gpu_types.h"
#include "luxprobe/lights/light.h"
#include "luxprobe/lights/material.h"
#include "luxprobe/lights/surface.h"

namespace lux {

// Normalises directions, and resolves lumens and the automatic range. All throw std::invalid_argument, naming the
// property, for a value that makes no sense.
gpu::LuxLight pack(const Light& light);
gpu::LuxSurface pack(const Surface& surface);
gpu::LuxMaterial pack(const Material& material);
gpu::LuxFog pack(const Fog& fog);

}  // namespace lux
