// An emitter as a window: its directions are basis x (x, y, 1), for places (x, y) within an outline that just fits the
// square from -1 to 1. A plane through the surface is then a straight line, and a face is four half planes.
#ifndef LUXPROBE_SHADOWS_APERTURE_GLSL
#define LUXPROBE_SHADOWS_APERTURE_GLSL

#include "luxprobe/shapes.glsl"

// A float resolves no narrower angle, so an emitter's shadow is that of one at least this wide.
const float LUX_LEAST_APERTURE = 1e-6;

// A stretch of x is (first, last), and is empty unless first < last.
const vec2 LUX_NO_SPAN = vec2(1e9, -1e9);

vec2 lux_hull(vec2 span, vec2 other) { return vec2(min(span.x, other.x), max(span.y, other.y)); }

struct LuxAperture {
  mat3 basis;    // Right-handed.
  vec3 centre;   // Of the emitter, in metres.
  vec3 ahead;    // The unit normal of the window.
  vec2 depths;   // The emitter's near side lies between these, in metres along `ahead`.
  float reach;   // A flat emitter lies at reach x basis x (x, y, 1).
  vec3 horizon;  // A place shows if its dot product with this is positive.
  // A tube's outline is the hull of two ellipses, each (x of its centre, half width, half height). Its straight edges
  // touch them at these two places, and at their mirror images in y.
  mat2x3 ends;
  mat2 touches;
};

// Edges in a scene tend to be level or upright. A round window is turned so that its rows follow neither.
const vec2 LUX_ODD_TURN = vec2(0.9284767, 0.3713907);

void lux_open_flat(LuxLight light, inout LuxAperture aperture) {
  float front = dot(aperture.centre, light.direction);
  vec2 half_size = lux_flat_half_size(light);
  aperture.reach = sqrt(dot(aperture.centre, aperture.centre) + dot(half_size, half_size) + LUX_TINY);
  aperture.ahead = front < 0.0 ? -light.direction : light.direction;
  aperture.depths = vec2(abs(front));

  half_size = max(half_size / aperture.reach, LUX_LEAST_APERTURE);
  vec3 across = light.type == LUX_DISK ? mat2x3(light.right, lux_up(light)) * LUX_ODD_TURN : light.right;
  float lift = max(LUX_LEAST_APERTURE - abs(front) / aperture.reach, 0.0);
  aperture.basis = mat3(across * half_size.x, cross(aperture.ahead, across) * half_size.y,
                        aperture.centre / aperture.reach + aperture.ahead * lift);
}

// A sphere, or a sun: a round cone, whose half angle has this sine.
void lux_open_cone(vec3 axis, float sine, inout LuxAperture aperture) {
  vec3 across = lux_unit_square_to(axis, vec3(0.48, 0.6, 0.64)) * max(sine, LUX_LEAST_APERTURE);
  aperture.basis = mat3(across, cross(axis, across), axis * lux_cos_silhouette(sine));
  aperture.ahead = axis;
}

// The window faces the nearest point of the axis, which is the unit of length here, so all of the tube is before it.
void lux_open_tube(LuxLight light, inout LuxAperture aperture) {
  vec3 nearest = aperture.centre + lux_nearest_on_axis(light, -aperture.centre);
  float distance = sqrt(dot(nearest, nearest) + LUX_TINY);
  vec3 ahead = nearest / distance;
  vec3 across = lux_unit_square_to(ahead, light.right);
  float radius = clamp(light.radius / distance, LUX_LEAST_APERTURE, 1.0 - LUX_LEAST_APERTURE);

  // From here on, a pair is the two ends.
  vec2 axis = vec2(dot(light.right, across), dot(light.right, ahead));
  vec2 stations = (vec2(-0.5, 0.5) * light.tube_length + dot(aperture.centre - nearest, light.right)) / distance;
  vec2 x = stations * axis.x;
  vec2 z = 1.0 + max(stations * axis.y, 0.0);
  vec2 clearance = (z - radius) * (z + radius);
  vec2 centres = x * z / clearance;
  vec2 half_widths = radius * sqrt(x * x + clearance) / clearance;
  vec2 half_heights = radius * inversesqrt(clearance);
  float sine = radius / max(abs(axis.x), radius);  // Of half the angle between the planes that touch its side.
  vec2 touch_z = z - radius * sine * axis.x;
  vec2 touch_x = (x + radius * sine * axis.y) / touch_z;
  vec2 touch_y = radius * sqrt(1.0 - sine * sine) / touch_z;

  vec2 span = lux_hull(centres.x + vec2(-1.0, 1.0) * half_widths.x, centres.y + vec2(-1.0, 1.0) * half_widths.y);
  float middle = 0.5 * (span.x + span.y);
  vec2 half_size = vec2(0.5 * (span.y - span.x), max(half_heights.x, half_heights.y));
  aperture.basis = mat3(across * half_size.x, cross(ahead, across) * half_size.y, ahead + across * middle);
  aperture.ahead = ahead;
  aperture.depths = distance * vec2(1.0 - radius, max(z.x, z.y));
  aperture.ends =
      transpose(mat3x2((centres - middle) / half_size.x, half_widths / half_size.x, half_heights / half_size.y));
  aperture.touches = transpose(mat2((touch_x - middle) / half_size.x, touch_y / half_size.y));
}

