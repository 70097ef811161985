// Anisotropic GGX over an emitter, with nothing fitted. docs/area-lights.md derives this at more length.
//
// Lambert's formula gives the share of the lobe that a polygon of facets holds (see facets.glsl). The emitter's rim is
// curved in that space, and is taken as a polygon whose corners lie where the lobe is brightest. What is left, Smith's
// shadowing and Fresnel, is smooth, and is taken at two points for each pair of the polygon's edges.
#ifndef LUXPROBE_PHYSICAL_STREAK_GLSL
#define LUXPROBE_PHYSICAL_STREAK_GLSL

#include "luxprobe/facets.glsl"
#include "luxprobe/physical/rim.glsl"

// The facet that reflects light from a direction of the given length.
vec3 lux_facet(LuxFacets facets, vec3 to_light, float size) { return (to_light + size * facets.view) * facets.stretch; }

vec3 lux_facet(LuxFacets facets, vec3 to_light) { return lux_facet(facets, to_light, length(to_light)); }

// Between two unit facets.
vec3 lux_lambert_edge(vec3 from, vec3 to) { return cross(from, to - from) * lux_angle_over_sine(length(from + to)); }

// Pi times the highlight, for f0 = 1 and for f0 = 0, from the kite between the hub and three corners. `spokes` is the
// part of Lambert's sum that leads out to `a` and back from `c`. A kite that runs clockwise takes light away.
vec2 lux_streak_kite(LuxFacets facets, vec3 hub, vec3 spokes, vec3 a, vec3 b, vec3 c) {
  vec3 flux = spokes + lux_lambert_edge(a, b) + lux_lambert_edge(b, c);
  float visible = dot(flux, facets.view * facets.alphas);
  vec3 mean = flux * ((visible < 0.0f ? -1.0f : 1.0f) * inversesqrt(dot(flux, flux) + LUX_TINY));
  vec3 spread =
      (b - hub) * 0.28f;  // A triangle's standard deviation is 0.24 of its height; a sphere's curve adds to that.
  vec3 light = lux_facet_light(facets, mean + spread) + lux_facet_light(facets, mean - spread);
  return vec2(light.y, light.z) * (visible / (light.x + 1e-20f));
}

// Where a curve of facets is best given a corner: about where its bulge from the chord looks largest. That is its
// middle under a broad lobe, and the very place where it crosses a thin one. The ends are bearings.
//
// With ends of unit length the curve is (from + to) cosh s + (to - from) sinh s + 2 control. The shortest of those is
// found for opposite ends, and the rest of the divisor keeps that answer near 0 for ends that are not.
float lux_best_corner(vec4 from, vec3 control, vec4 to) {
  float scale = sqrt(from.w * to.w);
  vec2 leans = vec2(dot(control, vec3(from)), dot(control, vec3(to))) * scale;
  // The exponential of |s| is `growth` over `divisor`, where sinh s is `lean` over that.
  float lean = leans.x - leans.y;
  float divisor = 2.0f + 0.25f * abs(leans.x + leans.y);
  float growth = abs(lean) + sqrt(divisor * divisor + lean * lean);
  vec2 odds = vec2(scale, from.w) * lux_select(lean < 0.0f, vec2(divisor, growth), vec2(growth, divisor));
  return odds.x / (odds.x + odds.y);
}

// A corner between two others, moved out until their triangle has the area of a parabola's segment, which is a third
// more. Between ends that lie on opposite sides of the lobe, the corner is where it must be already.
vec3 lux_rounded_corner(vec3 from, vec3 corner, vec3 to) {
  vec3 normal = cross(from, to - from);
  float push = dot(corner, normal) * length(from + to) / (6.0f * dot(normal, normal) + 1e-30f);
  return vec3(lux_bearing(corner + normal * push));
}

// One piece of the rim, as four edges.
vec2 lux_streak_wedge(LuxFacets facets, vec3 hub, mat3 piece) {
  // A circle of directions is a quadratic curve of facets too, with this control point; any other nearly so.
  vec2 sizes = vec2(length(piece[0]), length(piece[2]));
  vec2 along = vec2(dot(piece[0], piece[1]), dot(piece[2], piece[1]));
  vec3 control =
      lux_facet(facets, piece[1], (along.x * sizes.y + along.y * sizes.x) / (2.0f * sizes.x * sizes.y + 1e-30f));
  vec3 start = lux_facet(facets, piece[0], sizes.x);
  vec3 end = lux_facet(facets, piece[2], sizes.y);
  vec4 first = lux_bearing(start);
  vec4 last = lux_bearing(end);

  float t = lux_best_corner(first, control, last);
  vec4 middle = lux_bearing(lux_facet(facets, lux_point_on(piece, t)));
  float early = t * lux_best_corner(first, mix(start, control, t), middle);
  float late = mix(t, 1.0f, lux_best_corner(middle, mix(control, end, t), last));

  vec3 a = vec3(first);
  vec3 c = vec3(middle);
  vec3 e = vec3(last);
  vec3 b = lux_rounded_corner(a, lux_facet(facets, lux_point_on(piece, early)), c);
  vec3 d = lux_rounded_corner(c, lux_facet(facets, lux_point_on(piece, late)), e);
  vec3 spoke = lux_lambert_edge(hub, c);
  return lux_streak_kite(facets, hub, lux_lambert_edge(hub, a) - spoke, a, b, c) +
         lux_streak_kite(facets, hub, spoke - lux_lambert_edge(hub, e), c, d, e);
}

// The highlight under one nit, for f0 = 1 and for f0 = 0. The rim is in the frame of `facets`, and
// `hub` is a unit direction within it.
vec2 lux_streak_highlight(LuxFacets facets, LuxRim rim, vec3 hub) {
  hub = vec3(lux_bearing(lux_facet(facets, hub, 1.0f)));
  vec2 sum = vec2(0.0f);
  LuxRound way = lux_start_round(rim);
  do {
    way = lux_go_on(way, rim);
    if (way.shows) sum += lux_streak_wedge(facets, hub, way.piece);
  } while (!way.is_last);
  float white = clamp(sum.x / LUX_PI, 0.0f, 1.0f);  // Nothing outshines its source.
  return vec2(white, clamp(sum.y / LUX_PI, 0.0f, white));
}

#endif
