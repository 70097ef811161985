// A point that receives light, and the light that it sends to the eye.
#pragma once

#include "luxprobe/model/gpu_types.h"
#include "luxprobe/model/light.h"
#include "luxprobe/model/vectors.h"

namespace lux {

enum class Lobe {
  ggx = gpu::LUX_GGX,
  anisotropic_ggx = gpu::LUX_ANISOTROPIC_GGX,
  sheen = gpu::LUX_SHEEN,
  phong = gpu::LUX_PHONG,
  blinn_phong = gpu::LUX_BLINN_PHONG,
  medium = gpu::LUX_MEDIUM,
  fresnel_diffuse = gpu::LUX_FRESNEL_DIFFUSE,
};

// Directions may have any length.
struct Surface {
  Vec3 position{0, 0, 0};
  Vec3 normal{0, 0, 1};
  Vec3 view{0, 0, 1};  // From the surface to the eye.
  double roughness = 0.5;
  Rgb f0{0.04, 0.04, 0.04};

  Lobe lobe = Lobe::ggx;
  Vec3 tangent{1, 0, 0};
  double anisotropy = 0;  // 0 to 1, along `tangent`. Of a medium: Henyey and Greenstein's g, between -1 and 1.
  double shininess = 32;
  double extinction = 0;  // Of a medium, per metre: it dims the light on its way here.

  bool operator==(const Surface&) const = default;
};

// In nits.
struct Lighting {
  Rgb diffuse{0, 0, 0};   // The luminance of a white Lambertian surface: illuminance / pi.
  Rgb specular{0, 0, 0};  // The luminance of the surface's lobe.
};

// One light on one surface: the unit that the core and the reference both evaluate.
struct Case {
  Light light;
  Surface surface;

  bool operator==(const Case&) const = default;
};

}  // namespace lux
