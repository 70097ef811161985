#pragma once

#include "luxprobe/scene/scene.h"

namespace lux {

// A camera whose image of width x height pixels holds all of the scene's objects or, if it has none, its lights. It
// looks from the front, above and to the right, unless another corner shows much more lit surface.
Camera framing(const Scene& scene, int width, int height);

}  // namespace lux
