// What casts a light's shadows.
#pragma once

#include <array>
#include <vector>

#include "luxprobe/model/light.h"
#include "luxprobe/shadows/layout.glsl"

namespace lux {

using Triangle = std::array<Vec3, 3>;

// Opaque and two-sided, in world space. A ray counts until it meets the emitter, so a triangle that lies behind one or
// passes through it hides only what it stands before.
struct Occluders {
  std::vector<Triangle> triangles;
};

// Of a triangle's largest coordinate: how near its plane a surface or a light must be to lie on it.
inline constexpr double contact_share = LUX_CONTACT_SHARE;

// Light that comes from all sides is not shadowed, nor is that of the wrap model, which follows no rays.
inline bool can_be_shadowed(const Light& light) {
  return (is_placed(light.type) || light.type == LightType::directional) && light.model != Model::wrap;
}

inline bool is_wide_sun(const Light& light) { return light.type == LightType::directional && light.angle_degrees > 0; }

}  // namespace lux
