// A rect or disk with an image: the plain emitter's light, times the image's mean as each lobe weighs it.
// docs/luminaires.md has the errors.
//
// A lobe k = height / spread^2 is split into a broad part and a sharp one,
//
//   broad = height / (spread^2 + floor),   sharp = k floor / (spread^2 + floor).
//
// The floor is set by the spacing of the image's nodes, which integrate the broad part with no lookup. Whatever they
// leave of the plain emitter's light is the sharp part's, and takes the colour of a few filtered lookups. So from afar
// the nodes give all of it, a mirror is all lookups, and a uniform image changes nothing. Sparks are far smaller than
// the nodes' spacing, so they have a lower floor, and the lookups leave out as much of them.
#ifndef LUXPROBE_LUMINAIRES_TEXTURED_GLSL
#define LUXPROBE_LUMINAIRES_TEXTURED_GLSL

#include "luxprobe/lighting.glsl"
#include "luxprobe/luminaires/image.glsl"
#include "luxprobe/luminaires/lookups.glsl"
#include "luxprobe/luminaires/nodes.glsl"

const int LUX_DIFFUSE_LOOKUPS = 3;
const int LUX_SPECULAR_LOOKUPS = 21;

// The image's mean under the sharp part, by filtered importance sampling (Krivanek and Colbert 2008). `form` and
// `middle` are as for lux_spot. Unless it is `wanted`, nothing is looked up.
vec3 lux_sharp_color(LuxScreen screen, bool specular, mat3 form, vec2 middle, bool wanted) {
  vec2 floors = lux_floors(screen);
  float usual = lux_kernel(screen, specular, middle).spread + 1e-18;
  LuxSpot spot = lux_spot(form, middle, 1.0 + sqrt(floors.x) / usual);
  int count = specular ? LUX_SPECULAR_LOOKUPS : LUX_DIFFUSE_LOOKUPS;
  float texels = 0.06 * lux_image.texels.x * lux_image.texels.y / float(count);  // A filter of half the spacing.
  vec4 sum = vec4(0.0, 0.0, 0.0, 1e-36);
  for (int i = 0; wanted && i < count; ++i) {
    vec3 lookup = lux_lookup(spot, screen.is_round, float(i), float(count));
    LuxKernel kernel = lux_kernel(screen, specular, lookup.xy);
    vec2 sharp = floors / (kernel.spread * kernel.spread + floors);
    vec4 texel = lux_image_about(lookup.xy, lookup.z * texels);
    float in_sparks = min(texel.a / (texel.r + texel.g + texel.b + 1e-30), 1.0);
    // Scaled to stay within a float's range. The last term decides only where all lookups are below the horizon.
    float weight = lookup.z * kernel.height * lux_square(usual / (kernel.spread + 1e-18)) *
                       ((usual * usual + floors.x) / (kernel.spread * kernel.spread + floors.x)) +
                   1e-30;
    sum += weight * vec4(texel.rgb * mix(1.0, sharp.y / sharp.x, in_sparks), 1.0);
  }
  return sum.rgb / sum.a;
}

// Where a direction meets the emitter's plane. Rounding can put that anywhere on a tiny emitter, where it matters
// little.
vec2 lux_place_toward(LuxScreen screen, vec3 direction) {
  vec3 q = direction * lux_cofactors(screen.basis);
  return lux_select(q.z < 0.0, -q.xy, q.xy) / max(max(abs(q.x), abs(q.y)), max(abs(q.z), 1e-30));
}

// `whole` is the plain emitter's integral of the lobe. Where the nodes leave no more of it than its own error, they
// alone decide, and the lookups are saved.
vec3 lux_tint(LuxScreen screen, bool specular, vec4 broad, float whole, mat3 form, vec2 middle) {
  float negligible = specular ? 0.015 : 0.005;
  whole += 1e-30;
  float sharp = (whole - broad.a) * smoothstep(negligible, 2.0 * negligible, 1.0 - broad.a / whole);
  return (broad.rgb + sharp * lux_sharp_color(screen, specular, form, middle, sharp > 0.0)) / (broad.a + sharp);
}

// The factors on the plain emitter's two lobes, whose integrals are `whole`.
LuxLighting lux_tints(LuxScreen screen, LuxSight sight, vec2 whole) {
  vec2 foot = lux_place_toward(screen, sight.plain);
  vec2 glint = lux_place_toward(screen, sight.core * lux_cofactors(sight.warps.core));
  LuxBroadLight broad = lux_broad_light(screen, foot, glint);

  mat3 about = mat3(screen.basis[0], screen.basis[1], screen.basis * vec3(foot, 1.0));
  LuxLighting tints = LuxLighting(lux_tint(screen, false, broad.diffuse, whole.x, about, foot), vec3(0.0));
  if (screen.lobe.surface.lobe == LUX_FRESNEL_DIFFUSE) return tints;

  about[2] = screen.basis * vec3(glint, 1.0);
  mat3 warp = sight.warps.core;
  if (screen.lobe.surface.lobe ==
      LUX_ANISOTROPIC_GGX) {  // The fitted warp is isotropic, so take the half vector's slope.
    warp = screen.squash * (mat3(1.0) + outerProduct(screen.lobe.surface.view, lux_normalize_or(about[2], vec3(0.0))));
  }
  tints.specular = lux_tint(screen, true, broad.specular, whole.y, warp * about, glint);
  return tints;
}

// Under the physical model. The surface has been through lux_condition; the range window is the caller's.
// `plain` is the light without the image, except under GGX, where that is found here from work that is needed anyway.
LuxLighting lux_physical_image(LuxLight light, LuxSurface surface, LuxLighting plain) {
  LuxSurface like = surface;
  like.roughness = max(lux_like_roughness(surface), LUX_MIN_ROUGHNESS);
  LuxGloss gloss = lux_gloss(like);
  LuxSight sight = light.type == LUX_RECT ? lux_see_rect(light, surface.position, gloss.frame, gloss.view, gloss.warps)
                                          : lux_see_disk(light, surface.position, gloss.frame, gloss.view, gloss.warps);
  if (surface.lobe == LUX_GGX) plain = lux_shine(sight, lux_highlight(gloss.view, gloss.fit, sight), surface.f0);
  if (!lux_is_textured(light)) return plain;

  vec3 per_nit = vec3(1.0 / (sight.luminance.r + sight.luminance.g + sight.luminance.b + LUX_TINY));
  LuxScreen screen =
      lux_screen(light, surface, gloss, lux_flat_half_size(light), dot(surface.f0 * sight.luminance, per_nit));
  LuxLighting tints =
      lux_tints(screen, sight, LUX_PI * vec2(dot(plain.diffuse, per_nit), dot(plain.specular, per_nit)));
  return LuxLighting(plain.diffuse * tints.diffuse, plain.specular * tints.specular);
}

#endif
