#pragma once

#include "luxprobe/scene/scene.h"

namespace lux {

// Puts a textured light's image on the unlit object that shows its shape.
void show_image(const Light& light, Object& shape);

}  // namespace lux
