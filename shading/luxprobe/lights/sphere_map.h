// Equirectangular maps as functions on the sphere: bilinear between the centres of their texels, wrapped sideways and
// clamped at the poles. Directions are in the sky's frame, which luxprobe/environment/layout.glsl describes.
#pragma once

#include "luxprobe/lights/environment.h"

namespace lux {

Vec3 texel_direction(const SkyTexture& map, int column, int row);

// The solid angle that a texel of this row stands for.
double texel_solid_angle(const SkyTexture& map, int row);

// From 0 to 1 each way, with 0 at the top left. The direction may have any length.
Vec2 equirectangular_place(const Vec3& direction);

glm::vec4 bilinear_sample(const LightImage& image, const Vec2& place);
glm::vec4 bilinear_sample(const SkyTexture& map, const Vec2& place);

// A map of so many rows and twice as many columns, with the same energy. Each texel is a mean under a tent.
SkyTexture resampled(const LightImage& image, int rows);
SkyTexture resampled(const SkyTexture& map, int rows);

// Each texel becomes a mean of the whole map, weighted by the clamped cosine of the angle from it to this power.
SkyTexture blurred(const SkyTexture& map, double exponent);

}  // namespace lux
