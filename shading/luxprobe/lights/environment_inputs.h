// What engines usually light with, for a user's shader to read through luxprobe/environment/inputs.glsl.
#pragma once

#include <array>
#include <vector>

#include "luxprobe/lights/environment.h"

namespace lux {

// Through the centre of a texel of a cube whose six faces lie below each other, in Vulkan's order.
Vec3 cube_direction(int x, int y, int side);

// The first half of a split sum (Karis 2013). Level i is for a roughness of i / 4 and is 128 >> i texels wide.
std::vector<SkyTexture> prefiltered_cube(const LightImage& image);

// The second half: the scale and the bias of f0 in red and green, by n.v along the rows and roughness down them.
SkyTexture albedo_table();

// The image's coefficients in the real spherical harmonics 1; y, z, x; xy, yz, 3z^2 - 1, xz, x^2 - y^2, each
// normalised.
std::array<glm::vec4, 9> sky_harmonics(const LightImage& image);

}  // namespace lux
