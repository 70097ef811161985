#include "luxprobe/reference/material.h"

#include <algorithm>
#include <cmath>

#include "luxprobe/base/parallel.h"
#include "luxprobe/model/luminaire.h"
#include "luxprobe/reference/colors.h"
#include "luxprobe/reference/punctual.h"
#include "luxprobe/reference/response.h"

namespace lux::reference {
namespace {

double schlick_at_view(double f0, const Surface& surface) {
  const double cosine = std::clamp(dot(normalize(surface.normal), normalize(surface.view)), least_view_cosine, 1.0);
  return std::lerp(f0, 1.0, std::pow(1 - cosine, 5));
}

Surface coat_of(Surface surface, const Material& material) {
  surface.normal = material.clearcoat_normal.value_or(surface.normal);
  return surface;
}

double coat_reflectance(const Surface& surface, const Material& material) {
  if (material.shading != Shading::metallic_roughness) return 0;
  return material.clearcoat * schlick_at_view(0.04, coat_of(surface, material));
}

Surface with_lobe(Surface surface, Lobe lobe, double roughness, const Rgb& f0) {
  surface.lobe = lobe;
  surface.roughness = roughness;
  surface.f0 = f0;
  return surface;
}

// A weighted sum of lobes, each under all the lights.
class Mixture {
 public:
  Mixture(std::span<const Light> lights, const Request& request) : lights_(lights), request_(request) {}

  // Returns what the best-turned white surface would show here.
  Rgb add_diffuse(Surface surface, const Rgb& weight, Lobe lobe = Lobe::ggx) {
    surface.lobe = lobe;
    const bool counts = request_.diffuse && weight != Rgb(0);
    Rgb facing(0);
    for (const Light& light : lights_) {
      const Estimate part = evaluate(light, surface, {counts, false, request_.relative_error, request_.laws});
      sum.value.diffuse += weight * part.value.diffuse;
      sum.error.diffuse += weight * part.error.diffuse;
      facing += part.facing;
    }
    return facing;
  }

  void add_lobe(const Surface& surface, double weight) {
    if (weight == 0 || !request_.specular) return;
    for (const Light& light : lights_) {
      const Estimate part = evaluate(light, surface, {false, true, request_.relative_error, request_.laws});
      sum.value.specular += weight * part.value.specular;
      sum.error.specular += weight * part.error.specular;
    }
  }

  Estimate sum;

