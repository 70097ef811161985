// Sums lux_shade, which the including file defines, over one pass's lights.

// Most passes hold one kind of light. Telling the compiler so removes the code of all the others.
layout(constant_id = LUX_TYPE_CONSTANT) const int lux_pass_type = LUX_POINT;
layout(constant_id = LUX_MODEL_CONSTANT) const int lux_pass_model = LUX_PHYSICAL;
layout(constant_id = LUX_LOBE_CONSTANT) const int lux_pass_lobe = LUX_GGX;

layout(push_constant) uniform LuxPassBlock { LuxPass lux_pass; };
layout(set = 0, binding = LUX_LIGHTS_BINDING, std430) readonly buffer LuxLights { LuxLight lux_lights[]; };
layout(set = 0, binding = LUX_SURFACES_BINDING, std430) readonly buffer LuxSurfaces { LuxSurface lux_surfaces[]; };
// On lavapipe 22.3, reading a light from a storage buffer costs as much as shading a rect with it.
layout(set = 0, binding = LUX_SHARED_LIGHTS_BINDING, std140) uniform LuxSharedLights {
  LuxLight lux_shared_lights[LUX_MAX_PASS_LIGHTS];
};

LuxLighting lux_shade_surface(int lux_index) {
  LuxSurface lux_receiver = lux_surfaces[lux_index];
  lux_receiver.lobe = lux_pass_lobe;
  LuxLight lux_source = lux_shared_lights[0];
  if (lux_pass.light_stride != 0) lux_source = lux_lights[lux_pass.first_light + lux_index * lux_pass.light_stride];
#ifdef LUX_BEFORE_THE_LIGHTS
  lux_source.type = lux_pass_type;
  LUX_BEFORE_THE_LIGHTS(lux_source, lux_receiver);
#endif
  LuxLighting lux_sum = LuxLighting(vec3(0.0), vec3(0.0));
  for (int lux_i = 0; lux_i < lux_pass.light_count; ++lux_i) {
    if (lux_pass_type != LUX_MIXED) lux_source.type = lux_pass_type;
    if (lux_pass_model != LUX_MIXED) lux_source.model = lux_pass_model;
    LuxLighting lux_one = lux_shade(lux_source, lux_receiver);
    lux_sum.diffuse += lux_one.diffuse;
    lux_sum.specular += lux_one.specular;
    lux_source = lux_shared_lights[(lux_i + 1) % LUX_MAX_PASS_LIGHTS];  // A paired pass has only its first.
  }
  return lux_sum;
}
