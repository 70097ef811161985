// The wrap model: an emitter as one point light whose terminator and highlight soften with its apparent size. It is a
// look, with no units, no inverse square and no tables.
#ifndef LUXPROBE_WRAP_GLSL
#define LUXPROBE_WRAP_GLSL

#include "luxprobe/emitter.glsl"
#include "luxprobe/falloff.glsl"
#include "luxprobe/lobes.glsl"

// Half the width and height of a rect; half the length of a tube's axis.
vec2 lux_half_extents(LuxLight light) {
  if (light.type == LUX_RECT) return 0.5 * vec2(light.width, light.height);
  return vec2(light.type == LUX_TUBE ? 0.5 * light.tube_length : 0.0, 0.0);
}

// One edge's term of Lambert's vector irradiance: the angle that it subtends times the unit normal of its wedge.
vec3 lux_wrap_edge(vec3 start, vec3 edge) {
  vec3 normal = cross(start, edge);
  float sine = max(length(normal), 1e-18);
  return normal * (atan(sine, dot(start, start + edge)) / sine);
}

vec3 lux_wrap_rect_direction(LuxLight light, vec3 to_centre, float apparent_size) {
  mat3 frame = mat3(light.right, lux_up(light), light.direction);
  vec3 centre = to_centre * frame;
  vec2 half_size = lux_half_extents(light);
  // Opposite edges cancel as the rect narrows, so a thin side is widened until the sum has digits left. That turns the
  // direction by about the square of this share.
  const float least_share = 0.005;
  float beside = length(max(abs(centre.xy) - half_size, 0.0));
  half_size = max(half_size, least_share * length(vec2(beside, centre.z)));
  vec3 low = centre - vec3(half_size, 0.0);
  vec3 high = centre + vec3(half_size, 0.0);
  vec3 across = vec3(2.0 * half_size.x, 0.0, 0.0);
  vec3 up = vec3(0.0, 2.0 * half_size.y, 0.0);
  vec3 sum = lux_wrap_edge(low, across) + lux_wrap_edge(low + across, up) + lux_wrap_edge(high, -across) +
             lux_wrap_edge(low + up, -up);
  // Edge on, the part across the plane is all rounding; but it can be no steeper than the way to the nearest point.
  if (beside > 0.0) sum.z = clamp(sum.z, 0.0, length(sum.xy) * abs(centre.z) / max(beside, 1e-18));
  vec3 toward_centre = lux_normalize_or(centre, vec3(0.0));
  vec3 irradiance = lux_normalize_or(centre.z < 0.0 ? -sum : sum, toward_centre);
  return frame * mix(toward_centre, irradiance, smoothstep(least_share, 2.0 * least_share, apparent_size));
}

// A disk is seen as an elliptical cone, whose axis halves the angle between its nearest and farthest rim.
vec3 lux_wrap_disk_direction(LuxLight light, vec3 to_centre) {
  vec3 to_rim = light.radius * lux_unit_square_to(light.direction, to_centre);
  return lux_normalize_or(to_centre + to_rim, vec3(0.0)) + lux_normalize_or(to_centre - to_rim, vec3(0.0));
}

// Toward the point of the emitter that stands for all of it in the highlight (after Karis 2013); of any length.
vec3 lux_to_representative(LuxLight light, vec3 to_centre, vec3 mirror) {
  vec3 to_point = to_centre;
  if (light.type != LUX_SPHERE) {
    // Follow the ray to the emitter's plane; a tube's is the one through its axis that faces us. A ray that runs along
    // the plane would meet it at either infinity and leave a seam, so none goes farther than the emitter reaches.
    vec3 to_plane = light.type == LUX_TUBE ? lux_part_square_to(light.right, to_centre)
                                           : light.direction * dot(light.direction, to_centre);
    float reach = length(to_centre) + (light.type == LUX_DISK ? light.radius : length(lux_half_extents(light)));
    float height_squared = dot(to_plane, to_plane);
    float travel = reach * height_squared / max(reach * dot(mirror, to_plane), max(height_squared, LUX_TINY));
    vec3 end = travel * mirror - to_centre;
    if (lux_is_flat(light)) return to_centre + lux_nearest_point(light, end);
    to_point += lux_nearest_on_axis(light, end);
  }
  vec3 to_ray = max(dot(mirror, to_point), 0.0) * mirror - to_point;
  return length(to_ray) < light.radius ? mirror : to_point + lux_limit_length(to_ray, light.radius);
}

// Every ray that hits the emitter sees the lobe's peak, which adds light. Steiner's formula says how much: the peak
// swept over the outline's area, and the lobe's flank along its perimeter. This factor takes that away again.
float lux_wrap_normalisation(LuxLight light, vec3 to_centre, vec3 normal, float alpha) {
  vec3 size = vec3(lux_half_extents(light), light.type == LUX_RECT ? 0.0 : light.radius);
  vec3 angle = min(size / max(length(to_centre), 1e-18), 0.5 * LUX_PI);
  float perimeter = 4.0 * (angle.x + angle.y) + 2.0 * LUX_PI * angle.z;
  float area = 4.0 * angle.x * angle.y + 4.0 * (angle.x + angle.y) * angle.z + LUX_PI * angle.z * angle.z;
  // An oblique lobe covers less of the sky, so the same outline adds more to it.
  float cos_centre = lux_saturate(dot(normal, lux_normalize_or(to_centre, normal)));
  return cos_centre / max(cos_centre + perimeter / (8.0 * alpha) + area / (4.0 * LUX_PI * alpha * alpha), LUX_TINY);
}

LuxLighting lux_wrap_emitter(LuxLight light, LuxSurface surface) {
  vec3 to_centre = light.position - surface.position;
  vec3 to_light = to_centre + lux_nearest_on_axis(light, -to_centre);
  float distance = length(to_light);
  float half_size = light.type == LUX_RECT   ? 0.5 * max(light.width, light.height)
                    : light.type == LUX_TUBE ? light.radius + 0.25 * light.tube_length
                                             : light.radius;
  float apparent_size = half_size / max(distance, max(half_size, 1e-18));
  if (light.type == LUX_RECT) to_light = lux_wrap_rect_direction(light, to_centre, apparent_size);
  if (light.type == LUX_DISK) to_light = lux_wrap_disk_direction(light, to_centre);

  bool lit = lux_faces(light, -to_centre) && max(distance, half_size) > 1e-18;
  float falloff = lux_wrap_falloff(sqrt(lux_nearest_distance_squared(light, -to_centre)), light.range);
  vec3 strength = lit ? light.intensity * falloff : vec3(0.0);
  if (surface.lobe == LUX_MEDIUM) {
    float phase = lux_phase(surface.anisotropy, lux_normalize_or(to_light, -surface.view), surface.view);
    return LuxLighting(vec3(0.0), strength * phase);
  }

  float cos_light = dot(surface.normal, lux_normalize_or(to_light, surface.normal));
  float diffuse = lux_saturate((cos_light + apparent_size) / (1.0 + apparent_size));

  surface.roughness = min(surface.roughness + 0.5 * apparent_size, 1.0);
  LuxLobe lobe = lux_lobe(surface);
  vec3 mirror = lux_mirror_direction(surface);
  vec3 to_highlight = lux_normalize_or(lux_to_representative(light, to_centre, mirror), mirror);
  vec3 specular =
      lux_response(lobe, to_highlight).specular * lux_wrap_normalisation(light, to_centre, surface.normal, lobe.alpha);
  return LuxLighting(strength * diffuse, strength * specular);
}

#endif
