// A rect's outline is the square from -1 to 1, which the horizon cuts to a pentagon at most.
#ifndef LUXPROBE_PHYSICAL_PENTAGON_GLSL
#define LUXPROBE_PHYSICAL_PENTAGON_GLSL

#include "luxprobe/physical/outline.glsl"

// The square is turned so that (1, 1) is its highest corner. Its right side then runs down to `right.y`, and the
// outline goes on to `bottom`; its top runs back to `top.x`, and on to `left`. The horizon joins those two.
struct LuxPentagon {
  vec3 top;
  vec3 left;
  vec3 bottom;
  vec3 right;
  vec3 middle;  // The centroid.
};

// Where a line that rises by `slope` a unit, and has `height` at 0, comes over the horizon; within the square.
float lux_rise(float height, float slope) { return clamp(-height / (slope + 1e-20f), -1.0f, 1.0f); }

LuxPentagon lux_clip_square(vec3 heights) {
  LuxPentagon shape;
  shape.top = vec3(lux_rise(heights.z + heights.y, heights.x), 1.0f, 1.0f);
  shape.right = vec3(1.0f, lux_rise(heights.z + heights.x, heights.y), 1.0f);
  shape.left =
      vec3(shape.top.x, lux_select(shape.top.x > -1.0f, 1.0f, lux_rise(heights.z - heights.x, heights.y)), 1.0f);
  shape.bottom =
      vec3(lux_select(shape.right.y > -1.0f, 1.0f, lux_rise(heights.z - heights.y, heights.x)), shape.right.y, 1.0f);

  // The pentagon is a box less one corner; `lost` is the area of that triangle over the area that is left.
  vec2 low = vec2(shape.top.x, shape.right.y);
  vec2 box = 1.0f - low;
  vec2 corner = vec2(shape.bottom.x, shape.left.y) - low;
  float lost = corner.x * corner.y / max(2.0f * box.x * box.y - corner.x * corner.y, 1e-12f);
  shape.middle = vec3(low + 0.5f * box + (0.5f * box - corner * (1.0f / 3.0f)) * lost, 1.0f);
  return shape;
}

vec3 lux_pentagon_moment(LuxPentagon shape, mat3 basis, float volume) {
  vec3 peak = vec3(1.0f);
  vec3 flux = lux_edge_flux(basis, peak, shape.top) + lux_edge_flux(basis, shape.top, shape.left) +
              lux_edge_flux(basis, shape.bottom, shape.right) + lux_edge_flux(basis, shape.right, peak);
  if (shape.left != shape.bottom) {  // Most rects are clear of the horizon, and this is the costliest edge.
    // Taken about the middle, this cross product shares its work with the solution below.
    vec3 horizon = cross(shape.left, shape.bottom);
    vec3 normal =
        lux_cofactors(mat3(basis[0], basis[1], basis * shape.middle)) * vec3(vec2(horizon), dot(horizon, shape.middle));
    flux += horizon * lux_horizon_weight(basis * shape.left, basis * shape.bottom, normal);
  }
  return lux_moment_from_flux(basis, volume, flux, shape.middle);
}

#endif
