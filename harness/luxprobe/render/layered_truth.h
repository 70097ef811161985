// What a render should hold where a shader with conventions of its own lights the layers.
#pragma once

#include "luxprobe/model/material.h"
#include "luxprobe/reference/reference.h"

namespace lux {

// As reference::evaluate of whole materials, but split into layers and weighed as a render does it. The laws are of
// `lux_shade`, which has no say in those weights.
std::vector<reference::Estimate> layered_truth(std::span<const Light> lights, std::span<const Surface> surfaces,
                                               std::span<const Material> materials, const reference::Request& request);

}  // namespace lux
