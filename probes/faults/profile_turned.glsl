// A profile's horizontal 0 is taken along the wrong axis.
// Caught by: photometric_profiles
// Under: point
// Declares: supports.luminaires = ["profile"]
// Diagnosis: turned by 90 degrees
#include <luxprobe/luminaires.glsl>

LuxLighting lux_shade(LuxLight light, LuxSurface surface) {
  light.right = lux_up(light);
  return lux_luminaire(light, surface);
}
