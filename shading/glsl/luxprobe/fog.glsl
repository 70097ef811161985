// Single scattering in a uniform medium: the light of lux_evaluate, gathered along a ray.
#ifndef LUXPROBE_FOG_GLSL
#define LUXPROBE_FOG_GLSL

#include "luxprobe/lighting.glsl"

// Define this first as an extension's entry point, to have its lights here too.
#ifndef LUX_EVALUATE
#define LUX_EVALUATE lux_evaluate
#endif

// Along each ray, for each light; even. A driver that limits loops counts each step times the light's samples.
const int LUX_FOG_STEPS = 24;

// Spans are (first, last) distances along the ray. `start` is the ray's origin, seen from the light.

// Where the ray is in front of a plane through the light.
vec2 lux_span_in_front(vec3 start, vec3 direction, vec3 normal) {
  float rate = dot(direction, normal);
  float crossing = -dot(start, normal) / max(abs(rate), 1e-18);
  return rate >= 0.0 ? vec2(crossing, LUX_NO_RANGE) : vec2(0.0, -crossing);
}

// Where the ray is within a cone narrower than a half space. Seen from the apex the ray sweeps a great circle, on which
// the cone is an arc; unlike the roots of the usual quadratic, the arc's ends stay apart for a ray through the apex.
vec2 lux_span_in_cone(vec3 start, vec3 direction, vec3 axis, float cos_angle) {
  vec3 to_closest = lux_part_square_to(direction, start);
  vec2 middle = vec2(dot(axis, lux_unit_square_to(direction, start)), dot(axis, direction));
  float width_squared = dot(middle, middle) - cos_angle * cos_angle;
  vec2 aside = sqrt(max(width_squared, 0.0)) * vec2(-middle.y, middle.x);
  vec2 first = cos_angle * middle - aside;
  vec2 last = cos_angle * middle + aside;
  if (width_squared <= 0.0 || max(first.x, last.x) <= 0.0) return vec2(0.0);
  vec2 ends = length(to_closest) * vec2(first.y, last.y) / max(vec2(first.x, last.x), 1e-18) - dot(start, direction);
  return vec2(first.x > 0.0 ? ends.x : 0.0, last.x > 0.0 ? ends.y : LUX_NO_RANGE);
}

// The part of the ray that a placed light can reach. Steps that keep to it never straddle an edge of the light.
vec2 lux_lit_span(LuxLight light, vec3 start, vec3 direction) {
  vec3 half_sizes = lux_is_emitter(light) ? lux_half_sizes(light) : vec3(0.0);
  float reach = light.range + (length(half_sizes.xy) + half_sizes.z);
  float half_chord = sqrt(max(reach * reach - lux_length_squared(cross(start, direction)), 0.0));
  vec2 span = vec2(-half_chord, half_chord) - dot(start, direction);
  if (lux_is_flat(light) && !light.two_sided) {
    span = lux_overlap(span, lux_span_in_front(start, direction, light.direction));
  }
  if (light.type == LUX_SPOT && light.cos_outer >= 0.0) {
    span = lux_overlap(span, lux_span_in_cone(start, direction, light.direction, max(light.cos_outer, 1e-4)));
  }
  return span;
}

// The point of a placed light that the ray passes closest to, or near enough.
vec3 lux_passed_point(LuxLight light, vec3 start, vec3 direction) {
  if (lux_is_flat(light)) return start + lux_to_representative(light, -start, direction);
  if (!lux_is_emitter(light)) return vec3(0.0);
  vec3 axis_across = lux_part_square_to(direction, light.right);
  vec3 on_line = light.right * (dot(start, axis_across) / max(dot(axis_across, axis_across), 1e-12));
  return lux_clamp_along(light.right, 2.0 * lux_half_sizes(light).x, on_line);
}

float lux_fog_transmittance(LuxFog fog, float distance) { return exp(-fog.extinction * distance); }

