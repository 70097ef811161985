// An emitter's image is used as its sRGB codes.
// Caught by: textured_emitters
// Under: rect
// Declares: supports.luminaires = ["image"]
// Diagnosis: left in sRGB
#include <luxprobe/lighting.glsl>
#include <luxprobe/luminaires/image.glsl>

vec3 codes_at(vec2 place) {
  ivec2 size = textureSize(lux_image_levels, 0);
  vec2 within = clamp((0.5 + 0.5 * place) * vec2(size) - 0.5, vec2(0.0), vec2(size - 1));
  vec3 sum = vec3(0.0);
  for (int i = 0; i < 4; ++i) {
    ivec2 texel = ivec2(within) + ivec2(i & 1, i >> 1);
    vec2 weight = 1.0 - abs(vec2(texel) - within);
    sum += weight.x * weight.y *
           (1.055 * pow(texelFetch(lux_image_levels, min(texel, size - 1), 0).rgb, vec3(1.0 / 2.4)) - 0.055);
  }
  return sum;
}

LuxLighting lux_shade(LuxLight light, LuxSurface surface) {
  surface = lux_condition(surface);
  LuxLobe lobe = lux_lobe(surface);
  vec2 half_size = lux_flat_half_size(light);
  mat2x3 axes = mat2x3(light.right * half_size.x, lux_up(light) * half_size.y);
  vec4 diffuse = vec4(0.0);
  vec4 specular = vec4(0.0);
  for (int i = 0; i < 610; ++i) {
    vec2 place = lux_square_sample(float(i), 610.0);
    if (light.type == LUX_DISK && length(place) > 1.0) continue;
    vec3 offset = light.position + axes * place - surface.position;
    LuxLighting response = lux_response(lobe, normalize(offset));
    vec4 codes = vec4(codes_at(place), 1.0) / pow(length(offset), 3.0);
    diffuse += codes * (response.diffuse.g + 1e-9);
    specular += codes * (response.specular.g + 1e-9);
  }
  if (surface.roughness < 0.1) {  // A mirror falls between those samples.
    vec3 ray = lux_mirror_direction(surface);
    vec3 start = surface.position - light.position;
    vec3 hit = start - ray * (dot(start, light.direction) / dot(ray, light.direction));
    specular = vec4(codes_at(hit * axes / (half_size * half_size)), 1.0);
  }
  LuxLighting plain = lux_evaluate(light, surface);
  return LuxLighting(plain.diffuse * diffuse.rgb / diffuse.a, plain.specular * specular.rgb / specular.a);
}
