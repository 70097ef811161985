#pragma once

#include <span>

#include "luxprobe/scene/scene.h"

namespace lux {

// A camera whose image of width x height pixels holds all of `objects` and `points`. It looks from above and to the
// right, unless most of the surfaces face another way.
Camera framing(std::span<const Object> objects, std::span<const Vec3> points, int width, int height);

}  // namespace lux
