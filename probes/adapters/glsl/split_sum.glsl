// An environment as most engines light it: nine harmonics, and a split sum (Karis 2013). Other lights are the core's.
#include <luxprobe/environment/inputs.glsl>
#include <luxprobe/lighting.glsl>

LuxLighting lux_shade(LuxLight light, LuxSurface surface) { return lux_evaluate(light, surface); }

LuxLighting lux_shade_environment(LuxLight light, LuxSurface surface) {
  mat3 to_sky = lux_sky_frame(light);
  vec3 diffuse = max(lux_harmonic_diffuse(to_sky * surface.normal), 0.0);

  // A rough lobe leans toward the normal (Lagarde and de Rousiers 2014).
  float alpha = surface.roughness * surface.roughness;
  vec3 mirror = reflect(-surface.view, surface.normal);
  vec3 dominant = mix(surface.normal, mirror, (1.0 - alpha) * (sqrt(1.0 - alpha) + alpha));
  vec3 blurred = textureLod(lux_sky_cube, to_sky * dominant, 4.0 * surface.roughness).rgb;
  vec2 albedo = texture(lux_sky_albedo, vec2(dot(surface.normal, surface.view), surface.roughness)).rg;
  return lux_scale(LuxLighting(diffuse, blurred * (surface.f0 * albedo.r + albedo.g)), light.intensity);
}
