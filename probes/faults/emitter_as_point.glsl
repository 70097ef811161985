// Every emitter is lit as a point light of the same candela.
// Caught by: wall_evenness
// Under: rect
// Diagnosis: shaded as a point light
#include <luxprobe/lighting.glsl>

LuxLighting lux_shade(LuxLight light, LuxSurface surface) {
  float shrink = 1e-6;
  light.width *= shrink;
  light.height *= shrink;
  light.radius *= shrink;
  light.tube_length *= shrink;
  if (lux_is_emitter(light)) light.intensity /= shrink * shrink;
  return lux_evaluate(light, surface);
}
