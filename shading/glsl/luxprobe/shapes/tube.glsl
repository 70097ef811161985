// A tube, under every model. shapes.glsl says what each function gives.
#ifndef LUXPROBE_SHAPES_TUBE_GLSL
#define LUXPROBE_SHAPES_TUBE_GLSL

#include "luxprobe/glow.glsl"
#include "luxprobe/physical/cone.glsl"
#include "luxprobe/physical/rim.glsl"
#include "luxprobe/physical/warped_capsule.glsl"
#include "luxprobe/sampling.glsl"

vec3 lux_tube_half_sizes(LuxLight light) { return vec3(0.5f * light.tube_length, 0.0f, light.radius); }

float lux_tube_shown_area(LuxLight light) { return light.radius * (LUX_PI * light.radius + 2.0f * light.tube_length); }

vec3 lux_nearest_on_axis(LuxLight light, vec3 offset) {
  return lux_clamp_along(light.right, light.tube_length, offset);
}

vec3 lux_tube_nearest_point(LuxLight light, vec3 offset) {
  vec3 on_axis = lux_nearest_on_axis(light, offset);
  return on_axis + lux_limit_length(offset - on_axis, light.radius);
}

// Its outline is two straight edges, each joining the silhouettes of the balls at its ends.
//
// The basis's z points to the nearest point of the axis, its x lies in the plane of the axis and the surface, and its y
// is square to that plane. The points q are not brought to z = 1, since a flux is the same for any length of each.

// A tube scaled until the nearest point of its axis is 1 away: `along` the axis, and `across` it.
struct LuxTube {
  float along;
  float across;
  float radius;
  float half_width;  // The length of the basis's first vector; `radius` is that of its second.
};

// The end that lies `offset` beyond the nearest point, on the given side: 1 or -1. Its circle is the silhouette of its
// ball, in unit directions. The arc stops where it meets the two planes through the surface that touch the cylinder,
// whose half angle has the sine `side_sine`.
LuxEnd lux_tube_end(LuxTube tube, float offset, float side) {
  vec2 centre = vec2(offset * tube.across, 1.0f + offset * tube.along);
  float nearness = inversesqrt(dot(centre, centre));
  vec2 axis = centre * nearness;
  float sine = tube.radius * nearness;
  vec2 outward = vec2(axis.y, -axis.x) * (side * sine);
  axis *= lux_cos_silhouette(sine);
  float side_sine = tube.radius / max(tube.across, tube.radius);

  LuxEnd end;
  end.circle = mat3(vec3(outward.x / tube.half_width, 0.0f, outward.y), vec3(0.0f, side * nearness, 0.0f),
                    vec3(axis.x / tube.half_width, 0.0f, axis.y));
  end.turn = normalize(vec2(side * (tube.along + offset) * nearness * side_sine, lux_cos_silhouette(side_sine)));
  end.half_angle = lux_angle_between(vec2(1.0f, 0.0f), end.turn);
  end.first = end.circle * vec3(end.turn.x, -end.turn.y, 1.0f);
  end.last = end.circle * vec3(end.turn, 1.0f);
  return end;
}

// A q within what shows of the tube, whose axis rises by `slope`. Of the stretch of the axis whose balls reach above
// the horizon, it takes the ball that looks halfway along, and then the centroid of that ball's cap.
vec3 lux_tube_middle(LuxTube tube, vec2 ends, vec3 heights, float slope) {
  float cut = clamp(-(heights.z + tube.radius) / (abs(slope) > 1e-18f ? slope : 1e-18f), ends.y, ends.x);
  ends = lux_select(slope < -1e-18f, vec2(cut, ends.y), vec2(ends.x, cut));
  vec2 nearness = inversesqrt(1.0f + ends * (2.0f * tube.along + ends));
  float offset = dot(ends, nearness) / (nearness.x + nearness.y);
  float lift = lux_cap_centroid(clamp(-(heights.z + offset * slope) / tube.radius, -1.0f, 1.0f)) * tube.radius;
  vec2 sizes = vec2(tube.half_width, tube.radius);
  vec3 middle = vec3(offset * tube.across / sizes.x, 0.0f, 1.0f + offset * tube.along) +
                vec3(vec2(heights) / sizes * (lift / sizes), heights.z * lift);
  return middle / max(middle.z, 0.01f);  // Only the top of a ball that all but touches the surface is so near.
}

// A tube as one surface sees it.
struct LuxCapsule {
  LuxTube tube;
  vec2 ends;  // Along the axis, from its nearest point.
  LuxEnd a;
  LuxEnd b;
  mat3 basis;
  vec3 axis;
  vec3 centre;
  float tube_length;
  vec3 luminance;  // These two are as in LuxSight.
  bool encloses;
};

