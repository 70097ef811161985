// A profile only shapes the light, and its own candela are lost.
// Caught by: photometric_profiles
// Under: point
// Declares: supports.luminaires = ["profile"]
// Diagnosis: normalised to its peak
#include <luxprobe/luminaires.glsl>

LuxLighting lux_shade(LuxLight light, LuxSurface surface) {
  light.intensity /= lux_profile_peak(light);
  return lux_luminaire(light, surface);
}
