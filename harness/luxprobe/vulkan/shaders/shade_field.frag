#version 450
#extension GL_GOOGLE_include_directive : require

// Sphere tracing (Hart 1996): a surface with no mesh, found and lit in one shader.

#include "luxprobe/lighting.glsl"
#include "rays_layout.glsl"
#include "shade_layout.glsl"

layout(set = 0, binding = LUX_PARAMETERS_BINDING, std430) readonly buffer Parameters { LuxRays rays; };

float field(vec3 point) { return length(point) - rays.ball_radius; }

// A central difference over 1% of the radius: finer drowns in rounding, and coarser feels the curvature.
vec3 gradient(vec3 point) {
  mat3 steps = mat3(0.01 * rays.ball_radius);
  return vec3(field(point + steps[0]) - field(point - steps[0]), field(point + steps[1]) - field(point - steps[1]),
              field(point + steps[2]) - field(point - steps[2]));
}

LuxLighting lux_shade(LuxLight light, LuxSurface surface) {
  vec3 direction = normalize(surface.position - rays.eye);
  float ray_length = distance(surface.position, rays.eye);
  float close_enough = 1e-5 * rays.ball_radius;
  float travelled = 0.0;
  float clearance = field(rays.eye);
  for (int i = 0; i < 256 && clearance > close_enough && travelled < ray_length; ++i) {
    travelled += clearance;
    clearance = field(rays.eye + travelled * direction);
  }
  if (clearance > close_enough) return LuxLighting(vec3(0.0), vec3(0.0));

  surface.position = rays.eye + travelled * direction;
  surface.normal = normalize(gradient(surface.position));
  surface.view = -direction;
  return lux_evaluate(light, surface);
}

#include "shade_loop.glsl"

#include "shade_fragment.glsl"
