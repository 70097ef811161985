#include "luxprobe/lights/validation.h"

#include <algorithm>
#include <cmath>
#include <string_view>

#include "luxprobe/lights/geometry.h"
#include "luxprobe/lights/names.h"
#include "luxprobe/lights/refusal.h"
#include "luxprobe/lights/units.h"
#include "luxprobe/model/light_image.h"
#include "luxprobe/model/luminaire.h"

namespace lux {
namespace {

// Each comparison is written so that a NaN fails it.
void require_within(std::string_view property, double value, double least, double most) {
  if (!(value >= least && value <= most)) refuse("{} must be from {:g} to {:g}, not {}", property, least, most, value);
}

void require_within(std::string_view property, const Vec3& value, double least, double most) {
  for (int i = 0; i < 3; ++i) require_within(property, value[i], least, most);
}

void require_positive(std::string_view property, double value) {
  if (!(value > 0 && std::isfinite(value))) refuse("{} must be a finite number above 0, not {}", property, value);
}

void require_direction(std::string_view property, const Vec3& value) {
  if (value == Vec3(0) || !std::isfinite(value.x) || !std::isfinite(value.y) || !std::isfinite(value.z)) {
    refuse("{} must be finite and not zero, not [{}, {}, {}]", property, value.x, value.y, value.z);
  }
}

void require_across(std::string_view property, const Vec3& value, std::string_view axis_name, const Vec3& axis) {
  require_direction(property, value);
  if (glm::length(glm::cross(unit_vector(value), unit_vector(axis))) < 1e-6) {
    refuse("{} must not be parallel to {}", property, axis_name);
  }
}

void validate_brightness(const Light& light) {
  if (light.lumens && !is_placed(light.type)) refuse("{} lights have no lumens: give intensity", name_of(light.type));
  if (light.lumens && light.model == Model::wrap) refuse("the wrap model has no units, so no lumens: give intensity");
  const std::string_view property = light.lumens ? "lumens" : "intensity";
  const double amount = light.lumens.value_or(light.intensity);
  require_within(property, amount, 0, max_intensity);
  require_within("color", light.color, 0, max_intensity);
  if (amount * std::max({light.color.r, light.color.g, light.color.b}) > max_intensity) {
    refuse("{} times color must be at most {:g}", property, max_intensity);
  }
}

void validate_luminaire(const Light& light) {
  const std::string_view property = is_textured(light) ? "image" : "profile";
  if (light.model == Model::wrap) refuse("the wrap model has no units, so no {}", property);
  if (light.lumens && luminaire_gain(light) == 0) refuse("the image is black, so it cannot give any lumens");
  if (!light.lumens &&
      light.intensity * luminaire_gain(light) * std::max({light.color.r, light.color.g, light.color.b}) >
          max_intensity) {
    refuse("intensity times color and {} must be at most {:g}", property, max_intensity);
  }
}

void validate_shape(const Light& light) {
  if (is_placed(light.type)) require_within("position", light.position, -max_metres, max_metres);
  const LightTraits::Properties has = properties_of(light);
  if (has.direction) require_direction("direction", light.direction);
  if (has.right) require_direction("right", light.right);
  if (has.right && has.direction) require_across("right", light.right, "direction", light.direction);
  if (has.up) require_direction("up", light.up);
  if (has.up) require_across("forward", light.forward, "up", light.up);
  if (has.width) require_within("width", light.width, 0, max_metres);
  if (has.height) require_within("height", light.height, 0, max_metres);
  if (has.radius) require_within("radius", light.radius, 0, max_metres);
  if (has.length) require_within("length", light.length, 0, max_metres);
  if (has.thickness) require_within("thickness", 2 * light.radius, 0, max_metres);
}

void validate_falloff_and_cone(const Light& light) {
  require_positive("cutoff_lux", light.cutoff_lux);
  require_within("attenuation", light.attenuation, 0, max_intensity);
  if (light.attenuation == Vec3(0)) refuse("attenuation must not be all zero");
  if (light.type != LightType::spot) return;
  require_within("inner_degrees", light.inner_degrees, 0, 180);
  require_within("outer_degrees", light.outer_degrees, 0, 180);
  if (light.outer_degrees < light.inner_degrees) {
    refuse("outer_degrees ({}) must be at least inner_degrees ({})", light.outer_degrees, light.inner_degrees);
  }
}

void validate_environment(const Light& light) {
  if (!light.image) return;
  const LightImage& image = *light.image;
  const std::string_view name = image.file.empty() ? std::string_view("the image") : image.file;
  if (image.height < 1 || image.width != 2 * image.height) {
    refuse("{} is {} x {}, but an environment must be equirectangular: twice as wide as it is high", name, image.width,
           image.height);
  }
}

void validate_shadows(const Light& light) {
  if (light.type == LightType::directional) require_within("angle_degrees", light.angle_degrees, 0, 90);
  if ((!light.occluders && !is_wide_sun(light)) || can_be_shadowed(light)) return;
  if (light.model == Model::wrap) refuse("the wrap model has no {}", light.occluders ? "shadows" : "angle_degrees");
  refuse("{} light is not shadowed, so it takes no occluders", name_of(light.type));
}

}  // namespace

void validate(const Light& light) {
  if (light.type == LightType::environment) validate_environment(light);
  validate_brightness(light);
  if (is_luminaire(light)) validate_luminaire(light);
  validate_shape(light);
  validate_shadows(light);
  if (is_placed(light.type) && light.range) require_positive("range", *light.range);
  if (is_punctual(light.type)) validate_falloff_and_cone(light);
  if (light.samples != 16 && light.samples != 64 && light.samples != 256) {
    refuse("samples must be 16, 64 or 256, not {}", light.samples);
  }
}

void validate(const Occluders& occluders) {
  for (const Triangle& triangle : occluders.triangles) {
    for (const Vec3& corner : triangle) require_within("occluders", corner, -max_metres, max_metres);
  }
}

void validate(const Surface& surface) {
  require_within("position", surface.position, -max_metres, max_metres);
  require_direction("normal", surface.normal);
  require_direction("view", surface.view);
  require_within("roughness", surface.roughness, 0, 1);
  require_within("f0", surface.f0, 0, 1);
  if (surface.lobe == Lobe::anisotropic_ggx) {
    require_across("tangent", surface.tangent, "normal", surface.normal);
    require_within("anisotropy", surface.anisotropy, 0, 1);
  } else if (surface.lobe == Lobe::phong || surface.lobe == Lobe::blinn_phong) {
    require_within("shininess", surface.shininess, 1e-3, 1e6);
  } else if (surface.lobe == Lobe::medium) {
    require_within("anisotropy", surface.anisotropy, -0.99, 0.99);  // At 1 the phase function is a spike.
    require_within("extinction", surface.extinction, 0, 1e6);
  }
}

void validate(const Material& material) {
  require_within("base_color", material.base_color, 0, material.shading == Shading::unlit ? max_intensity : 1);
  require_within("emissive", material.emissive, 0, max_intensity);
  require_within("diffuse", material.diffuse, 0, 1);
  require_within("specular", material.specular, 0, 1);
  require_within("metallic", material.metallic, 0, 1);
  require_within("roughness", material.roughness, 0, 1);
  require_within("ior", material.ior, 0, 1e6);  // glTF gives 0 for a perfect mirror.
  if (material.f0) require_within("f0", *material.f0, 0, 1);
  require_within("clearcoat", material.clearcoat, 0, 1);
  require_within("clearcoat_roughness", material.clearcoat_roughness, 0, 1);
  if (material.clearcoat_normal) require_direction("clearcoat_normal", *material.clearcoat_normal);
  require_within("anisotropy", material.anisotropy, 0, 1);
  require_within("sheen_color", material.sheen_color, 0, 1);
  require_within("sheen_roughness", material.sheen_roughness, 0, 1);
  require_within("diffuse_transmission", material.diffuse_transmission, 0, 1);
  require_within("diffuse_transmission_color", material.diffuse_transmission_color, 0, 1);
  require_within("ambient", material.ambient, 0, 1);
  require_within("shininess", material.shininess, 1e-3, 1e6);
}

void validate(const Fog& fog) {
  require_within("albedo", fog.albedo, 0, 1);
  validate(Surface{.lobe = Lobe::medium, .anisotropy = fog.anisotropy, .extinction = fog.extinction});
}

}  // namespace lux