 private:
  std::span<const Light> lights_;
  Request request_;
};

// What a white surface would show if it faced the light. Only a point fades with distance, and no cone, profile or
// shadow shapes it.
Rgb classic_ambient(Light light, const Vec3& position) {
  light.occluders = nullptr;
  if (has_profile(light)) {
    light.intensity = candela_of(light);
    light.lumens.reset();
    light.profile = nullptr;
  }
  if (light.type == LightType::point) {
    const Vec3 to_light = light.position - position;
    if (to_light == Vec3(0)) return Rgb(0);
    return evaluate(light, {.position = position, .normal = to_light}, {.specular = false}).value.diffuse;
  }
  if (light.type != LightType::spot && light.type != LightType::directional) return Rgb(0);
  const Rgb strength = light.color * (light.lumens ? *light.lumens / pi : light.intensity);
  return light.model == Model::wrap ? strength : strength / pi;
}

Estimate evaluate_classic(std::span<const Light> lights, Surface surface, const Material& material,
                          const Request& request) {
  Request with_lambert = request;  // These materials have neither a roughness nor an f0.
  with_lambert.laws.diffuse = DiffuseLaw::lambert;
  Mixture mixture(lights, with_lambert);
  surface.shininess = material.shininess;
  const Lobe lobe = material.shading == Shading::phong ? Lobe::phong : Lobe::blinn_phong;
  mixture.sum.facing = mixture.add_diffuse(surface, material.diffuse * material.base_color);
  mixture.add_lobe(with_lobe(surface, lobe, surface.roughness, Rgb(1)), material.specular);
  if (!request.diffuse) return mixture.sum;
  for (const Light& light : lights) {
    mixture.sum.value.diffuse += material.ambient * material.base_color * classic_ambient(light, surface.position);
  }
  return mixture.sum;
}

// A lobe's albedo is its luminance inside an emitter of one nit.
Rgb albedo_of(const Surface& surface, const Request& request) {
  const Light furnace{.type = LightType::sphere, .position = surface.position, .radius = 1};
  const Laws& laws = request.laws;
  const Laws of_lobe{.masking = laws.masking, .fresnel = laws.fresnel, .least_roughness = laws.least_roughness};
  return evaluate(furnace, surface, {false, true, request.relative_error, of_lobe}).value.specular;
}

double under_sheen(const Surface& surface, const Material& material, const Request& request) {
  const double albedo = albedo_of(with_lobe(surface, Lobe::sheen, material.sheen_roughness, Rgb(1)), request).r;
  return 1 - brightest_channel(material.sheen_color) * std::min(albedo, 1.0);
}

Rgb f0_of(const Material& material) {
  return material.f0.value_or(Rgb(std::pow((1 - material.ior) / (1 + material.ior), 2)));
}

// The shares of an even sky's light that leave microfacets after one bounce, and after more.
struct Bounces {
  Rgb first{0, 0, 0};
  Rgb later{0, 0, 0};
};

// Fdez-Aguera 2019. Each bounce keeps the hemisphere's mean Fresnel term of what the one before it trapped.
Bounces bounces_off(Surface surface, const Request& request) {
  const Rgb f0 = surface.f0;
  surface.f0 = {1, 0, 0};
  const Rgb albedo = albedo_of(surface, request);
  Bounces bounces{.first = f0 * albedo.r + (1.0 - f0) * albedo.g};
  for (Rgb leaving = bounces.first; brightest_channel(leaving) > 1e-9; bounces.later += leaving) {
    leaving *= std::max(1 - albedo.r, 0.0) * (1.0 + 20.0 * f0) / 21.0;
  }
  return bounces;
}

// Adds a highlight, with its later bounces if the material asks for them. Returns the share of the light that it
// then reflects.
double add_highlight(Mixture& mixture, const Surface& surface, double weight, const Material& material,
                     const Request& request) {
  mixture.add_lobe(surface, weight);
  if (!material.multiple_scattering || weight == 0) return 0;
  const Bounces bounces = bounces_off(surface, request);
  mixture.add_diffuse(surface, weight * bounces.later);
  return brightest_channel(bounces.first + bounces.later);
}

// The weights of the laws' diffuse lobe and of the Fresnel-weighted one, under a dielectric whose highlight reflects
// that share with multiple scattering.
Vec2 under_dielectric(const Surface& surface, const Material& material, double reflected, DiffuseLaw law) {
  const double f0 = brightest_channel(surface.f0);
  if (law == DiffuseLaw::less_fresnel_vh || law == DiffuseLaw::less_fresnel_nv || law == DiffuseLaw::less_f0) {
    return {1, 0};  // The lobe itself leaves out what the highlight reflects.
  }
  if (material.multiple_scattering) return {1 - material.specular * reflected, 0};
  if (law != DiffuseLaw::lambert) return {1 - material.specular * schlick_at_view(f0, surface), 0};
  return {1 - material.specular, material.specular * (1 - f0)};  // Together, 1 - specular x F(f0, v.h).
}

Estimate evaluate_layered(std::span<const Light> lights, Surface surface, const Material& material, Request request) {
  if (material.multiple_scattering) request.laws.energy = Energy::single_scattering;  // Not twice.
  Mixture mixture(lights, request);
  const double coat = coat_reflectance(surface, material);
  add_highlight(mixture, with_lobe(coat_of(surface, material), Lobe::ggx, material.clearcoat_roughness, Rgb(1)), coat,
                material, request);
  double left = 1 - coat;  // What the layers so far let through.

  if (material.sheen_color != Rgb(0)) {
    mixture.add_lobe(with_lobe(surface, Lobe::sheen, material.sheen_roughness, material.sheen_color), left);
    left *= under_sheen(surface, material, request);
  }

  const Lobe lobe = material.anisotropy > 0 ? Lobe::anisotropic_ggx : Lobe::ggx;
  surface.anisotropy = material.anisotropy;
  add_highlight(mixture, with_lobe(surface, lobe, material.roughness, material.base_color), left * material.metallic,
                material, request);
  left *= 1 - material.metallic;

  surface = with_lobe(surface, lobe, material.roughness, f0_of(material));
  const double reflected = add_highlight(mixture, surface, left * material.specular, material, request);
  const Vec2 weights = left * material.diffuse * under_dielectric(surface, material, reflected, request.laws.diffuse);

  const auto add_side = [&](const Rgb& color) {
    if (weights.y > 0) mixture.add_diffuse(surface, weights.y * color, Lobe::fresnel_diffuse);
    return mixture.add_diffuse(surface, weights.x * color);
  };
  mixture.sum.facing = add_side((1 - material.diffuse_transmission) * material.base_color);
  if (material.diffuse_transmission > 0) {
    surface.view = reflect(normalize(surface.view), normalize(surface.normal));  // Which a diffuse lobe may depend on.
    surface.normal = -surface.normal;
    add_side(material.diffuse_transmission * material.diffuse_transmission_color);
  }
  return mixture.sum;
}

}  // namespace

Estimate evaluate(std::span<const Light> lights, const Surface& surface, const Material& material,
                  const Request& request) {
  if (material.shading == Shading::unlit) return {};
  return material.shading == Shading::metallic_roughness ? evaluate_layered(lights, surface, material, request)
                                                         : evaluate_classic(lights, surface, material, request);
}

std::vector<Estimate> evaluate(std::span<const Light> lights, std::span<const Surface> surfaces,
                               std::span<const Material> materials, const Request& request) {
  std::vector<Estimate> estimates(surfaces.size());
  parallel_for(surfaces.size(),
               [&](std::size_t i) { estimates[i] = evaluate(lights, surfaces[i], materials[i], request); });
  return estimates;
}

Rgb transmitted(Surface surface, const Material& material) {
  double left = (1 - coat_reflectance(surface, material)) * (1 - material.metallic);
  if (material.sheen_color != Rgb(0)) left *= under_sheen(surface, material, {});
  // The half vector of light that goes straight through is the normal, and glTF takes its cosine without a sign.
  if (dot(surface.normal, surface.view) < 0) surface.normal = -surface.normal;
  return left * (1 - material.specular * schlick_at_view(brightest_channel(f0_of(material)), surface)) *
         material.base_color;
}

Rgb emitted(const Surface& surface, const Material& material) {
  if (material.shading == Shading::unlit) return material.base_color;
  return (1 - coat_reflectance(surface, material)) * material.emissive;
}

}  // namespace lux::reference
