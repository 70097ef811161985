// Inside a sphere or tube, the light loses its colour.
// Caught by: corners
// Under: sphere
// Also true: for large emitters
#include <luxprobe/lighting.glsl>

LuxLighting lux_shade(LuxLight light, LuxSurface surface) {
  vec3 offset = surface.position - light.position;
  bool solid = lux_is_emitter(light) && !lux_is_flat(light);
  if (solid && lux_nearest_distance_squared(light, offset) < 1e-8 * light.radius * light.radius) {
    light.intensity = vec3(dot(light.intensity, vec3(0.2126, 0.7152, 0.0722)));
  }
  return lux_evaluate(light, surface);
}
