// The fragment stage around shade_loop.glsl, for the core and for users' shaders alike.

#ifndef LUX_FIRST_OUTPUT
#define LUX_FIRST_OUTPUT 0
#endif
layout(location = LUX_FIRST_OUTPUT) out vec4 lux_out_diffuse;
layout(location = LUX_FIRST_OUTPUT + 1) out vec4 lux_out_specular;

void main() {
  int lux_index = int(gl_FragCoord.y) * lux_pass.row_length + int(gl_FragCoord.x);
  LuxLighting lux_lighting = lux_shade_surface(min(lux_index, lux_pass.surface_count - 1));
  lux_out_diffuse = vec4(lux_lighting.diffuse, 1.0);
  lux_out_specular = vec4(lux_lighting.specular, 1.0);
#ifdef LUX_MAY_RUN_LONG
  // Once lavapipe 22.3 has run out of iterations it leaves every loop after its first, which a last loop reveals.
  int lux_turns = 0;
  while (lux_turns < 3 + min(lux_pass.row_length, 0)) ++lux_turns;
  if (lux_turns != 3) lux_out_diffuse.a = 0.0;
#endif
}
