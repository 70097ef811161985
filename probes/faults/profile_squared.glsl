// Each value of a profile is multiplied by itself, as two engines once did.
// Caught by: photometric_profiles
// Under: point
// Declares: supports.luminaires = ["profile"]
// Diagnosis: values are squared
#include <luxprobe/luminaires.glsl>

LuxLighting lux_shade(LuxLight light, LuxSurface surface) {
  light.intensity *= lux_profile(light, surface.position - light.position);
  return lux_luminaire(light, surface);
}
