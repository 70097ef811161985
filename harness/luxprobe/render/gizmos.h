#pragma once

#include <span>

#include "luxprobe/model/light.h"
#include "luxprobe/scene/camera.h"
#include "luxprobe/sheet/drawing.h"

namespace lux {

struct Gizmo {
  Light light;
  std::string label;
  Rgb8 color{};
};

// Draws each light's outline, to scale, with its label and arrows along which it shines. Nothing hides a gizmo.
// Directional lights, which have no place, are lined up at the top left.
void draw_gizmos(Drawing& drawing, const Camera& camera, std::span<const Gizmo> gizmos);

}  // namespace lux
