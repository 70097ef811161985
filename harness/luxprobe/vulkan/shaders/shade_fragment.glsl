// The fragment stage around shade_loop.glsl, for the core and for users' shaders alike.

layout(location = 0) out vec4 lux_out_diffuse;
layout(location = 1) out vec4 lux_out_specular;

void main() {
  int lux_index = int(gl_FragCoord.y) * lux_pass.row_length + int(gl_FragCoord.x);
  LuxLighting lux_lighting = lux_shade_surface(min(lux_index, lux_pass.surface_count - 1));
  lux_out_diffuse = vec4(lux_lighting.diffuse, 1.0);
  lux_out_specular = vec4(lux_lighting.specular, 1.0);
}
