// A disk's outline is the unit circle. Seen from a point it is an elliptic cone, and stays one under any warp, so its
// moment has a closed form: Heitz and Hill (2017) give it for the whole cone, and here the horizon cuts it too.
#ifndef LUXPROBE_PHYSICAL_CONE_GLSL
#define LUXPROBE_PHYSICAL_CONE_GLSL

#include "luxprobe/physical/outline.glsl"

// The one positive root of x^3 + c2 x^2 + c1 x - c0, whose other two are negative. Only the root that lies farthest
// from the rest is well conditioned, so that one comes first (Blinn 2007). By Viete's formula it is `reach` from the
// mean of the three: above it if the skew is positive, and otherwise below.
float lux_positive_root(float c2, float c1, float c0) {
  float mean = c2 * (-1.0f / 3.0f);
  float spread2 = max(mean * mean - c1 * (1.0f / 3.0f), 1e-24f);
  float spread = sqrt(spread2);
  float skew = (mean * (mean * mean - 0.5f * c1) + 0.5f * c0) / (spread2 * spread);
  float s = min(abs(skew), 1.0f);  // The polynomial is 2 cos(acos(s) / 3), within 1e-5.
  float reach = spread * (1.7320597f + s * (0.33285804f + s * (-0.09201052f + s * (0.03528473f - s * 0.00819881f))));

  // Dividing by the lowest root leaves x^2 + 2 half_sum x - product.
  float inverse_lowest = 1.0f / max(reach - mean, LUX_TINY);
  float product = c0 * inverse_lowest;
  float half_sum = 0.5f * (c1 + product) * inverse_lowest;
  float larger = abs(half_sum) + sqrt(half_sum * half_sum + product);
  float deflated = lux_select(half_sum > 0.0f, product / (larger + LUX_TINY), larger);

  float x = lux_select(skew > 0.0f, mean + reach, deflated);
  // A root this small is lost in the sum above, but the linear terms alone then give it to 1 part in 300.
  x = lux_select(min(c1 - 300.0f * c2 * abs(x), c2) > 0.0f, c0 / max(c1, LUX_TINY), x);
  // One step of Newton's method finds the last digits.
  return max((x * x * (2.0f * x + c2) + c0) / max(x * (3.0f * x + 2.0f * c2) + c1, LUX_TINY), 1e-24f);
}

// The same cone on a basis of square vectors: the long and short half axes of its section, and its own axis.
struct LuxCone {
  mat3 basis;
  vec3 squares;  // Of their lengths.
  vec3 heights;
};

// The outline is x^2 + y^2 - z^2 = 0, so any Lorentz transformation of the basis draws the same cone: a boost centres
// it, and a turn squares it. Each vector carries its height along as a fourth component, so that every warp of one
// emitter is clipped by the same horizon.
LuxCone lux_square_cone(mat3 basis, float volume, vec3 heights) {
  vec3 u = basis[0];
  vec3 v = basis[1];
  vec3 c = basis[2];
  vec3 u_v = cross(u, v);
  vec3 v_c = cross(v, c);
  vec3 c_u = cross(c, u);
  float sides = dot(u, u) + dot(v, v);
  float face = dot(u_v, u_v);
  // No such transformation changes these coefficients. On a square basis the cubic is (x + u.u) (x + v.v) (x - c.c).
  float axis2 = lux_positive_root(sides - dot(c, c), face - dot(v_c, v_c) - dot(c_u, c_u), volume * volume);

  // That root's eigenvector is `centre`, the q on the cone's axis. `axis` is its place in space, multiplied out so that
  // nothing cancels, and `boost` is 1 / sqrt(1 - |centre|^2).
  float inverse = 1.0f / (face + axis2 * (sides + axis2) + LUX_TINY);
  vec2 centre = vec2(dot(u_v, v_c) - axis2 * dot(u, c), dot(u_v, c_u) - axis2 * dot(v, c)) * inverse;
  vec3 axis = (u_v * volume + (cross(u, c_u) - cross(v, v_c) + c * axis2) * axis2) * inverse;
  float boost = sqrt(axis2 / (dot(axis, axis) + LUX_TINY));

  vec4 new_c = vec4(axis, dot(heights, vec3(centre, 1.0f))) * boost;
  vec4 drift = (vec4(c, heights.z) + new_c) * (boost / (1.0f + boost));
  vec4 new_u = vec4(u, heights.x) + drift * centre.x;
  vec4 new_v = vec4(v, heights.y) + drift * centre.y;

  // Jacobi's rotation. A round section has no long axis; the last terms of `lead` then choose one.
  float excess = 0.5f * (dot(vec3(new_u), vec3(new_u)) - dot(vec3(new_v), vec3(new_v)));
  float shear = dot(vec3(new_u), vec3(new_v));
  float lead = abs(excess) + sqrt(excess * excess + shear * shear) + 1e-12f * axis2 + 1e-18f;
  vec2 turn = normalize(lux_select(excess < 0.0f, vec2(shear, lead), vec2(lead, shear)));
  vec4 major = new_u * turn.x + new_v * turn.y;
  vec4 minor = new_v * turn.x - new_u * turn.y;

  LuxCone cone;
  cone.basis = mat3(vec3(major), vec3(minor), vec3(new_c));
  cone.squares = vec3(dot(vec3(major), vec3(major)), dot(vec3(minor), vec3(minor)), axis2);
  cone.heights = vec3(major.w, minor.w, new_c.w);
  return cone;
}

