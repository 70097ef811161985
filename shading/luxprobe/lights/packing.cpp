#include "luxprobe/lights/packing.h"

#include <algorithm>
#include <cmath>

#include "luxprobe/lights/geometry.h"
#include "luxprobe/lights/reflectance.h"
#include "luxprobe/lights/units.h"
#include "luxprobe/lights/validation.h"
#include "luxprobe/model/luminaire.h"
#include "luxprobe/model/occluders.h"

namespace lux {
namespace {

float narrow(double value) { return static_cast<float>(value); }

// The core divides by the square of a range, and a black light's automatic range is 0.
constexpr double least_range = 1e-9;

}  // namespace

// Fields that the light's type does not have stay zero, so that no stale value reaches a shader.
gpu::LuxLight pack(const Light& light) {
  validate(light);
  const LightAxes axes = axes_of(light);
  const double no_range = gpu::LUX_NO_RANGE;
  gpu::LuxLight packed{};
  packed.type = static_cast<int>(light.type);
  packed.model = static_cast<int>(light.model);
  packed.samples = light.samples;
  packed.direction = axes.direction;
  packed.right = axes.right;
  // The core's profiles peak at 1, and its images are as given.
  packed.intensity = light.color * white_intensity(light) * (has_profile(light) ? luminaire_gain(light) : 1);
  packed.range = narrow(std::clamp(effective_range(light).value_or(no_range), least_range, no_range));
  if (is_placed(light.type)) {
    packed.position = light.position;
    packed.peak_candela = light.color * white_peak_candela(light);
    if (is_textured(light) && luminaire_gain(light) > 0) packed.peak_candela /= luminaire_gain(light);
  }
  if (is_punctual(light.type)) {
    packed.falloff = static_cast<int>(light.falloff);
    packed.attenuation = light.attenuation;
  }
  if (light.type == LightType::spot) {
    packed.cos_inner = narrow(std::cos(radians(light.inner_degrees)));
    packed.cos_outer = narrow(std::cos(radians(light.outer_degrees)));
    packed.cone = static_cast<int>(light.cone);
  }
  const LightTraits::Properties has = traits_of(light.type).has;
  if (has.width) packed.width = narrow(light.width);
  if (has.height) packed.height = narrow(light.height);
  if (has.radius || has.thickness) packed.radius = narrow(light.radius);
  if (is_wide_sun(light)) packed.radius = narrow(std::sin(radians(light.angle_degrees) / 2));
  if (has.length) packed.tube_length = narrow(light.length);
  packed.two_sided = is_flat(light.type) && light.two_sided ? 1 : 0;
  return packed;
}

gpu::LuxSurface pack(const Surface& surface) {
  validate(surface);
  return {.position = surface.position,
          .roughness = narrow(surface.roughness),
          .normal = unit_vector(surface.normal),
          .lobe = static_cast<int>(surface.lobe),
          .view = unit_vector(surface.view),
          .anisotropy = narrow(surface.anisotropy),
          .f0 = surface.f0,
          .shininess = narrow(surface.shininess),
          .tangent = surface.lobe == Lobe::anisotropic_ggx ? unit_vector(surface.tangent) : surface.tangent,
          .extinction = narrow(surface.extinction)};
}

gpu::LuxMaterial pack(const Material& material) {
  validate(material);
  return {.base_color = material.base_color,
          .shading = static_cast<int>(material.shading),
          .f0 = dielectric_f0(material),
          .metallic = narrow(material.metallic),
          .emissive = material.emissive,
          .roughness = narrow(material.roughness),
          .sheen_color = material.sheen_color,
          .sheen_roughness = narrow(material.sheen_roughness),
          .diffuse_transmission_color = material.diffuse_transmission_color,
          .diffuse_transmission = narrow(material.diffuse_transmission),
          .clearcoat = narrow(material.clearcoat),
          .clearcoat_roughness = narrow(material.clearcoat_roughness),
          .anisotropy = narrow(material.anisotropy),
          .shininess = narrow(material.shininess),
          .ambient = narrow(material.ambient),
          .diffuse = narrow(material.diffuse),
          .specular = narrow(material.specular),
          .multiple_scattering = material.multiple_scattering ? 1 : 0};
}

gpu::LuxFog pack(const Fog& fog) {
  validate(fog);
  return {.albedo = fog.albedo, .extinction = narrow(fog.extinction), .anisotropy = narrow(fog.anisotropy)};
}

}  // namespace lux
