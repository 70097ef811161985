// What triangles leave of a light, exactly, as one point sees it.
#pragma once

#include <span>
#include <vector>

#include "luxprobe/reference/caster_index.h"
#include "luxprobe/reference/sight.h"

namespace lux::reference {

// Half spaces that hold all that could hide any of the sight, which is a beam or an outline.
std::vector<HalfSpace> shaft_of(const Source& source, const Sight& sight, const Vec3& point);

// False if the point or a flat or punctual light lies on the triangle, or it has no area.
bool can_hide(const Triangle& triangle, const Source& source, const Vec3& point);

bool hides_beam(const Triangle& triangle, const Source& source, const Vec3& point, const Beam& beam);

// Disjoint convex outlines, which together are what shows of `outline`. They are exact, but for the curve along which
// a triangle enters a sphere or a tube: that is followed to `piercing_error` of its radius.
std::vector<Outline> visible_pieces(const Outline& outline, std::span<const Triangle> triangles, const Source& source,
                                    const Vec3& point);

inline constexpr double piercing_error = 2e-5;

// Whether the triangle may pass through a sphere or a tube.
bool may_pierce(const Triangle& triangle, const Source& source);

}  // namespace lux::reference