// The part of the unit circle above the horizon: it runs from `rise` through `top` to `set`.
struct LuxArc {
  vec2 top;
  vec2 rise;
  vec2 set;
  float cos_half;  // -1 when all of the circle shows, and 1 when none does.
};

LuxArc lux_clip_circle(vec3 heights) {
  vec2 slope = vec2(heights);
  slope = lux_select(dot(slope, slope) > LUX_TINY, slope, vec2(2e-18f, 0.0f));  // If level, any unit `top` will do.
  float inverse_slope = inversesqrt(dot(slope, slope));
  LuxArc arc;
  arc.top = slope * inverse_slope;
  arc.cos_half = clamp(-heights.z * inverse_slope, -1.0f, 1.0f);
  float sin_half = sqrt((1.0f - arc.cos_half) * (1.0f + arc.cos_half));
  arc.rise = lux_turned(arc.top, vec2(arc.cos_half, -sin_half));
  arc.set = lux_turned(arc.top, vec2(arc.cos_half, sin_half));
  return arc;
}

// About how far from the centre of a unit disk the centroid of what shows lies: a parabola through those of the whole,
// of half (4 / 3 pi) and of a sliver.
float lux_cap_centroid(float cos_half) { return 0.425f + cos_half * (0.5f + 0.075f * cos_half); }

// On the cone's own basis, q x dq = (-cos t, -sin t, 1) dt and |p|^2 = (stretch.x cos t)^2 + (stretch.y sin t)^2. So
// the three parts of the arc's flux are elementary: an asinh, an arctangent of the kind that a straight edge has, and
// the angle that the stretched arc spans. The chord along the horizon closes the outline.
vec3 lux_cone_moment(LuxCone cone) {
  LuxArc arc = lux_clip_circle(cone.heights);
  vec2 stretch = sqrt(vec2(cone.squares) + cone.squares.z);
  float focus = sqrt(max(cone.squares.x - cone.squares.y, 0.0f));
  vec2 rise = arc.rise * stretch;
  vec2 set = arc.set * stretch;
  float inverse_rise = inversesqrt(dot(rise, rise) + LUX_TINY);
  float inverse_set = inversesqrt(dot(set, set) + LUX_TINY);
  float angle = lux_angle_between(rise * inverse_rise, set * inverse_set);
  float sideways = (arc.set.y - arc.rise.y) * inverse_rise * inverse_set;

  vec3 flux;
  flux.x = -sideways * lux_asinh_over_x(abs(sideways) * focus * stretch.x);
  flux.y = (arc.set.x - arc.rise.x) * lux_edge_weight(lux_bearing(vec3(stretch.y, focus * arc.rise.x, 0.0f)),
                                                      lux_bearing(vec3(stretch.y, focus * arc.set.x, 0.0f)));
  flux.z = lux_select(arc.cos_half < 0.0f, 2.0f * LUX_PI - angle, angle) / (stretch.x * stretch.y);
  vec3 chord = cross(vec3(arc.set, 1.0f), vec3(arc.rise, 1.0f));
  flux += chord * lux_horizon_weight(cone.basis * vec3(arc.set, 1.0f), cone.basis * vec3(arc.rise, 1.0f),
                                     lux_cofactors(cone.basis) * chord);

  // The basis is square, so each part of the flux gives one of the moment; damped as in lux_moment_from_flux.
  float along = flux.z / cone.squares.z;
  float damping = LUX_THIN * cone.squares.z;
  vec2 across =
      (vec2(flux) + arc.top * lux_cap_centroid(arc.cos_half) * (damping * along)) / (vec2(cone.squares) + damping);
  return cone.basis * vec3(across, along) * (arc.cos_half < 1.0f ? 0.5f : 0.0f);
}

// Stands for the cosine of a right angle: a cone so wide leaves out 1e-10 of the light of a whole sky.
const float LUX_WHOLE_SKY = 1e-5f;

// The cosine of the angle between a ball's centre and its silhouette.
float lux_cos_silhouette(float sine) { return sqrt(max((1.0f - sine) * (1.0f + sine), LUX_WHOLE_SKY * LUX_WHOLE_SKY)); }

#endif
