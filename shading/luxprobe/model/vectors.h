// The few parts of GLM that most code needs. The host works in doubles, and rounds once, when it packs for the GPU.
#pragma once

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <numbers>

namespace lux {

using Vec2 = glm::dvec2;
using Vec3 = glm::dvec3;
using Rgb = glm::dvec3;  // Linear Rec. 709.

inline constexpr double pi = std::numbers::pi;

constexpr double radians(double angle_degrees) { return angle_degrees * (pi / 180); }
constexpr double degrees(double angle_radians) { return angle_radians * (180 / pi); }

}  // namespace lux