// Of an emitter that the surface is outside, or of a directional light.
LuxAperture lux_aperture(LuxLight light, LuxSurface surface) {
  LuxAperture aperture = LuxAperture(mat3(1.0), light.position - surface.position, vec3(0.0), vec2(LUX_NO_RANGE), 1.0,
                                     vec3(0.0, 0.0, 1.0), mat2x3(0.0), mat2(0.0));
  if (light.type == LUX_DIRECTIONAL) {
    lux_open_cone(-light.direction, light.radius, aperture);
  } else if (lux_is_flat(light)) {
    lux_open_flat(light, aperture);
  } else if (light.type == LUX_TUBE) {
    lux_open_tube(light, aperture);
  } else {
    float distance = sqrt(dot(aperture.centre, aperture.centre) + LUX_TINY);
    lux_open_cone(aperture.centre / distance, min(light.radius / distance, 1.0), aperture);
    aperture.depths = vec2(distance - light.radius, distance);
  }
  if (surface.lobe != LUX_MEDIUM) aperture.horizon = surface.normal * aperture.basis;
  return aperture;
}

// The places (x, y + slant x).
struct LuxRow {
  float y;
  float slant;
};

vec3 lux_place(LuxRow row, float x) { return vec3(x, row.y + row.slant * x, 1.0); }

// The part of a row that is within a half plane: where its dot product with the place is positive.
vec2 lux_span_within(vec3 plane, LuxRow row) {
  float slope = plane.x + row.slant * plane.y;
  float crossing = -(plane.z + row.y * plane.y) / max(abs(slope), 1e-18);
  return lux_select(slope >= 0.0, vec2(crossing, 2.0), vec2(-2.0, -crossing));
}

vec2 lux_ellipse_span(vec3 ellipse, float y) {
  float room = 1.0 - lux_square(y / ellipse.z);
  return lux_select(room > 0.0, ellipse.x + vec2(-1.0, 1.0) * (ellipse.y * sqrt(max(room, 0.0))), LUX_NO_SPAN);
}

// The part of a row that is on the emitter and above the horizon. Only a rect's rows may slant, and only upward.
vec2 lux_chord(LuxLight light, LuxAperture aperture, LuxRow row) {
  vec2 chord = vec2(-1.0, 1.0);
  if (light.type == LUX_TUBE) {
    chord = lux_hull(lux_ellipse_span(aperture.ends[0], row.y), lux_ellipse_span(aperture.ends[1], row.y));
    vec2 above = abs(row.y) - vec2(aperture.touches[0].y, aperture.touches[1].y);
    if (above.x * above.y < 0.0) {
      chord = lux_hull(chord, vec2(mix(aperture.touches[0].x, aperture.touches[1].x, above.x / (above.x - above.y))));
    }
  } else if (light.type != LUX_RECT) {
    chord = lux_ellipse_span(vec3(0.0, 1.0, 1.0), row.y);
  }
  if (row.slant != 0.0) chord = lux_overlap(chord, (vec2(-1.0, 1.0) - row.y) / max(row.slant, 1e-3));
  return lux_overlap(chord, lux_span_within(aperture.horizon, row));
}

#endif