LuxCapsule lux_capsule(LuxLight light, vec3 position, mat3 frame) {
  vec3 centre = light.position - position;
  vec3 axis = light.right;
  vec3 toward = lux_unit_square_to(axis, centre);
  float shift = clamp(-dot(centre, axis), -0.5f * light.tube_length, 0.5f * light.tube_length);
  vec2 nearest = vec2(dot(centre, axis) + shift, length(cross(axis, centre)));
  float scale = inversesqrt(dot(nearest, nearest) + LUX_TINY);
  float radius = max(light.radius * scale, 1e-12f);
  float tube_length = light.tube_length * scale;

  // From inside, a tube is a ball overhead that touches the surface.
  bool inside = dot(nearest, nearest) <= light.radius * light.radius + 1e-24f;
  LuxTube tube = LuxTube(nearest.x * scale, nearest.y * scale, radius, 0.0f);
  if (inside) tube = LuxTube(0.0f, 1.0f, 1.0f, 0.0f);
  axis = lux_select(inside, vec3(1.0f, 0.0f, 0.0f), frame * axis);
  toward = lux_select(inside, vec3(0.0f, 0.0f, 1.0f), frame * toward);
  // Seen from beyond an end, within the radius of its axis, that end hides all the rest.
  vec2 ends = (vec2(0.5f, -0.5f) * light.tube_length - shift) * (tube.across > tube.radius ? scale : 0.0f);
  // Any width gives the same moment. This one, about half of what the tube spans, keeps q near unit size.
  tube.half_width = tube.radius + 0.5f * tube.across * min(ends.x - ends.y, 1.0f);
  LuxEnd a = lux_tube_end(tube, ends.x, 1.0f);
  LuxEnd b = lux_tube_end(tube, ends.y, -1.0f);

  mat3 basis = mat3((axis * tube.across - toward * tube.along) * tube.half_width, cross(toward, axis) * tube.radius,
                    axis * tube.along + toward * tube.across);
  vec3 luminance =
      inside ? light.intensity * (light.radius > 0.0f ? tube.half_width * tube.radius : 0.0f)
             : lux_peak_candela(light) * (scale * scale * tube.half_width / (2.0f * tube_length + LUX_PI * radius));
  return LuxCapsule(tube, ends, a, b, basis, axis, lux_select(inside, toward, frame * centre * scale), tube_length,
                    luminance, inside);
}

LuxSight lux_see_tube(LuxLight light, vec3 position, mat3 frame, LuxView view, LuxWarps warps) {
  LuxCapsule capsule = lux_capsule(light, position, frame);
  LuxTube tube = capsule.tube;
  mat3 basis = capsule.basis;
  float volume = tube.half_width * tube.radius;
  vec3 heights = lux_heights(basis);
  vec3 middle = lux_tube_middle(tube, capsule.ends, heights, capsule.axis.z);

  LuxSight sight;
  sight.plain = lux_moment_from_flux(basis, volume, lux_capsule_flux(basis, capsule.a, capsule.b), middle);
  sight.warps = lux_narrowed(warps, view, sight.plain);
  mat3 core = sight.warps.core * basis;
  mat3 skirt = sight.warps.skirt * basis;
  mat2x3 flux = lux_warped_capsule_flux(core, skirt, heights, capsule.a, capsule.b);
  sight.luminance = capsule.luminance;
  sight.core = lux_moment_from_flux(core, volume, flux[0], middle);
  sight.skirt = lux_moment_from_flux(skirt, volume, flux[1], middle);
  sight.volume = volume;
  sight.encloses = capsule.encloses;
  // The spreads of a ball and of the axis add. A line has the variance of a half axis of 1 / sqrt(3) of its length.
  vec3 seen_centre = capsule.centre * lux_cos_silhouette(tube.radius);
  sight.spread =
      lux_spread(sight.warps, basis[0] * (tube.radius / tube.half_width), basis[1], seen_centre) +
      lux_spread(sight.warps, capsule.axis * (0.58f * min(capsule.tube_length, 1e6f)), vec3(0.0f), seen_centre);
  return sight;
}

LuxGlimpse lux_glimpse_tube(LuxLight light, vec3 position, mat3 frame) {
  LuxCapsule capsule = lux_capsule(light, position, frame);
  vec3 middle = lux_tube_middle(capsule.tube, capsule.ends, lux_heights(capsule.basis), capsule.axis.z);
  vec3 flux = lux_capsule_flux(capsule.basis, capsule.a, capsule.b);
  float volume = capsule.tube.half_width * capsule.tube.radius;
  return LuxGlimpse(capsule.luminance, lux_moment_from_flux(capsule.basis, volume, flux, middle), capsule.encloses);
}

