// The baseline for soft shadows: rays through the core's own tree to a lattice on the emitter, whose weighted share
// scales the exact unshadowed light (Heitz, Hill and McGuire 2018). There are `samples` of them.
#version 450
#extension GL_GOOGLE_include_directive : require

#include "luxprobe/lighting.glsl"
#include "luxprobe/shadows/ray.glsl"
#include "shade_layout.glsl"

#define LUX_MAY_RUN_LONG

LuxLighting lux_shade(LuxLight light, LuxSurface surface) {
  LuxLobe lobe = lux_lobe(lux_condition(surface));
  LuxPattern pattern = lux_pattern(light, surface);
  mat2x3 all = mat2x3(0.0);
  mat2x3 shown = mat2x3(0.0);
  vec2 spoke = vec2(1.0, 0.0);
  for (int i = 0; i < light.samples; ++i) {
    LuxSample ray = lux_sample(light, pattern, float(i), spoke);
    LuxLighting response = lux_response(lobe, ray.to_light);
    mat2x3 light_along = mat2x3(response.diffuse, response.specular) * ray.weight;
    all += light_along;
    if (light_along[0].r > 0.0 && lux_is_in_sight(light, surface.position, ray.to_light, ray.distance))
      shown += light_along;
    spoke = lux_next_spoke(spoke);
  }
  LuxLighting open = lux_evaluate(light, surface);
  return LuxLighting(open.diffuse * shown[0] / max(all[0], LUX_TINY), open.specular * shown[1] / max(all[1], LUX_TINY));
}

#include "shade_loop.glsl"
// After the loop, which it calls.
#include "shade_fragment.glsl"
