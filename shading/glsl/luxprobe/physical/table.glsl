// Written by luxfit; do not edit. To rebuild it: cmake --build build --target specular_table
#ifndef LUXPROBE_PHYSICAL_TABLE_GLSL
#define LUXPROBE_PHYSICAL_TABLE_GLSL

#include "luxprobe/physical/fit.glsl"

// clang-format off
LuxFit lux_table(vec2 position) {  // NOLINT(readability-function-size)
  float x = position.x;
  float y = position.y;
  LuxFit fit;

  fit.core_shape = vec3(0.07119f, -0.11684f, 0.33158f);
  fit.core_shape = fit.core_shape * y +
      (vec3(0.52783f, 1.05865f, -1.46210f) * x +
      vec3(0.22279f, -1.03626f, 1.36100f));
  fit.core_shape = fit.core_shape * y +
      ((vec3(-0.82888f, 0.76301f, -1.69344f) * x +
      vec3(1.38775f, 1.09221f, -0.48589f)) * x +
      vec3(-0.97326f, -0.85167f, -0.64866f));
  fit.core_shape = fit.core_shape * y +
      (((vec3(-0.91074f, -0.03648f, -0.90449f) * x +
      vec3(-0.13993f, -0.08189f, 0.05794f)) * x +
      vec3(1.34418f, 0.89763f, 0.43015f)) * x +
      vec3(-2.48502f, 0.57010f, -2.17566f));
  fit.core_shape = fit.core_shape * y +
      ((((vec3(1.46256f, 0.44062f, -0.77579f) * x +
      vec3(-1.48240f, -0.44560f, 0.99229f)) * x +
      vec3(-1.55756f, -0.60677f, 0.48210f)) * x +
      vec3(1.83770f, 0.89139f, -1.47344f)) * x +
      vec3(-1.05680f, 0.46149f, -0.23049f));

  fit.skirt_shape = vec3(-1.02291f, 0.08588f, -0.75414f);
  fit.skirt_shape = fit.skirt_shape * y +
      (vec3(-0.31248f, -0.38396f, -0.01739f) * x +
      vec3(1.19910f, -0.01180f, -0.38299f));
  fit.skirt_shape = fit.skirt_shape * y +
      ((vec3(1.52475f, -0.23423f, -0.90223f) * x +
      vec3(1.65616f, -0.08060f, -1.59584f)) * x +
      vec3(1.07768f, -0.67150f, 0.49854f));
  fit.skirt_shape = fit.skirt_shape * y +
      (((vec3(1.03910f, -0.17470f, -0.78135f) * x +
      vec3(1.04581f, -0.41398f, -0.14500f)) * x +
      vec3(-2.10586f, 0.20694f, 0.32287f)) * x +
      vec3(-1.47294f, -0.31924f, 0.93027f));
  fit.skirt_shape = fit.skirt_shape * y +
      ((((vec3(0.54370f, 0.12142f, -0.05915f) * x +
      vec3(-0.44766f, -0.49547f, 0.29642f)) * x +
      vec3(-0.26596f, 0.17343f, -0.40588f)) * x +
      vec3(-0.40279f, 0.41379f, -0.29257f)) * x +
      vec3(0.67371f, 0.38018f, -1.00667f));

  fit.weight = vec3(-0.20746f, 0.06392f, 0.38585f);
  fit.weight = fit.weight * y +
      (vec3(-0.17162f, 0.61066f, 0.68889f) * x +
      vec3(-0.51948f, 0.18435f, -0.19418f));
  fit.weight = fit.weight * y +
      ((vec3(-0.29644f, 1.05038f, 0.84025f) * x +
      vec3(-0.24006f, 1.07184f, -0.10691f)) * x +
      vec3(0.10458f, -0.02796f, -0.19262f));
  fit.weight = fit.weight * y +
      (((vec3(-0.27527f, 0.31262f, 0.61745f) * x +
      vec3(-0.08904f, 1.28096f, -0.58600f)) * x +
      vec3(0.03347f, 0.08139f, -0.09193f)) * x +
      vec3(0.25587f, -0.65672f, 0.01636f));
  fit.weight = fit.weight * y +
      ((((vec3(-0.10360f, -0.10604f, -1.38864f) * x +
      vec3(-0.31889f, 0.84062f, 1.81559f)) * x +
      vec3(0.62933f, 0.05363f, 0.02740f)) * x +
      vec3(-0.03182f, -1.00233f, -1.26912f)) * x +
      vec3(-0.73687f, -0.09595f, -0.17426f));
  fit.weight = fit.weight * y +
      (((((vec3(0.21486f, -0.15845f, 0.01152f) * x +
      vec3(-0.39839f, -0.01146f, 0.22297f)) * x +
      vec3(-0.39151f, 0.83098f, 0.03097f)) * x +
      vec3(0.86459f, -0.55357f, -0.32984f)) * x +
      vec3(0.01198f, -0.62497f, -0.14220f)) * x +
      vec3(-0.74865f, 0.86977f, 0.96041f));

  fit.pinch_weight = vec3(0.77336f, -3.27222f, 0.60477f);
  fit.pinch_weight = fit.pinch_weight * y +
      (vec3(0.75902f, -2.12400f, 1.80608f) * x +
      vec3(-0.09886f, 0.27243f, -2.16045f));
  fit.pinch_weight = fit.pinch_weight * y +
      ((vec3(-0.04977f, -1.45813f, 2.74742f) * x +
      vec3(0.53218f, -1.18966f, -4.89016f)) * x +
      vec3(-1.33637f, 3.45390f, 3.83347f));

  fit.hug_weight = vec3(-2.88499f, 7.51630f, 0.63639f);
  fit.hug_weight = fit.hug_weight * y +
      (vec3(-0.86662f, -1.52803f, 3.49385f) * x +
      vec3(-1.71708f, 0.95238f, 0.60590f));
  fit.hug_weight = fit.hug_weight * y +
      ((vec3(0.15053f, 1.02644f, 3.03987f) * x +
      vec3(0.18595f, -3.79974f, -7.63157f)) * x +
      vec3(0.32468f, -6.06920f, 2.36612f));

  fit.growth = vec3(-0.23218f, 0.04374f, -0.42835f);
  fit.growth = fit.growth * y +
      (vec3(0.08566f, 0.00089f, -0.23640f) * x +
      vec3(-0.17183f, -0.04225f, 0.20833f));
  fit.growth = fit.growth * y +
      ((vec3(-0.00722f, 0.20991f, -0.02329f) * x +
      vec3(0.11217f, -0.17293f, 0.39200f)) * x +
      vec3(0.05503f, -0.08536f, -0.01262f));
  fit.growth = fit.growth * y +
      (((vec3(0.01425f, 0.08335f, -1.10376f) * x +
      vec3(0.03124f, -0.10530f, 2.04282f)) * x +
      vec3(-0.05613f, 0.07948f, -1.05033f)) * x +
      vec3(-0.00264f, -0.10829f, 0.25894f));

  fit.tilt = vec2(0.27104f, -0.19635f);
  fit.tilt = fit.tilt * y +
      (vec2(0.81762f, -0.83766f) * x +
      vec2(0.51845f, -0.53248f));
  fit.tilt = fit.tilt * y +
      ((vec2(-0.00813f, 1.27475f) * x +
      vec2(2.35832f, 1.12594f)) * x +
      vec2(1.04052f, 0.55854f));
  fit.tilt = fit.tilt * y +
      (((vec2(-0.47403f, -0.11862f) * x +
      vec2(0.35710f, 1.70475f)) * x +
      vec2(2.29208f, 1.87947f)) * x +
      vec2(0.19876f, -0.26254f));
  fit.tilt = fit.tilt * y +
      ((((vec2(-0.03164f, 0.10459f) * x +
      vec2(-0.34570f, -0.33743f)) * x +
      vec2(0.68334f, 0.73239f)) * x +
      vec2(0.20603f, 0.25209f)) * x +
      vec2(-0.03695f, 0.67882f));

  fit.reach = vec4(-0.35672f, -0.76978f, -0.09589f, -1.38170f);
  fit.reach = fit.reach * y +
      (vec4(-0.77861f, 1.35060f, 0.37177f, -0.24933f) * x +
      vec4(0.74553f, 0.82789f, 0.23238f, -0.80076f));
  fit.reach = fit.reach * y +
      ((vec4(-0.29448f, -0.02926f, 0.11669f, -2.00001f) * x +
      vec4(-0.48598f, 1.30416f, 0.31673f, 3.19019f)) * x +
      vec4(0.97071f, 1.64616f, 0.16552f, 7.17611f));

  fit.hug_reach = vec3(-3.82943f, -6.85316f, -11.34304f);
  fit.hug_reach = fit.hug_reach * y +
      (vec3(6.73837f, 6.16464f, 1.93028f) * x +
      vec3(-5.09475f, -5.50598f, -4.76828f));

  fit.blur = vec2(0.02515f, -0.53912f);
  fit.blur = fit.blur * y +
      (vec2(-0.56096f, -0.44530f) * x +
      vec2(-0.32384f, -0.24049f));
  fit.blur = fit.blur * y +
      ((vec2(-0.09542f, 0.12519f) * x +
      vec2(-0.32669f, 0.09244f)) * x +
      vec2(0.61246f, 0.42087f));

  fit.shadow = vec3(0.63070f, 0.04263f, -1.54896f);
  fit.shadow = fit.shadow * y +
      (vec3(-0.11345f, 0.28697f, -3.05580f) * x +
      vec3(0.25757f, 0.29797f, 0.35202f));
  fit.shadow = fit.shadow * y +
      ((vec3(-0.77955f, -0.08261f, -0.77521f) * x +
      vec3(-0.59505f, 0.02453f, 1.09951f)) * x +
      vec3(-0.41122f, -0.82631f, -0.07059f));
  fit.shadow = fit.shadow * y +
      (((vec3(0.02387f, 3.01652f, 0.36991f) * x +
      vec3(0.35734f, -0.69455f, 1.42228f)) * x +
      vec3(-0.51568f, 0.62907f, -1.01835f)) * x +
      vec3(0.66118f, 1.08591f, 0.15160f));

  fit.fresnel_gain = vec3(-0.13457f, -0.12481f, 6.66805f);
  fit.fresnel_gain = fit.fresnel_gain * y +
      (vec3(-0.51705f, -3.62209f, 1.34782f) * x +
      vec3(-0.68715f, 0.59029f, -0.86037f));
  fit.fresnel_gain = fit.fresnel_gain * y +
      ((vec3(-0.26660f, -2.75854f, 2.13416f) * x +
      vec3(-1.04697f, -5.18492f, 1.58120f)) * x +
      vec3(-0.85764f, 1.06622f, -0.51615f));
  fit.fresnel_gain = fit.fresnel_gain * y +
      (((vec3(-0.09968f, -1.06402f, -1.65295f) * x +
      vec3(-0.34601f, -3.32522f, 5.78507f)) * x +
      vec3(-0.59513f, -1.39290f, -1.22153f)) * x +
      vec3(-0.36351f, 0.37296f, -1.15767f));
  fit.fresnel_gain = fit.fresnel_gain * y +
      ((((vec3(-0.02021f, -0.13500f, 0.44102f) * x +
      vec3(-0.04776f, -0.79067f, 0.82280f)) * x +
      vec3(-0.08027f, -0.93963f, -2.92552f)) * x +
      vec3(-0.12526f, 0.38343f, 1.82968f)) * x +
      vec3(-0.07353f, -0.15050f, -1.36279f));

  fit.fresnel_lift = vec3(-0.13855f, 1.66569f, -1.14070f);
  fit.fresnel_lift = fit.fresnel_lift * y +
      (vec3(-2.95864f, -2.13048f, -0.55624f) * x +
      vec3(-0.21628f, -1.73392f, -0.43515f));
  fit.fresnel_lift = fit.fresnel_lift * y +
      ((vec3(1.82684f, -0.77373f, 3.55271f) * x +
      vec3(-1.96891f, -7.47761f, -1.55438f)) * x +
      vec3(0.20601f, 2.38613f, 0.87997f));
  fit.fresnel_lift = fit.fresnel_lift * y +
      (((vec3(-0.00862f, -7.92442f, 1.16724f) * x +
      vec3(2.71408f, 2.19376f, 0.22730f)) * x +
      vec3(2.42390f, 1.43317f, 0.76414f)) * x +
      vec3(-1.53045f, -2.26163f, 0.90187f));
  fit.fresnel_lift = fit.fresnel_lift * y +
      ((((vec3(1.51849f, -2.27069f, 0.65578f) * x +
      vec3(-1.41284f, -0.54539f, 0.62136f)) * x +
      vec3(-0.44457f, 0.58716f, -3.37570f)) * x +
      vec3(3.44583f, 1.34347f, 2.54417f)) * x +
      vec3(0.36141f, 0.73475f, -1.17538f));
  fit.fresnel_lift = fit.fresnel_lift * y +
      (((((vec3(-0.10122f, -0.56245f, -0.46436f) * x +
      vec3(0.08627f, 0.51746f, 1.64972f)) * x +
      vec3(0.71690f, -0.40028f, -1.72303f)) * x +
      vec3(-0.10938f, 0.89431f, 0.52566f)) * x +
      vec3(-0.22505f, 1.28426f, -0.79520f)) * x +
      vec3(0.68499f, -0.07809f, 0.50985f));

  fit.fresnel_tilt = vec2(-0.19607f, 3.76415f);
  fit.fresnel_tilt = fit.fresnel_tilt * y +
      (vec2(-0.54036f, 2.73674f) * x +
      vec2(-2.78166f, -5.16357f));
  fit.fresnel_tilt = fit.fresnel_tilt * y +
      ((vec2(-1.13595f, 1.10078f) * x +
      vec2(0.29848f, -3.40243f)) * x +
      vec2(1.32116f, 1.65588f));
  return fit;
}
// clang-format on

#endif
