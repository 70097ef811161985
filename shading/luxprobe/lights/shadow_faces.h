// Occluders in the form that is cheapest to shadow with. A box is then at most three faces, where it was twelve.
#pragma once

#include <array>
#include <glm/vec3.hpp>
#include <vector>

#include "luxprobe/model/occluders.h"

namespace lux {

// A flat convex quad, rounded as a device is given it. A triangle repeats its last corner.
struct ShadowFace {
  std::array<glm::vec3, 4> corners;

  glm::vec3 normal() const;  // Unit, by the right-hand rule.
  float contact_metres() const;
};

struct ShadowFaces {
  std::vector<ShadowFace> loose;
  // Closed surfaces, whose normals point out. From outside one, its back faces hide nothing that its front ones do not.
  std::vector<std::vector<ShadowFace>> shells;
};

// Finds the quads and shells whose triangles are listed one after another, as they nearly always are.
ShadowFaces faces_of(const Occluders& occluders);

}  // namespace lux
