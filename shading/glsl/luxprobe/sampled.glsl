// The sampled model: an emitter as a fixed set of point lights. It serves any lobe.
//
// Samples go only where the surface can see them, and their weights are shares of the peak candela, not areas, so an
// emitter of zero size needs no path of its own.
#ifndef LUXPROBE_SAMPLED_GLSL
#define LUXPROBE_SAMPLED_GLSL

#include "luxprobe/emitter.glsl"
#include "luxprobe/lobes.glsl"

// Sample `index` of `count` in the square from -1 to 1: evenly spaced in x, and by the golden ratio in y. It covers a
// thin strip better than a grid does, and pairs of samples balance about the centre.
vec2 lux_square_sample(float index, float count) {
  float from_middle = index - 0.5 * (count - 1.0);
  return vec2(2.0 * from_middle / count, 2.0 * fract(0.5 + 0.618034 * from_middle) - 1.0);
}

// Turns a unit vector by the golden angle, which lays samples on Vogel's spiral with no call of sin or cos.
vec2 lux_next_spoke(vec2 spoke) { return lux_turned(spoke, vec2(-0.73736888, 0.67549029)); }

// Fog reaches right up to an emitter, where fixed samples would show as dots. So for a medium they crowd toward the
// nearest point, `focus` metres along an axis and `distance` away. Returns the new place, again from -1 to 1, and the
// factor on its weight.
vec2 lux_crowd(float place, float half_extent, float focus, float distance) {
  half_extent = max(half_extent, 1e-12);
  focus = clamp(focus / half_extent, -1.0, 1.0);
  float scale = clamp(distance / half_extent, 1e-3, 20.0);
  vec2 bounds = lux_asinh((vec2(-1.0, 1.0) - focus) / scale);
  float growth = exp(mix(bounds.x, bounds.y, 0.5 + 0.5 * place));
  return vec2(focus, 0.0) +
         0.5 * scale * vec2(growth - 1.0 / growth, (growth + 1.0 / growth) * 0.5 * (bounds.y - bounds.x));
}

struct LuxSample {
  vec3 to_light;  // Unit.
  float distance;
  float weight;  // Lux at normal incidence, for each unit of LuxPattern.strength.
};

// What the samples of one emitter, seen from one point, have in common.
struct LuxPattern {
  vec3 to_centre;
  vec3 strength;  // The peak candela; or the luminance, for a point inside.
  bool inside;
  bool crowded;
  float nearest_distance;
  float count;
  mat3 frame;  // Its third axis runs along the line of sight to a sphere, or to the nearest point of a tube's axis.
  float cap;   // Sphere: 1 - cos of its half angle. Tube: sin^2 of the half angle of the visible part of an end.
  // Of a tube alone:
  float end_count;    // How many samples go to the two round ends.
  float end_weight;   // Of each.
  float side_weight;  // Of each of the rest.
  vec3 side_normal;   // Of the line on the side that faces the surface.
  float side_sine;    // Of the half angle of the visible part of the side.
};

void lux_divide_tube(LuxLight light, inout LuxPattern pattern) {
  float outline = LUX_PI * light.radius + 2.0 * light.tube_length;
  float end_share = outline > 0.0 ? LUX_PI * light.radius / max(outline, LUX_TINY) : 1.0;
  // The division depends on the light alone, or its steps would show across a surface.
  pattern.end_count = clamp(round(end_share * pattern.count), 0.125 * pattern.count, 0.875 * pattern.count);
  if (light.tube_length == 0.0) pattern.end_count = pattern.count;

  float from_line_squared = lux_length_squared(cross(light.right, pattern.to_centre));
  pattern.side_normal = lux_unit_square_to(light.right, -pattern.to_centre);
  pattern.side_sine = sqrt(max(1.0 - light.radius * light.radius / max(from_line_squared, LUX_TINY), 0.0));
  pattern.end_weight = end_share * pattern.cap / pattern.end_count;
  pattern.side_weight = (1.0 - end_share) * pattern.side_sine / max(pattern.count - pattern.end_count, 1.0);
}

