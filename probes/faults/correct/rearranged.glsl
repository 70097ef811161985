// The core, asked as an engine might ask it: in another basis, about the surface, for a grey light, with a rect's
// sides named the other way round, and a two-sided emitter turned to face the surface. Every rounding differs.
#include <luxprobe/material.glsl>

vec3 turned(vec3 v) { return vec3(-v.z, v.x, -v.y); }

LuxLighting lux_shade(LuxLight light, LuxSurface surface) {
  light.position = turned(light.position - surface.position);
  light.direction = turned(light.direction);
  light.right = turned(light.right);
  surface.position = vec3(0.0);
  surface.normal = turned(surface.normal);
  surface.view = turned(surface.view);

  if (light.type == LUX_RECT) {
    float width = light.width;
    light.right = cross(light.direction, light.right);
    light.width = light.height;
    light.height = width;
  }
  if (lux_is_flat(light) && light.two_sided && dot(light.position, light.direction) > 0.0) {
    light.direction = -light.direction;
  }
  light.two_sided = false;

  bool has_no_area = lux_is_emitter(light) && lux_shown_area(light) < LUX_MIN_AREA;
  vec3 color = has_no_area ? light.peak_candela : light.intensity;
  light.intensity = light.peak_candela = vec3(3.0);
  return lux_scale(lux_evaluate(light, surface), color / 3.0);
}

vec3 lux_material_color(LuxLight light, LuxSurface surface, LuxMaterial material) {
  LuxLighting lighting = lux_shade_material(light, surface, material);
  return lighting.diffuse + lighting.specular;
}
