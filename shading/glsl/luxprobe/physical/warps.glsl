// The linear warps of space that turn a cosine into each of the highlight's two narrow lobes.
//
// With h = l + v, GGX falls off as 1 / (h.x^2 + h.y^2 + alpha^2 h.z^2)^2. Under a warp M, a cosine falls off as
// 1 / |M l|^4. The two are alike about the mirror direction, where M has to undo a width of 2 alpha in the plane of the
// view, and of alpha h.z across it.
#ifndef LUXPROBE_PHYSICAL_WARPS_GLSL
#define LUXPROBE_PHYSICAL_WARPS_GLSL

#include "luxprobe/physical/fit.glsl"
#include "luxprobe/vectors.glsl"

// Each warp has determinant 1.
struct LuxWarps {
  mat3 core;
  mat3 skirt;
};

// Turns the lobe's axis to z and stretches x and y. Everything that tells x from y carries the view's sine, so the warp
// is round, whatever the frame, when the eye is overhead.
mat3 lux_warp(LuxView view, float log_stretch, float narrowing, vec3 shape) {
  float sine = view.direction.x;
  // The mirror direction, drawn toward the normal by roughness. This need only be near: the fit leans it the rest.
  vec2 axis = vec2(sine * (0.7f * view.alpha * view.alpha - 1.0f), view.direction.z + view.alpha * view.graze);
  axis = normalize(lux_turned(axis, vec2(1.0f, -shape.x * sine * view.alpha)));
  float x = exp2(log_stretch + shape.y);
  float y = exp2(log_stretch + shape.y + shape.z * sine * sine) / narrowing;
  float z = 1.0f / (x * y);
  return mat3(vec3(axis.y * x, 0.0f, axis.x * z), vec3(0.0f, y, 0.0f), vec3(-axis.x * x, 0.0f, axis.y * z));
}

// The warps for a view, whatever the light. Near a mirror the core alone is exact; the fit's corrections to it carry
// `graze`, and so vanish there. At alpha = 1 the width and the narrowing are both 1, which is the plain cosine.
LuxWarps lux_warps(LuxView view, LuxFit fit) {
  float width = 2.0f * view.alpha / (1.0f + view.alpha);
  float narrowing = mix(view.direction.z, 1.0f, view.alpha);
  float log_stretch = log2(narrowing / width) * (1.0f / 3.0f);  // Makes z / x in lux_warp equal to the width.
  return LuxWarps(lux_warp(view, log_stretch, narrowing, fit.core_shape * view.graze),
                  lux_warp(view, log_stretch, narrowing, fit.skirt_shape));
}

mat3 lux_scale_rows(mat3 m, vec3 factors) { return mat3(m[0] * factors, m[1] * factors, m[2] * factors); }

// GGX's width across the view is alpha h.z, where h.z = l.z + v.z. So at a grazing view it is a wedge that points at
// the horizon, and no one warp has that shape. Those above suit the bulk of the lobe, as if h.z were never much below
// alpha. For light at each of three heights, the wedge is narrower than they are by about sqrt(h.z^2 + alpha^2) / h.z.
// This is log2 of that, up to 100 times, faded by the view's squared sine so that the lobe stays round under an eye
// overhead.
vec3 lux_log_narrowing(LuxView view, vec3 heights) {
  vec3 share = (heights + view.direction.z) / view.alpha;
  return log2(1.0f + 1.0f / (share * share + 1e-4f)) * (0.5f * lux_square(view.direction.x));
}

// The warps for one emitter, whose light comes from about the direction `plain`: y is stretched against x and z by the
// narrowing, at determinant 1.
LuxWarps lux_narrowed(LuxWarps warps, LuxView view, vec3 plain) {
  float height = abs(plain.z) * inversesqrt(dot(plain, plain) + LUX_TINY);
  float root = exp2(lux_log_narrowing(view, vec3(height)).x * (1.0f / 3.0f));
  vec3 factors = vec3(1.0f / root, root * root, 1.0f / root);
  return LuxWarps(lux_scale_rows(warps.core, factors), lux_scale_rows(warps.skirt, factors));
}

#endif
