// Only the first horizontal angle of a profile is read.
// Caught by: photometric_profiles
// Under: point
// Declares: supports.luminaires = ["profile"]
// Diagnosis: cut to one slice
#include <luxprobe/luminaires.glsl>

LuxLighting lux_shade(LuxLight light, LuxSurface surface) {
  vec3 leaving = surface.position - light.position;
  light.right = lux_unit_square_to(light.direction, leaving);
  return lux_luminaire(light, surface);
}
