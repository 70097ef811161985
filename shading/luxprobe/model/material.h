// What a surface is made of. The defaults are a white dielectric with no layers.
#pragma once

#include <optional>

#include "luxprobe/model/gpu_types.h"
#include "luxprobe/model/vectors.h"

namespace lux {

enum class Shading {
  metallic_roughness = gpu::LUX_SHADING_METALLIC_ROUGHNESS,
  unlit = gpu::LUX_SHADING_UNLIT,  // Shows `base_color` as nits, whatever the lights.
  phong = gpu::LUX_SHADING_PHONG,
  blinn_phong = gpu::LUX_SHADING_BLINN_PHONG,
};

// The fields mean what their namesakes in glTF and its KHR_materials extensions do.
struct Material {
  Shading shading = Shading::metallic_roughness;
  Rgb base_color{1, 1, 1};
  Rgb emissive{0, 0, 0};  // Nits.
  double diffuse = 1;     // Weighs the diffuse term.
  double specular = 1;    // Weighs the dielectric's or the classic highlight; at 0 the material is Lambertian.

  double metallic = 0;
  double roughness = 0.5;
  double ior = 1.5;
  std::optional<Rgb> f0;  // Of the dielectric; replaces `ior`.
  // Gives back the light that one bounce off rough microfacets loses, so that a white material reflects all of it.
  bool multiple_scattering = false;

  double clearcoat = 0;
  double clearcoat_roughness = 0;
  std::optional<Vec3> clearcoat_normal;  // In the world, where it is not the surface's own. Of any length.
  double anisotropy = 0;                 // Along the surface's tangent.
  Rgb sheen_color{0, 0, 0};
  double sheen_roughness = 0;
  double diffuse_transmission = 0;
  Rgb diffuse_transmission_color{1, 1, 1};

  double ambient = 0;  // Phong and Blinn-Phong: the share of each light that arrives from all sides.
  double shininess = 32;

  bool operator==(const Material&) const = default;
};

}  // namespace lux
