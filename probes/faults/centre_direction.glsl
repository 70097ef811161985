// A rect gives the right amount of light, but all from its centre, and not from where its vector irradiance points.
// Caught by: quadrature_match
// Under: rect
// Also true: where the surface touches the light
// Also true: for large emitters
#include <luxprobe/lighting.glsl>

LuxLighting lux_shade(LuxLight light, LuxSurface surface) {
  LuxLighting lighting = lux_evaluate(light, surface);
  if (light.type != LUX_RECT) return lighting;
  vec3 to_centre = normalize(light.position - surface.position);
  float cosine = max(dot(surface.normal, to_centre), 0.0);
  surface.normal = to_centre;
  lighting.diffuse = lux_evaluate(light, surface).diffuse * cosine;
  return lighting;
}