// The half of an end before its tip, or after it.
mat2x3 lux_end_piece(mat3 basis, LuxEnd end, bool after) {
  vec2 turn = sqrt(max(0.5f + vec2(0.5f, -0.5f) * end.turn.x, 0.0f));
  return lux_round_piece(basis * end.circle, after ? end.turn : vec2(1.0f, 0.0f), turn);
}

// Each end and each edge is in two halves.
LuxRim lux_tube_rim(LuxLight light, vec3 position, mat3 frame) {
  LuxCapsule capsule = lux_capsule(light, position, frame);
  mat3 basis = capsule.basis;
  mat2x3 out_edge = lux_straight_piece(basis * capsule.a.last, basis * capsule.b.first);
  mat2x3 back_edge = lux_straight_piece(basis * capsule.b.last, basis * capsule.a.first);
  LuxRim rim;
  rim.pieces[0] = lux_end_piece(basis, capsule.a, false);
  rim.pieces[1] = lux_end_piece(basis, capsule.a, true);
  rim.pieces[2] = lux_straight_piece(rim.pieces[1][1], out_edge[0]);
  rim.pieces[3] = lux_straight_piece(out_edge[0], out_edge[1]);
  rim.pieces[4] = lux_end_piece(basis, capsule.b, false);
  rim.pieces[5] = lux_end_piece(basis, capsule.b, true);
  rim.pieces[6] = lux_straight_piece(rim.pieces[5][1], back_edge[0]);
  rim.pieces[7] = lux_straight_piece(back_edge[0], back_edge[1]);
  rim.count = 8;
  return rim;
}

LuxPattern lux_tube_pattern(LuxLight light, LuxPattern pattern, vec3 normal) {
  pattern =
      lux_round_pattern(light, pattern, pattern.to_centre + lux_nearest_on_axis(light, -pattern.to_centre), normal);
  pattern.cap = max(1.0f - pattern.cap, 0.0f);

  float outline = LUX_PI * light.radius + 2.0f * light.tube_length;
  float end_share = outline > 0.0f ? LUX_PI * light.radius / max(outline, LUX_TINY) : 1.0f;
  // The division depends on the light alone, or its steps would show across a surface.
  pattern.end_count = clamp(round(end_share * pattern.count), 0.125f * pattern.count, 0.875f * pattern.count);
  if (light.tube_length == 0.0f) pattern.end_count = pattern.count;

  float from_line_squared = lux_length_squared(cross(light.right, pattern.to_centre));
  pattern.side_normal = lux_unit_square_to(light.right, -pattern.to_centre);
  pattern.side_sine = sqrt(max(1.0f - light.radius * light.radius / max(from_line_squared, LUX_TINY), 0.0f));
  pattern.end_weight = end_share * pattern.cap / pattern.end_count;
  pattern.side_weight = (1.0f - end_share) * pattern.side_sine / max(pattern.count - pattern.end_count, 1.0f);
  return pattern;
}

// Spaced evenly over the outline. The ends together make one sphere: each normal belongs to the end that it points to.
LuxSample lux_tube_sample(LuxLight light, LuxPattern pattern, float index, vec2 spoke) {
  bool on_end = index < pattern.end_count;
  vec2 square = lux_square_sample(index - pattern.end_count, max(pattern.count - pattern.end_count, 1.0f));
  float sine = on_end ? sqrt(pattern.cap * (index + 0.5f) / pattern.end_count) : pattern.side_sine * square.y;
  float cosine = sqrt(max(1.0f - sine * sine, 1e-12f));
  vec3 normal = on_end ? pattern.frame * vec3(sine * spoke, -cosine)
                       : sine * cross(light.right, pattern.side_normal) + cosine * pattern.side_normal;
  vec2 side = vec2(square.x, 1.0f);
  if (pattern.crowded) {
    side =
        lux_crowd(square.x, 0.5f * light.tube_length, -dot(pattern.to_centre, light.right), pattern.nearest_distance);
  }
  float along = on_end ? (dot(normal, light.right) >= 0.0f ? 1.0f : -1.0f) : side.x;
  vec3 place = 0.5f * light.tube_length * along * light.right + light.radius * normal;
  return lux_sample_at(pattern.to_centre + place, normal,
                       (on_end ? pattern.end_weight : pattern.side_weight * side.y) / cosine);
}

LuxGlow lux_tube_glow(LuxLight light, vec3 to_centre) {
  return lux_glow_from(to_centre + lux_nearest_on_axis(light, -to_centre), light.radius + 0.25f * light.tube_length);
}

// That of the ball nearest to where the ray meets the plane that holds the axis and faces us.
vec3 lux_tube_representative(LuxLight light, vec3 to_centre, vec3 mirror) {
  vec3 end = lux_ray_end(to_centre, mirror, lux_part_square_to(light.right, to_centre), 0.5f * light.tube_length);
  return lux_ball_representative(light.radius, to_centre + lux_nearest_on_axis(light, end), mirror);
}

#endif
