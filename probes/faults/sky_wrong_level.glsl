// The blur is chosen by alpha, where the maps were made by roughness.
// Caught by: environment_shape
// Declares: supports.lights = ['environment']
// Declares: supports.lobes = ['specular']
// Diagnosis: chosen by the squared roughness?
// Also true: the blur stops growing
#include <luxprobe/environment.glsl>
#include <luxprobe/environment/inputs.glsl>

LuxLighting lux_shade(LuxLight light, LuxSurface surface) { return LuxLighting(vec3(0.0), vec3(0.0)); }

float white_albedo(LuxSurface surface) {
  vec4 table = texture(lux_sky_albedo, vec2(dot(surface.normal, surface.view), surface.roughness));
  return table.r + table.g;
}

LuxLighting lux_shade_environment(LuxLight light, LuxSurface surface) {
  float albedo = white_albedo(surface);
  surface.roughness *= surface.roughness;
  LuxLighting lighting = lux_environment(light, surface);
  lighting.specular *= albedo / white_albedo(surface);
  return lighting;
}
