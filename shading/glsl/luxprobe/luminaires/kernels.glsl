// How much a lobe weighs each place on a flat emitter, in the units of outline.glsl's moments.
//
// Every lobe is written as height / spread^2, where the spread is a squared length that is least where the lobe peaks.
// So the lobe is narrow against some length just where its spread is below that length's square.
#ifndef LUXPROBE_LUMINAIRES_KERNELS_GLSL
#define LUXPROBE_LUMINAIRES_KERNELS_GLSL

#include "luxprobe/lobes.glsl"
#include "luxprobe/physical.glsl"

// An emitter and a surface, in the surface's frame.
struct LuxScreen {
  mat3 basis;  // A place q lies at basis (q, 1).
  bool is_round;
  LuxLobe lobe;  // Its f0 is grey.
  float alpha;   // Of a GGX lobe like it.
  mat3 squash;   // Takes a half vector to one whose squared length is the spread.
};

struct LuxKernel {
  float height;
  float spread;
};

// The roughness of a GGX lobe that is about as wide (Walter et al. 2007).
float lux_like_roughness(LuxSurface surface) {
  if (surface.lobe == LUX_PHONG) return sqrt(inversesqrt(1.0 + 2.0 * surface.shininess));
  if (surface.lobe == LUX_BLINN_PHONG) return sqrt(inversesqrt(1.0 + 0.5 * surface.shininess));
  return surface.lobe == LUX_SHEEN ? 1.0 : surface.roughness;
}

LuxScreen lux_screen(LuxLight light, LuxSurface surface, LuxGloss gloss, vec2 half_size, float f0) {
  LuxScreen screen;
  screen.basis = lux_flat(light, surface.position, gloss.frame, half_size, 1.0).basis;
  bool is_behind = dot(light.position - surface.position, light.direction) > 0.0;
  screen.basis[1] *= is_behind ? -1.0 : 1.0;  // lux_flat mirrors the back.
  screen.is_round = light.type == LUX_DISK;
  surface.normal = vec3(0.0, 0.0, 1.0);
  surface.view = gloss.view.direction;
  surface.tangent = gloss.frame * surface.tangent;
  surface.f0 = vec3(f0);
  screen.lobe = lux_lobe(surface);
  screen.alpha = gloss.view.alpha;
  vec2 along = surface.lobe == LUX_ANISOTROPIC_GGX ? surface.tangent.xy : vec2(1.0, 0.0);
  float stretch = surface.lobe == LUX_ANISOTROPIC_GGX ? screen.lobe.alpha / screen.lobe.alpha_tangent : 1.0;
  screen.squash = mat3(along.x * stretch, -along.y, 0.0, along.y * stretch, along.x, 0.0, 0.0, 0.0, screen.alpha);
  return screen;
}

LuxKernel lux_diffuse_kernel(LuxScreen screen, vec2 place) {
  vec3 p = screen.basis * vec3(place, 1.0);
  float squared = dot(p, p) + 1e-18;
  bool fades = screen.lobe.surface.lobe == LUX_FRESNEL_DIFFUSE;
  return LuxKernel(max(p.z, 0.0) * (fades ? lux_unreflected(screen.lobe.surface.view, p * inversesqrt(squared)) : 1.0),
                   squared);
}

LuxKernel lux_specular_kernel(LuxScreen screen, vec2 place) {
  LuxLobe lobe = screen.lobe;
  vec3 p = screen.basis * vec3(place, 1.0);
  float squared = dot(p, p) + 1e-18;
  float nearness = inversesqrt(squared);
  vec3 halfway = p + lobe.surface.view * (squared * nearness);
  if (lobe.surface.lobe != LUX_GGX) {
    float spread = lux_length_squared(screen.squash * halfway);
    return LuxKernel(LUX_PI * lux_response(lobe, p * nearness).specular.r * lux_square(spread * nearness) * nearness,
                     spread);
  }

  // As lux_ggx, with nothing normalised. `ahead` is |p| (1 + l.v).
  float alpha2 = lobe.alpha * lobe.alpha;
  float ahead = max(dot(halfway, lobe.surface.view), 0.0);
  float rise = max(p.z, 0.0);
  float masking = rise * lobe.view_masking + lobe.cos_view * sqrt(rise * rise * (1.0 - alpha2) + alpha2 * squared);
  float fresnel = lux_fresnel(lobe.surface.f0, sqrt(0.5 * ahead * nearness)).r;
  return LuxKernel(2.0 * alpha2 * ahead * ahead * nearness * rise * fresnel / masking,
                   dot(halfway.xy, halfway.xy) + alpha2 * halfway.z * halfway.z);
}

LuxKernel lux_kernel(LuxScreen screen, bool specular, vec2 place) {
  return specular ? lux_specular_kernel(screen, place) : lux_diffuse_kernel(screen, place);
}

#endif
