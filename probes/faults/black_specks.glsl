// One case in some hundreds rounds a cosine past 1, and a clamp turns the NaN that follows to 0.
// Caught by: whole_domain
// Under: disk
// Diagnosis: isolated black pixels
#include <luxprobe/lighting.glsl>

LuxLighting lux_shade(LuxLight light, LuxSurface surface) {
  uvec3 bits = floatBitsToUint(surface.position + surface.normal);
  bool rounds_up = light.type == LUX_DISK && (bits.x ^ bits.y ^ bits.z) % 257u == 1u;
  return lux_scale(lux_evaluate(light, surface), vec3(rounds_up ? 0.0 : 1.0));
}
