// Whether a light can shine on a point at all, and if not, why. Geometry alone decides, so a fault in a shader is never
// blamed on the scene.
#pragma once

#include <string_view>

#include "luxprobe/lights/emitter_shape.h"
#include "luxprobe/model/box.h"
#include "luxprobe/model/light.h"

namespace lux {

// In the order in which the obstacles are met, so that the greatest over many points is the nearest miss.
enum class Reach { nothing_in_view, dark, faces_away, out_of_range, behind_surface, reaches };

class ReachTest {
 public:
  explicit ReachTest(const Light& light);

  Reach operator()(const Vec3& position, const Vec3& normal) const;
  // No surface in the box, which is not empty, does better than this.
  Reach at_best(const Box& box) const;

 private:
  bool shines_along(const Vec3& offset) const;
  bool has_in_range(const Vec3& position) const;

  Light light_;  // With unit axes, and any automatic range filled in.
  const EmitterShape* shape_;
  bool dark_;
  double cos_outer_;
  double extent_;
};

// Why a light reaches no visible surface, as a clause.
std::string_view explain(Reach reach, LightType type);

}  // namespace lux
