// A sphere's highlight comes from its point nearest the mirror ray, and is not dimmed for being wider.
// Caught by: highlight_energy
// Under: sphere
#include <luxprobe/lighting.glsl>

LuxLighting lux_shade(LuxLight light, LuxSurface surface) {
  LuxLighting lighting = lux_evaluate(light, surface);
  if (light.type != LUX_SPHERE) return lighting;
  vec3 centre = light.position - surface.position;
  vec3 mirror = lux_mirror_direction(surface);
  vec3 nearest = centre + lux_limit_length(dot(centre, mirror) * mirror - centre, light.radius);
  vec3 lobe = lux_response(lux_lobe(lux_condition(surface)), normalize(nearest)).specular;
  lighting.specular = lobe * lux_peak_candela(light) / dot(centre, centre);
  return lighting;
}
