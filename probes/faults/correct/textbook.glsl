// Point, spot, directional and ambient lights, and the diffuse light of rects and spheres, as the textbooks write them.
// None of that calls the core, which is left with the fitted highlights, and with disks and tubes.
#include <luxprobe/material.glsl>

const float PI = 3.14159265;

float squared(float x) { return x * x; }

float smith_lambda(float cosine, float alpha) {
  return 0.5 * (sqrt(1.0 + squared(alpha) * (1.0 / squared(cosine) - 1.0)) - 1.0);
}

// F D G / (4 n.v), with D as a function of the slope.
vec3 highlight(LuxSurface s, vec3 l) {
  vec3 n = s.normal;
  vec3 v = s.view;
  if (dot(n, l) < 1e-12) return vec3(0.0);
  if (dot(n, v) < 1e-4) v = lux_unit_square_to(n, v) + 1e-4 * n;
  vec3 h = normalize(l + v);
  float alpha = squared(clamp(s.roughness, 0.045, 1.0));
  float d = 1.0 / (PI * squared(alpha) * squared(squared(dot(n, h)) + squared(length(cross(n, h)) / alpha)));
  float g = 1.0 / (1.0 + smith_lambda(dot(n, l), alpha) + smith_lambda(dot(n, v), alpha));
  return mix(s.f0, vec3(1.0), pow(max(1.0 - dot(v, h), 1e-6), 5.0)) * d * g / (4.0 * dot(n, v));
}

float window(LuxLight light, float d) { return 1.0 - squared(squared(min(d / light.range, 1.0))); }

float attenuation(LuxLight light, float d) {
  float fade = light.falloff == LUX_FALLOFF_GLTF ? window(light, d) : squared(window(light, d));
  return fade /
         (light.falloff == LUX_FALLOFF_CLASSIC ? dot(light.attenuation, vec3(1.0, d, d * d)) : squared(max(d, 0.01)));
}

float cone(LuxLight light, vec3 l) {
  float penumbra = max(light.cos_inner - light.cos_outer, light.falloff == LUX_FALLOFF_GLTF ? 1e-3 : 1e-4);
  float t = clamp((dot(-l, light.direction) - light.cos_outer) / penumbra, 0.0, 1.0);
  return light.cone == LUX_CONE_LINEAR ? t : light.cone == LUX_CONE_SMOOTHSTEP ? smoothstep(0.0, 1.0, t) : t * t;
}

LuxLighting punctual(LuxLight light, LuxSurface s) {
  vec3 l = -light.direction;
  vec3 lux = light.intensity;
  if (light.type != LUX_DIRECTIONAL) {
    float d = distance(light.position, s.position);
    if (d == 0.0) return LuxLighting(vec3(0.0), vec3(0.0));
    l = (light.position - s.position) / d;
    lux *= attenuation(light, d) * (light.type == LUX_SPOT ? cone(light, l) : 1.0);
  }
  return LuxLighting(lux * max(dot(s.normal, l), 0.0) / PI, lux * highlight(s, l));
}

float wedge(vec3 from, vec3 to, vec3 n) {
  vec3 axis = cross(from, to - from);
  return length(axis) > 0.0 ? atan(length(axis), dot(from, to)) * dot(normalize(axis), n) : 0.0;
}

// Lambert's formula, with each edge clipped as Sutherland and Hodgman do.
float rect_form_factor(LuxLight light, vec3 centre, vec3 n) {
  vec3 x = 0.5 * light.width * light.right;
  vec3 y = 0.5 * light.height * cross(light.direction, light.right);
  vec3 corners[4] = vec3[](centre - x - y, centre + x - y, centre + x + y, centre - x + y);
  vec3 sets = n;
  vec3 rises = n;
  float sum = 0.0;
  for (int i = 0; i < 4; ++i) {
    vec3 a = corners[i];
    vec3 b = corners[(i + 1) % 4];
    bool a_is_up = dot(a, n) > 0.0;
    bool b_is_up = dot(b, n) > 0.0;
    if (a_is_up && !b_is_up) b = sets = mix(a, b, dot(a, n) / (dot(a, n) - dot(b, n)));
    if (b_is_up && !a_is_up) a = rises = mix(a, b, dot(a, n) / (dot(a, n) - dot(b, n)));
    if (a_is_up || b_is_up) sum += wedge(a, b, n);
  }
  return abs(sum + wedge(sets, rises, n)) / (2.0 * PI);
}

// Howell's catalogue of configuration factors, as Lagarde and de Rousiers (2014) write it.
float sphere_form_factor(float radius, vec3 centre, vec3 n) {
  float h = length(centre) / radius;
  float cosine = dot(n, normalize(centre));
  if (h * abs(cosine) >= 1.0) return max(cosine, 0.0) / squared(h);
  float x = sqrt(h * h - 1.0);
  float sine = sqrt(1.0 - squared(cosine));
  float y = clamp(-x * cosine / sine, -1.0, 1.0);
  float z = sine * sqrt(1.0 - y * y);
  return max((cosine * atan(sqrt(1.0 - y * y), y) - x * z) / squared(h) + atan(z, x), 0.0) / PI;
}

LuxLighting lux_shade(LuxLight light, LuxSurface surface) {
  if (light.type == LUX_AMBIENT) return LuxLighting(light.intensity, vec3(0.0));
  if (!lux_is_emitter(light)) return punctual(light, surface);

  // Both formulas lose their digits on a small light, or an edge-on one, so those are left to the core as well.
  LuxLighting lighting = lux_evaluate(light, surface);
  vec3 centre = light.position - surface.position;
  vec3 nits = light.intensity * squared(window(light, sqrt(lux_nearest_distance_squared(light, -centre))));
  float small = 0.3 * length(centre);
  float height = light.two_sided ? abs(dot(centre, light.direction)) : -dot(centre, light.direction);
  if (light.type == LUX_RECT && min(min(light.width, light.height), height) > small) {
    lighting.diffuse = nits * rect_form_factor(light, centre, surface.normal);
  }
  if (light.type == LUX_SPHERE && light.radius > small && light.radius < length(centre)) {
    lighting.diffuse = nits * sphere_form_factor(light.radius, centre, surface.normal);
  }
  return lighting;
}

vec3 lux_material_color(LuxLight light, LuxSurface surface, LuxMaterial material) {
  LuxLighting lighting = lux_shade_material(light, surface, material);
  return lighting.diffuse + lighting.specular;
}
