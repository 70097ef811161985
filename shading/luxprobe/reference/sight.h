// What one point sees of a light.
#pragma once

#include <optional>

#include "luxprobe/reference/emitter.h"
#include "luxprobe/reference/outline.h"
#include "luxprobe/reference/punctual.h"

namespace lux::reference {

// A direction of any length, brought near 1 by a power of two: that is exact, and its square then fits in a double.
Vec3 rescaled_by_exponent(const Vec3& direction);
inline Vec3 rescaled(const Vec3& direction) {
  const double squared = dot(direction, direction);
  return squared > 1e-58 && squared < 1e58 ? direction : rescaled_by_exponent(direction);
}

// A light, and what is worked out once for all the surfaces that it shines on.
struct Source {
  explicit Source(const Light& described, const Laws& laws = core_laws);

  Light light;  // Its directions are of a length that can be squared, and its `lumens` are those without its image.
  std::optional<Emitter> emitter;
};

struct Sight {
  enum class Kind { nothing, beam, outline, all_around };

  Kind kind = Kind::nothing;
  Beam beam;
  Outline outline;
  Outline dark_part;  // Of that outline.
  double nits = 0;    // Within the outline or all around; the range's window is included, the colour is not.
  double bias = 0;    // Bounds the error, as a share of the light, of taking the emitter for a point or thickening it.
};

// Under the physical model.
Sight sight_of(const Source& source, const Vec3& point, const Laws& laws = core_laws);

}  // namespace lux::reference