LuxPattern lux_pattern(LuxLight light, LuxSurface surface) {
  vec3 offset = surface.position - light.position;
  LuxPattern pattern = LuxPattern(-offset, lux_peak_candela(light), false, surface.lobe == LUX_MEDIUM,
                                  sqrt(lux_nearest_distance_squared(light, offset)), float(light.samples), mat3(1.0),
                                  0.0, 0.0, 0.0, 0.0, vec3(0.0), 0.0);
  if (lux_is_flat(light)) {
    pattern.frame = mat3(light.right, lux_up(light), light.direction);
    if (!lux_faces(light, offset)) pattern.strength = vec3(0.0);
    return pattern;
  }

  vec3 to_axis = pattern.to_centre + lux_nearest_on_axis(light, offset);
  float distance_squared = dot(to_axis, to_axis);
  float sin_squared = light.radius * light.radius / max(distance_squared, max(light.radius * light.radius, LUX_TINY));
  pattern.inside = distance_squared <= max(light.radius * light.radius, LUX_TINY);
  if (pattern.inside) pattern.strength = light.radius > 0.0 ? light.intensity : vec3(0.0);

  vec3 sight = pattern.inside ? surface.normal : lux_normalize_or(to_axis, surface.normal);
  vec3 across = lux_unit_square_to(sight, light.right);  // It turns smoothly with the sight, and so leaves no seam.
  pattern.frame = mat3(across, cross(sight, across), sight);
  if (light.type == LUX_TUBE) {
    pattern.cap = max(1.0 - sin_squared, 0.0);
    lux_divide_tube(light, pattern);
  } else {
    pattern.cap = sin_squared / (1.0 + sqrt(max(1.0 - sin_squared, 0.0)));
  }
  return pattern;
}

// A point on the emitter, whose normal is `normal` and which shows `share` of the greatest area when it faces us.
LuxSample lux_sample_at(vec3 to_point, vec3 normal, float share) {
  float distance_squared = max(dot(to_point, to_point), 1e-20);
  float inverse_distance = inversesqrt(distance_squared);
  vec3 to_light = to_point * inverse_distance;
  return LuxSample(to_light, distance_squared * inverse_distance,
                   share * max(-dot(normal, to_light), 0.0) * inverse_distance * inverse_distance);
}

// A crowded sample's place on a rect or disk, and the factor on its weight. A disk is taken chord by chord.
vec3 lux_crowded_place(LuxLight light, LuxPattern pattern, vec2 square) {
  vec2 half_size = light.type == LUX_DISK ? vec2(light.radius) : 0.5 * vec2(light.width, light.height);
  vec2 focus = (lux_nearest_point(light, -pattern.to_centre) * pattern.frame).xy;
  vec2 across = lux_crowd(square.x, half_size.x, focus.x, pattern.nearest_distance);
  float chord = light.type == LUX_DISK ? sqrt(max(1.0 - across.x * across.x, 0.0)) : 1.0;
  vec2 up = lux_crowd(square.y, chord * half_size.y, focus.y, pattern.nearest_distance);
  float weight = across.y * up.y * (light.type == LUX_DISK ? chord * 4.0 / LUX_PI : 1.0);
  return vec3(half_size * vec2(across.x, chord * up.x), weight);
}

LuxSample lux_flat_sample(LuxLight light, LuxPattern pattern, float index, vec2 spoke) {
  vec2 square = lux_square_sample(index, pattern.count);
  if (light.type == LUX_RECT && light.width < light.height) square = square.yx;
  vec3 place = vec3(light.type == LUX_DISK ? light.radius * sqrt((index + 0.5) / pattern.count) * spoke
                                           : 0.5 * vec2(light.width, light.height) * square,
                    1.0);
  if (pattern.crowded) place = lux_crowded_place(light, pattern, square);
  vec3 lit_face = dot(pattern.to_centre, light.direction) > 0.0 ? -light.direction : light.direction;
  return lux_sample_at(pattern.to_centre + pattern.frame * vec3(place.xy, 0.0), lit_face, place.z / pattern.count);
}

