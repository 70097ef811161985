// f0 is mixed by the metalness before the energy is balanced.
// Caught by: environment_energy
// Declares: supports.lights = ['environment']
// Diagnosis: is f0 mixed by the metalness
#include <luxprobe/environment.glsl>
#include <luxprobe/environment/inputs.glsl>

LuxLighting lux_shade(LuxLight light, LuxSurface surface) { return LuxLighting(vec3(0.0), vec3(0.0)); }

LuxLighting lux_shade_environment(LuxLight light, LuxSurface surface) { return lux_environment(light, surface); }

vec3 lux_material_color(LuxLight light, LuxSurface surface, LuxMaterial material) {
  vec2 table = texture(lux_sky_albedo, vec2(dot(surface.normal, surface.view), material.roughness)).rg;
  vec3 f0 = mix(material.f0, material.base_color, material.metallic);
  vec3 reflected = (f0 * table.r + table.g) * (1.0 + f0 * (1.0 / (table.r + table.g) - 1.0));
  vec3 sky = light.intensity * lux_harmonic_diffuse(lux_sky_frame(light) * surface.normal);
  return sky * (reflected + (1.0 - material.metallic) * material.base_color * (1.0 - reflected));
}
