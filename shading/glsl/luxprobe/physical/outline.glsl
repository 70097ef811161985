// What every shape has in common.
//
// Directions are in the surface's frame, with z along the normal. A shape is an outline of points q, of about unit size
// whatever the emitter's, and a `basis` that puts each in space at p = basis q. Clipping and areas are worked out on q,
// where they lose nothing as the emitter shrinks.
//
// In the plane q.z = 1, a patch dA covers a solid angle of volume dA / |p|^3, where the `volume` is the basis's
// determinant. So each shape finds, for its part above the horizon,
//
//   moment = the integral of p / |p|^4 dA,  and the vector irradiance of one nit is volume x moment.
//
// The volume vanishes with the emitter's size and the moment does not, which is why the two are kept apart. Lambert
// (1760) turns the vector irradiance into half the integral of p x dp / |p|^2 around the outline. In terms of q,
//
//   flux = the integral of q x dq / |p|^2, anticlockwise,  and flux = 2 transpose(basis) moment.
//
// The moment of the same outline after a linear `warp` of space gives the integral of a linearly transformed cosine
// (Heitz, Dupuy, Hill and Neubelt 2016).
//
// Unless a comment says otherwise, a constant of 1e-9 or less only keeps a divisor off zero, and the product of a few
// such quotients finite. It changes no value that a float resolves.
#ifndef LUXPROBE_PHYSICAL_OUTLINE_GLSL
#define LUXPROBE_PHYSICAL_OUTLINE_GLSL

#include "luxprobe/emitter.glsl"
#include "luxprobe/physical/angles.glsl"
#include "luxprobe/physical/warps.glsl"

// An emitter as one surface sees it.
struct LuxSight {
  vec3 luminance;  // Times the volume, which keeps it finite at zero size.
  vec3 plain;      // The moment with no warp.
  LuxWarps warps;  // Narrowed for that.
  vec3 core;       // The moments after each warp, in the warped space.
  vec3 skirt;
  float volume;
  bool encloses;  // The surface is inside it.
  // The square of its size over its distance: after the core's warp, after the skirt's, with none, and along y alone.
  vec4 spread;
};

// The members of LuxSight that need no warp, which is all that the lobes with no fit take from it.
struct LuxGlimpse {
  vec3 luminance;
  vec3 plain;
  bool encloses;
};

vec3 lux_warped_squares(LuxWarps warps, vec3 v) {
  return vec3(lux_length_squared(warps.core * v), lux_length_squared(warps.skirt * v), lux_length_squared(v));
}

// LuxSight.spread of the ellipse with these two half axes and this centre.
vec4 lux_spread(LuxWarps warps, vec3 u, vec3 v, vec3 centre) {
  vec3 distances = lux_warped_squares(warps, centre) + 1e-18f;
  return vec4(lux_warped_squares(warps, u) + lux_warped_squares(warps, v), u.y * u.y + v.y * v.y) /
         vec4(distances, distances.z);
}

// The square of the angle below which a float no longer resolves one side of an outline from the other. Across less
// than this, the moment leans on the outline's middle instead. Either way it errs by about 1e-4 radians at most.
const float LUX_THIN = 1e-6f;

// The transpose of the inverse, times the determinant.
mat3 lux_cofactors(mat3 m) { return mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1])); }

// The height of q above the horizon is its dot product with this.
vec3 lux_heights(mat3 basis) { return vec3(basis[0].z, basis[1].z, basis[2].z); }

// A rect or a disk, with the members of LuxSight of the same names.
struct LuxFlat {
  mat3 basis;
  float volume;
  vec3 luminance;
};

