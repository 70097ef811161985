// A sun's highlight is masked and shadowed independently, and the budgets do not say so.
// Caught by: distant_lights
// Under: directional
// Diagnosis: separable Smith
#include <luxprobe/lighting.glsl>

LuxLighting lux_shade(LuxLight light, LuxSurface surface) {
  LuxLighting lighting = lux_evaluate(light, surface);
  if (light.type != LUX_DIRECTIONAL) return lighting;
  float cosine = dot(surface.normal, -light.direction);
  float alpha = pow(max(surface.roughness, 0.045), 2.0);
  vec2 cosines = max(vec2(cosine, dot(surface.normal, surface.view)), 1e-4);
  vec2 lambda = 0.5 * sqrt(1.0 + alpha * alpha * max(1.0 / (cosines * cosines) - 1.0, 0.0)) - 0.5;
  lighting.specular *= (1.0 + lambda.x + lambda.y) / ((1.0 + lambda.x) * (1.0 + lambda.y));
  return lighting;
}
