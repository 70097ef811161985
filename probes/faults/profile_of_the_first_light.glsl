// Every light reads one profile.
// Caught by: photometric_profiles
// Under: point
// Declares: supports.luminaires = ["profile"]
// Diagnosis: only where lights shine together
#include <luxprobe/luminaires.glsl>

LuxLighting lux_shade(LuxLight light, LuxSurface surface) {
  light.record = 0;
  return lux_luminaire(light, surface);
}