// Evenly over the directions within a cone about the frame's third axis, where `cap` is 1 - cos of its half angle.
vec3 lux_cone_direction(LuxPattern pattern, float cap, float index, vec2 spoke) {
  float drop = cap * (index + 0.5) / pattern.count;
  return pattern.frame * vec3(sqrt(drop * (2.0 - drop)) * spoke, 1.0 - drop);
}

// Spaced by solid angle, so that area x emitter cosine / d^2 is the same for all.
LuxSample lux_sphere_sample(LuxLight light, LuxPattern pattern, float index, vec2 spoke) {
  vec3 to_light = lux_cone_direction(pattern, pattern.cap, index, spoke);
  float miss_squared = lux_length_squared(cross(to_light, pattern.to_centre));
  float distance = dot(to_light, pattern.to_centre) - sqrt(max(light.radius * light.radius - miss_squared, 0.0));
  float distance_squared = max(dot(pattern.to_centre, pattern.to_centre), 1e-20);
  return LuxSample(to_light, distance, 2.0 / ((2.0 - pattern.cap) * distance_squared * pattern.count));
}

// Spaced evenly over the outline. The ends together make one sphere: each normal belongs to the end that it points to.
LuxSample lux_tube_sample(LuxLight light, LuxPattern pattern, float index, vec2 spoke) {
  bool on_end = index < pattern.end_count;
  vec2 square = lux_square_sample(index - pattern.end_count, max(pattern.count - pattern.end_count, 1.0));
  float sine = on_end ? sqrt(pattern.cap * (index + 0.5) / pattern.end_count) : pattern.side_sine * square.y;
  float cosine = sqrt(max(1.0 - sine * sine, 1e-12));
  vec3 normal = on_end ? pattern.frame * vec3(sine * spoke, -cosine)
                       : sine * cross(light.right, pattern.side_normal) + cosine * pattern.side_normal;
  vec2 side = vec2(square.x, 1.0);
  if (pattern.crowded) {
    side = lux_crowd(square.x, 0.5 * light.tube_length, -dot(pattern.to_centre, light.right), pattern.nearest_distance);
  }
  float along = on_end ? (dot(normal, light.right) >= 0.0 ? 1.0 : -1.0) : side.x;
  vec3 place = 0.5 * light.tube_length * along * light.right + light.radius * normal;
  return lux_sample_at(pattern.to_centre + place, normal,
                       (on_end ? pattern.end_weight : pattern.side_weight * side.y) / cosine);
}

// Inside an emitter its luminance comes from all sides: the hemisphere of a surface, the whole sphere of a medium.
LuxSample lux_enclosing_sample(LuxSurface surface, LuxPattern pattern, float index, vec2 spoke) {
  float cap = surface.lobe == LUX_MEDIUM ? 2.0 : 1.0;
  return LuxSample(lux_cone_direction(pattern, cap, index, spoke), 0.0, 2.0 * LUX_PI * cap / pattern.count);
}

// Colour and facing included; the range window is the caller's.
LuxLighting lux_sampled_emitter(LuxLight light, LuxSurface surface) {
  LuxLobe lobe = lux_lobe(surface);
  LuxPattern pattern = lux_pattern(light, surface);
  LuxLighting sum = LuxLighting(vec3(0.0), vec3(0.0));
  vec2 spoke = vec2(1.0, 0.0);
  for (int i = 0; i < light.samples; ++i) {
    LuxSample point;
    if (lux_is_flat(light)) {
      point = lux_flat_sample(light, pattern, float(i), spoke);
    } else if (pattern.inside) {
      point = lux_enclosing_sample(surface, pattern, float(i), spoke);
    } else if (light.type == LUX_SPHERE) {
      point = lux_sphere_sample(light, pattern, float(i), spoke);
    } else {
      point = lux_tube_sample(light, pattern, float(i), spoke);
    }
    LuxLighting response = lux_response(lobe, point.to_light);
    float weight = point.weight * lux_transmittance(surface, point.distance);
    sum.diffuse += weight * response.diffuse;
    sum.specular += weight * response.specular;
    spoke = lux_next_spoke(spoke);
  }
  return lux_scale(sum, pattern.strength);
}

#endif
