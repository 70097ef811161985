// A scene's objects as the opaque triangles that cast its shadows.
#pragma once

#include <span>

#include "luxprobe/model/occluders.h"
#include "luxprobe/scene/scene.h"

namespace lux {

// A see-through surface casts a shadow only where it stops at least this share of the light.
inline constexpr double least_casting_opacity = 0.9;

// A triangle with holes is cut along their outlines, to a texel if a million triangles in all are enough for that.
Occluders occluders_of(std::span<const Object> objects);

// Gives those of the objects to every light that can be shadowed.
void cast_shadows(std::span<const Object> objects, std::span<Light> lights);

}  // namespace lux