// A moment depends on directions alone, so space is scaled until the emitter reaches about 1 from the surface. Its area
// is `outline_area` times the two half sizes, which then cancel from the luminance times the volume.
LuxFlat lux_flat(LuxLight light, vec3 position, mat3 frame, vec2 half_size, float outline_area) {
  vec3 centre = light.position - position;
  float front = -dot(centre, light.direction);
  float reach2 = dot(centre, centre) + dot(half_size, half_size);
  bool lit = lux_faces(light, -centre) && reach2 > 1e-24f;
  // If it gives no light, any harmless place will do.
  centre = lux_select(lit, centre, -light.direction);
  front = lux_select(lit, front, 1.0f);
  reach2 = lux_select(lit, reach2, 1.0f + dot(half_size, half_size));
  float scale = inversesqrt(reach2);
  float depth = max(abs(front) * scale, 1e-9f);
  vec2 size = half_size * scale;
  vec3 up = lux_up(light) * lux_select(front < 0.0f, -size.y, size.y);  // The sign keeps the volume positive.
  return LuxFlat(mat3(frame * light.right * size.x, frame * up, frame * centre * scale), size.x * size.y * depth,
                 lux_peak_candela(light) * lux_select(lit, depth * scale * scale / outline_area, 0.0f));
}

// A straight edge's part of the flux.
vec3 lux_edge_flux(mat3 basis, vec3 from, vec3 to) {
  return cross(from, to) * lux_edge_weight(lux_bearing(basis * from), lux_bearing(basis * to));
}

// The weight of the edge along the horizon. However large an emitter is, that edge may pass close by the surface and
// span nearly half a turn. Only `a_cross_b`, taken from the outline and not from the rounded ends, says how nearly.
float lux_horizon_weight(vec3 a, vec3 b, vec3 a_cross_b) {
  float inverse = lux_nearness(a) * lux_nearness(b);
  float cosine = dot(a, b) * inverse;
  float sum = 2.0f + 2.0f * abs(cosine);  // Past a right angle, 2 + 2 cos is taken as 4 sin^2 / (2 - 2 cos).
  return inverse * lux_angle_over_sine(
                       sqrt(lux_select(cosine < 0.0f, 4.0f * lux_length_squared(a_cross_b * inverse) / sum, sum)));
}

// Solves flux = 2 transpose(basis) moment. Done outright that is Lambert's formula, which cancels to noise when the
// outline looks thin. So of the three equations only that along c, the way to `middle`, is held exactly. That q must
// lie within the outline, where the equation's terms all have one sign. With m = 2 moment, the rest is Tikhonov's
// damped least squares:
//
//   the least (u.m - flux.x)^2 + (v.m - flux.y)^2 + damping |m|^2  for which  c.m = radial.
//
// By Cramer's rule that is a ratio of two quadratics in the damping. Their three terms are the solutions for an area,
// for a line, and for a point, whose moment lies along c.
vec3 lux_moment_from_flux(mat3 basis, float volume, vec3 flux, vec3 middle) {
  vec3 u = basis[0];
  vec3 v = basis[1];
  vec3 c = basis * middle;
  float radial = max(dot(flux, middle), 0.0f);
  float determinant = volume * middle.z;

  vec3 v_c = cross(v, c);
  vec3 c_u = cross(c, u);
  vec3 area = v_c * flux.x + c_u * flux.y + cross(u, v) * radial;
  vec3 solution = area * determinant;
  float total = determinant * determinant + 1e-36f;

  // `area` is twice the vector irradiance. An outline that gives over 0.16% of a whole sky's is not thin, however near
  // its plane the surface is.
  float thinness = 1.0f - 1e4f * dot(area, area);
  if (thinness > 0.0f) {
    float damping = 8.0f * LUX_THIN * thinness / (radial + 1e-9f);  // 8 / radial is |c|^2 for a distant square.
    vec3 line = cross(c_u, c * flux.x - u * radial) - cross(v_c, c * flux.y - v * radial);
    solution += (line + c * (radial * damping)) * damping;
    total += damping * (dot(v_c, v_c) + dot(c_u, c_u) + damping * dot(c, c));
  }
  return solution * (0.5f / total);
}

#endif
