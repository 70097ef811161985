// An emitter shines with the mean colour of its image.
// Caught by: textured_emitters
// Under: rect
// Declares: supports.luminaires = ["image"]
// Diagnosis: averaged to one colour
#include <luxprobe/luminaires.glsl>

LuxLighting lux_shade(LuxLight light, LuxSurface surface) {
  vec4 sum = vec4(0.0);
  for (int i = 0; i < LUX_DISTANT_NODES; ++i) sum += vec4(lux_image.nodes[i].light, lux_image.nodes[i].area);
  return lux_scale(lux_evaluate(light, surface), sum.rgb / sum.a);
}