// The lit part of a ray. Its steps are even in u, from bounds.x to bounds.y.
struct LuxFogPath {
  vec2 bounds;
  float focus;
  float scale;
  bool even;
};

LuxFogPath lux_fog_path(LuxLight light, LuxFog fog, vec3 eye, vec3 direction, float distance) {
  bool placed = light.type != LUX_DIRECTIONAL && !lux_is_all_around(light);
  vec3 start = eye - light.position;
  vec2 span = vec2(0.0, min(distance, 16.0 / max(fog.extinction, 1e-12)));  // exp(-16) is below a float's last digit.
  if (placed) span = lux_overlap(span, lux_lit_span(light, start, direction));
  if (span.y <= span.x) return LuxFogPath(vec2(0.0), 0.0, 0.0, true);

  // Steps grow with the distance from where the ray passes the light: t = focus + scale sinh(u). That flattens a
  // point's 1/d^2, as the equiangular steps of Kulla and Fajardo 2012 do, but also suits a tube's 1/d and needs no
  // tangent.
  float focus = 0.0;
  float scale = span.y;
  if (placed) {
    focus = clamp(dot(lux_passed_point(light, start, direction) - start, direction), span.x, span.y);
    vec3 passing = start + focus * direction;
    scale = max(length(passing), 0.01);
    if (lux_is_emitter(light)) {
      // Close to an emitter the light levels off, over a length that grows with its size.
      scale = sqrt(max(lux_nearest_distance_squared(light, passing), max(lux_shown_area(light) / 16.0, 1e-4)));
    }
  }
  vec2 bounds = lux_asinh((span - focus) / scale);
  // A span far shorter than the scale would be lost in the logarithm's rounding; even steps serve it as well.
  bool even = span.y - span.x < 0.01 * scale;
  if (even) bounds = (span - focus) / scale;
  return LuxFogPath(bounds, focus, scale, even);
}

// The distance at this share of a path, and the share of the light there that reaches the eye, for each unit of that.
vec2 lux_fog_place(LuxFogPath path, LuxFog fog, float share) {
  float u = path.bounds.x + (path.bounds.y - path.bounds.x) * share;
  float growth = exp(u);
  float t = path.focus + path.scale * (path.even ? u : 0.5 * (growth - 1.0 / growth));
  float pace = path.scale * (path.bounds.y - path.bounds.x) * 0.5 * (growth + 1.0 / growth);
  return vec2(t, fog.extinction * pace * lux_fog_transmittance(fog, t));
}

LuxSurface lux_air(LuxFog fog, vec3 direction) {
  return LuxSurface(vec3(0.0), 1.0, -direction, LUX_MEDIUM, -direction, fog.anisotropy, vec3(1.0), 1.0,
                    vec3(1.0, 0.0, 0.0), fog.extinction);
}

// The nits that the fog scatters from one light to the eye, along the first `distance` metres of a ray. `direction` is
// a unit vector. The light is dimmed on both legs of its way; a distant one only on the way to the eye.
vec3 lux_fog_glow(LuxLight light, LuxFog fog, vec3 eye, vec3 direction, float distance) {
  LuxFogPath path = lux_fog_path(light, fog, eye, direction, distance);
  if (path.scale == 0.0) return vec3(0.0);
  LuxSurface air = lux_air(fog, direction);
  vec3 sum = vec3(0.0);
  for (int i = 0; i < LUX_FOG_STEPS; ++i) {
    // Each pair of steps is a two-point Gauss rule.
    vec2 place = lux_fog_place(path, fog, (float(i) + ((i & 1) == 0 ? 0.42264973 : 0.57735027)) / float(LUX_FOG_STEPS));
    air.position = eye + place.x * direction;
    sum += LUX_EVALUATE(light, air).specular * place.y;
  }
  return sum * fog.albedo / float(LUX_FOG_STEPS);
}

#endif
