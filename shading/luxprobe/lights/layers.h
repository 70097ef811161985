// A material as a weighted sum of plain surfaces, by the core's own code, for a renderer that shades each in a pass of
// its own. The sum leaves out only the classic materials' ambient term, which depends on the light.
#pragma once

#include <optional>

#include "luxprobe/model/gpu_types.h"
#include "luxprobe/model/vectors.h"

namespace lux {

// From 0, for an unlit material, to 6.
int layer_count(const gpu::LuxMaterial& material);

// The base, then those of the clearcoat, the sheen, Lambert's back and the Fresnel-weighted front and back that the
// material has. Of the surface, only the position, normal, view and tangent are read. `coat_normal`, here and below, is
// Material::clearcoat_normal.
gpu::LuxLayer layer_of(int index, const gpu::LuxSurface& surface, const gpu::LuxMaterial& material,
                       const std::optional<Vec3>& coat_normal = {});

// The share of the light from straight behind that a thin, smooth sheet of the material lets through, if all of its
// dielectric transmits (KHR_materials_transmission).
glm::vec3 transmitted(gpu::LuxSurface surface, const gpu::LuxMaterial& material,
                      const std::optional<Vec3>& coat_normal = {});

// Whether an anisotropic surface's highlight is blended toward the isotropic one; see LUX_BLENDS_ANISOTROPY.
bool is_nearly_isotropic(const gpu::LuxSurface& surface);

// The nits that the material shows with no light at all.
glm::vec3 emitted(const gpu::LuxSurface& surface, const gpu::LuxMaterial& material,
                  const std::optional<Vec3>& coat_normal = {});

}  // namespace lux
