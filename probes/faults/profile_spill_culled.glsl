// A beam's faint spill is cut off.
// Caught by: photometric_profiles
// Under: point
// Declares: supports.luminaires = ["profile"]
#include <luxprobe/luminaires.glsl>

LuxLighting lux_shade(LuxLight light, LuxSurface surface) {
  if (lux_profile(light, surface.position - light.position) < 0.01) light.intensity = vec3(0.0);
  return lux_luminaire(light, surface);
}
