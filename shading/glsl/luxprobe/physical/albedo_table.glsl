// Written by luxfit; do not edit. To rebuild it: cmake --build build --target albedo_table
#ifndef LUXPROBE_PHYSICAL_ALBEDO_TABLE_GLSL
#define LUXPROBE_PHYSICAL_ALBEDO_TABLE_GLSL

// clang-format off
vec2 lux_albedo_table(vec2 position) {
  float x = position.x;
  float y = position.y;
  vec2 albedo;

  albedo = vec2(-0.10565f, 0.04264f);
  albedo = albedo * y +
      (vec2(-0.10015f, -0.04222f) * x +
      vec2(0.00042f, -0.00628f));
  albedo = albedo * y +
      ((vec2(0.92942f, 0.19001f) * x +
      vec2(0.28930f, -0.09708f)) * x +
      vec2(0.28126f, -0.11342f));
  albedo = albedo * y +
      (((vec2(1.41329f, 0.35868f) * x +
      vec2(2.17122f, -0.45363f)) * x +
      vec2(0.65082f, -0.06687f)) * x +
      vec2(0.03191f, 0.07274f));
  albedo = albedo * y +
      ((((vec2(-0.67082f, -0.29255f) * x +
      vec2(3.52779f, 0.38903f)) * x +
      vec2(1.68785f, -0.92052f)) * x +
      vec2(-0.23483f, 0.65165f)) * x +
      vec2(-0.28154f, 0.07770f));
  albedo = albedo * y +
      (((((vec2(-1.51598f, 0.03137f) * x +
      vec2(-1.05202f, -0.60500f)) * x +
      vec2(4.11134f, 0.08679f)) * x +
      vec2(0.24284f, 0.53849f)) * x +
      vec2(-1.03900f, 0.07913f)) * x +
      vec2(-0.12445f, -0.23796f));
  albedo = albedo * y +
      ((((((vec2(-0.41663f, -0.03216f) * x +
      vec2(-2.58916f, 0.22895f)) * x +
      vec2(0.35965f, 0.05593f)) * x +
      vec2(2.87823f, -0.36955f)) * x +
      vec2(-0.55470f, 0.84677f)) * x +
      vec2(-0.78114f, -1.08695f)) * x +
      vec2(-0.00263f, 0.26412f));
  albedo = albedo * y +
      (((((((vec2(0.84678f, 0.29792f) * x +
      vec2(-1.04717f, -0.05099f)) * x +
      vec2(-2.62804f, -0.39022f)) * x +
      vec2(1.96389f, 0.50421f)) * x +
      vec2(1.81370f, -0.39399f)) * x +
      vec2(-0.89425f, -0.24340f)) * x +
      vec2(-0.49705f, 0.49371f)) * x +
      vec2(0.02235f, 0.05241f));
  albedo = albedo * y +
      ((((((((vec2(0.94257f, -0.05906f) * x +
      vec2(1.26819f, 0.27739f)) * x +
      vec2(-3.05579f, 0.17633f)) * x +
      vec2(-2.06988f, -0.73504f)) * x +
      vec2(3.42362f, 0.03655f)) * x +
      vec2(1.04357f, 0.54426f)) * x +
      vec2(-1.56824f, -0.53656f)) * x +
      vec2(-0.20845f, 0.48506f)) * x +
      vec2(0.32261f, -0.45019f));
  albedo = albedo * y +
      (((((((((vec2(-0.53798f, 0.11127f) * x +
      vec2(1.58071f, -0.24353f)) * x +
      vec2(1.68550f, -0.35191f)) * x +
      vec2(-3.69303f, 0.69623f)) * x +
      vec2(-1.33700f, 0.29549f)) * x +
      vec2(3.28233f, -0.73777f)) * x +
      vec2(-0.10830f, 0.23469f)) * x +
      vec2(-1.80490f, 0.24282f)) * x +
      vec2(0.33867f, -0.51610f)) * x +
      vec2(0.63755f, 0.49785f));
  albedo = albedo * y +
      ((((((((((vec2(-0.42874f, -0.20729f) * x +
      vec2(-0.62343f, 0.02732f)) * x +
      vec2(1.77074f, 0.58795f)) * x +
      vec2(1.47183f, -0.21046f)) * x +
      vec2(-2.37296f, -0.66166f)) * x +
      vec2(-0.80498f, 0.42668f)) * x +
      vec2(1.58178f, 0.31616f)) * x +
      vec2(-0.50062f, -0.37108f)) * x +
      vec2(-1.04282f, 0.07568f)) * x +
      vec2(0.44795f, 0.12099f)) * x +
      vec2(0.49126f, -0.25130f));
  albedo = albedo * y +
      (((((((((((vec2(1.21569f, 0.00522f) * x +
      vec2(-0.38158f, 0.02926f)) * x +
      vec2(-3.82573f, -0.05005f)) * x +
      vec2(1.37608f, -0.07488f)) * x +
      vec2(4.85401f, 0.11486f)) * x +
      vec2(-2.02716f, 0.04058f)) * x +
      vec2(-3.09094f, -0.13174f)) * x +
      vec2(1.76304f, 0.03315f)) * x +
      vec2(0.92805f, 0.08094f)) * x +
      vec2(-1.11715f, -0.03557f)) * x +
      vec2(-0.08023f, 0.01449f)) * x +
      vec2(0.38581f, 0.05093f));
  return albedo;
}
// clang-format on

#endif
