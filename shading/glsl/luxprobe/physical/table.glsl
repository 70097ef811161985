// Written by luxfit; do not edit. To rebuild it: cmake --build build --target specular_table
#ifndef LUXPROBE_PHYSICAL_TABLE_GLSL
#define LUXPROBE_PHYSICAL_TABLE_GLSL

#include "luxprobe/physical/fit.glsl"

// clang-format off
LuxFit lux_table(vec2 position) {  // NOLINT(readability-function-size)
  float x = position.x;
  float y = position.y;
  LuxFit fit;

  fit.core_shape = vec3(0.08632f, -0.24116f, 0.12710f);
  fit.core_shape = fit.core_shape * y +
      (vec3(0.26267f, 1.02579f, -1.54169f) * x +
      vec3(0.10380f, -1.14962f, 1.27225f));
  fit.core_shape = fit.core_shape * y +
      ((vec3(-0.71753f, 1.04120f, -2.40316f) * x +
      vec3(1.03439f, 1.18464f, -0.27337f)) * x +
      vec3(-0.99628f, -0.71739f, -0.56711f));
  fit.core_shape = fit.core_shape * y +
      (((vec3(-0.85393f, 0.04304f, -1.16497f) * x +
      vec3(-0.00637f, 0.03642f, 0.01331f)) * x +
      vec3(1.30944f, 1.00489f, 0.53790f)) * x +
      vec3(-2.43512f, 0.63782f, -2.20297f));
  fit.core_shape = fit.core_shape * y +
      ((((vec3(1.40278f, 0.50055f, -0.75974f) * x +
      vec3(-1.47056f, -0.37070f, 1.07843f)) * x +
      vec3(-1.51117f, -0.66564f, 0.56065f)) * x +
      vec3(1.87202f, 0.80730f, -1.54356f)) * x +
      vec3(-1.05463f, 0.41905f, -0.19680f));

  fit.skirt_shape = vec3(-0.81919f, 0.34015f, -1.17656f);
  fit.skirt_shape = fit.skirt_shape * y +
      (vec3(0.58728f, 0.10595f, -1.48566f) * x +
      vec3(1.19625f, -0.01154f, -0.34583f));
  fit.skirt_shape = fit.skirt_shape * y +
      ((vec3(1.66644f, -0.24407f, -1.24443f) * x +
      vec3(1.89083f, 0.11194f, -1.87123f)) * x +
      vec3(0.65696f, -0.80126f, 0.71196f));
  fit.skirt_shape = fit.skirt_shape * y +
      (((vec3(1.43831f, -0.11298f, -1.04392f) * x +
      vec3(0.84644f, -0.38925f, -0.38452f)) * x +
      vec3(-2.52938f, 0.09587f, 0.85810f)) * x +
      vec3(-1.49244f, -0.31642f, 0.89968f));
  fit.skirt_shape = fit.skirt_shape * y +
      ((((vec3(0.41261f, 0.00673f, 0.18127f) * x +
      vec3(-0.43010f, -0.41216f, 0.16621f)) * x +
      vec3(-0.31657f, 0.23861f, -0.59580f)) * x +
      vec3(-0.37901f, 0.38979f, -0.24820f)) * x +
      vec3(0.73995f, 0.39665f, -1.05352f));

  fit.weight = vec3(-0.23099f, 0.09872f, -0.09716f);
  fit.weight = fit.weight * y +
      (vec3(0.11453f, 0.38942f, 0.27561f) * x +
      vec3(-0.51579f, 0.22478f, 0.04020f));
  fit.weight = fit.weight * y +
      ((vec3(-0.16171f, 1.07617f, 0.59107f) * x +
      vec3(0.12254f, 0.63741f, -0.31470f)) * x +
      vec3(0.06047f, -0.10428f, 0.08721f));
  fit.weight = fit.weight * y +
      (((vec3(-0.12120f, 0.35902f, 0.28558f) * x +
      vec3(0.03697f, 1.19601f, -0.49260f)) * x +
      vec3(-0.14551f, -0.02948f, 0.11176f)) * x +
      vec3(0.08098f, -0.63507f, -0.01750f));
  fit.weight = fit.weight * y +
      ((((vec3(-0.04328f, 0.00017f, -1.48204f) * x +
      vec3(-0.20994f, 0.63163f, 1.90191f)) * x +
      vec3(0.47908f, -0.04014f, 0.16993f)) * x +
      vec3(-0.23021f, -0.78217f, -1.26729f)) * x +
      vec3(-0.73487f, -0.06162f, -0.18810f));
  fit.weight = fit.weight * y +
      (((((vec3(0.21636f, -0.10138f, -0.06544f) * x +
      vec3(-0.38377f, 0.00100f, 0.23745f)) * x +
      vec3(-0.47091f, 0.75658f, 0.12359f)) * x +
      vec3(0.78793f, -0.52193f, -0.32817f)) * x +
      vec3(0.09501f, -0.61857f, -0.16186f)) * x +
      vec3(-0.69410f, 0.86480f, 0.94170f));

  fit.pinch_weight = vec3(0.91629f, -2.88101f, 0.68281f);
  fit.pinch_weight = fit.pinch_weight * y +
      (vec3(1.26358f, -2.63970f, 1.75008f) * x +
      vec3(-0.51031f, 0.80922f, -2.49322f));
  fit.pinch_weight = fit.pinch_weight * y +
      ((vec3(-0.27402f, -1.53346f, 3.39245f) * x +
      vec3(1.22715f, -1.65114f, -6.02704f)) * x +
      vec3(-1.79359f, 3.32748f, 4.41594f));

  fit.hug_weight = vec3(-2.50276f, 5.31849f, 1.75704f);
  fit.hug_weight = fit.hug_weight * y +
      (vec3(-0.27422f, 3.42264f, 4.28023f) * x +
      vec3(-1.47383f, -2.42342f, 0.39648f));
  fit.hug_weight = fit.hug_weight * y +
      ((vec3(0.16128f, 3.97477f, 2.96871f) * x +
      vec3(0.05592f, 0.06452f, -8.13202f)) * x +
      vec3(0.20711f, -8.26207f, 2.49689f));

  fit.growth = vec3(-0.27119f, 0.17190f, -0.20792f);
  fit.growth = fit.growth * y +
      (vec3(0.08434f, 0.13937f, 0.14384f) * x +
      vec3(-0.18221f, 0.05804f, -0.01019f));
  fit.growth = fit.growth * y +
      ((vec3(0.00524f, 0.41752f, -0.15492f) * x +
      vec3(0.12561f, -0.18406f, 0.50562f)) * x +
      vec3(0.06365f, -0.14025f, -0.12430f));
  fit.growth = fit.growth * y +
      (((vec3(0.00349f, 0.10343f, -1.03610f) * x +
      vec3(0.02682f, -0.00101f, 1.99374f)) * x +
      vec3(-0.04738f, 0.01917f, -1.15211f)) * x +
      vec3(-0.00106f, -0.14395f, 0.33643f));

  fit.tilt = vec2(0.64840f, -1.04044f);
  fit.tilt = fit.tilt * y +
      (vec2(0.92350f, -0.98843f) * x +
      vec2(0.78570f, -0.83721f));
  fit.tilt = fit.tilt * y +
      ((vec2(-0.00320f, 0.60703f) * x +
      vec2(2.00488f, 1.31675f)) * x +
      vec2(0.73830f, 0.98871f));
  fit.tilt = fit.tilt * y +
      (((vec2(-0.27099f, 0.23026f) * x +
      vec2(0.03508f, 1.63701f)) * x +
      vec2(1.77027f, 1.84625f)) * x +
      vec2(0.13488f, -0.21010f));
  fit.tilt = fit.tilt * y +
      ((((vec2(-0.01442f, 0.14920f) * x +
      vec2(-0.48162f, -0.17847f)) * x +
      vec2(0.48211f, 0.81586f)) * x +
      vec2(0.26651f, 0.20384f)) * x +
      vec2(0.02273f, 0.62702f));

  fit.reach = vec4(-0.62477f, -1.44071f, 0.10693f, -3.30208f);
  fit.reach = fit.reach * y +
      (vec4(-0.62334f, 0.37368f, 0.40243f, -0.72737f) * x +
      vec4(0.59703f, 0.47903f, 0.51223f, -5.24945f));
  fit.reach = fit.reach * y +
      ((vec4(-0.33596f, 0.45520f, 0.14035f, -0.99604f) * x +
      vec4(-0.22718f, 0.26299f, 0.24686f, 3.37857f)) * x +
      vec4(1.08907f, 1.54232f, 0.25739f, 5.80683f));

  fit.hug_reach = vec3(-4.46043f, 3.97786f, -7.80292f);
  fit.hug_reach = fit.hug_reach * y +
      (vec3(5.52775f, 0.97430f, -0.09006f) * x +
      vec3(-5.25937f, 11.18873f, -13.31590f));

  fit.blur = vec2(0.16596f, -0.49660f);
  fit.blur = fit.blur * y +
      (vec2(-0.45685f, -0.29367f) * x +
      vec2(-0.24150f, -0.25273f));
  fit.blur = fit.blur * y +
      ((vec2(-0.05222f, 0.04467f) * x +
      vec2(-0.35911f, 0.04714f)) * x +
      vec2(0.56347f, 0.41731f));

  fit.shadow = vec3(0.55466f, 0.05666f, -2.80162f);
  fit.shadow = fit.shadow * y +
      (vec3(-0.15385f, 0.72111f, -4.97625f) * x +
      vec3(0.15494f, 0.11363f, 2.28388f));
  fit.shadow = fit.shadow * y +
      ((vec3(-0.64691f, -1.21642f, 4.33485f) * x +
      vec3(-0.54085f, 0.07423f, -1.32989f)) * x +
      vec3(-0.45017f, -0.76883f, 0.19709f));
  fit.shadow = fit.shadow * y +
      (((vec3(0.02368f, 3.31489f, -1.02925f) * x +
      vec3(0.40327f, -0.43845f, -1.03451f)) * x +
      vec3(-0.53085f, 0.58333f, 1.47842f)) * x +
      vec3(0.63234f, 1.13791f, -0.33913f));

  fit.fresnel_gain = vec3(-0.12631f, -0.03236f, 6.13809f);
  fit.fresnel_gain = fit.fresnel_gain * y +
      (vec3(-0.46770f, -3.19214f, 0.99303f) * x +
      vec3(-0.62695f, 0.76431f, -1.18186f));
  fit.fresnel_gain = fit.fresnel_gain * y +
      ((vec3(-0.25816f, -2.77007f, 3.22029f) * x +
      vec3(-0.90460f, -4.18397f, 1.29231f)) * x +
      vec3(-0.72291f, 1.18638f, -1.16326f));
  fit.fresnel_gain = fit.fresnel_gain * y +
      (((vec3(-0.08518f, -1.07205f, -1.80472f) * x +
      vec3(-0.30599f, -3.30782f, 5.25285f)) * x +
      vec3(-0.46511f, -0.84473f, -0.18291f)) * x +
      vec3(-0.26031f, 0.43404f, -1.26513f));
  fit.fresnel_gain = fit.fresnel_gain * y +
      ((((vec3(-0.02217f, -0.13767f, 1.29000f) * x +
      vec3(-0.03470f, -0.81760f, -0.71356f)) * x +
      vec3(-0.05936f, -0.93393f, -1.98657f)) * x +
      vec3(-0.09983f, 0.45744f, 1.41921f)) * x +
      vec3(-0.05444f, -0.11002f, -1.19447f));

  fit.fresnel_lift = vec3(-0.24541f, 0.19555f, -0.03093f);
  fit.fresnel_lift = fit.fresnel_lift * y +
      (vec3(-3.12395f, -3.45672f, 1.31563f) * x +
      vec3(-0.55225f, -1.42922f, -1.42283f));
  fit.fresnel_lift = fit.fresnel_lift * y +
      ((vec3(2.50481f, -0.76529f, 3.47763f) * x +
      vec3(-1.27606f, -6.07605f, -1.27912f)) * x +
      vec3(0.05057f, 3.35297f, 0.02431f));
  fit.fresnel_lift = fit.fresnel_lift * y +
      (((vec3(0.79878f, -7.59891f, 2.65048f) * x +
      vec3(3.33501f, 2.37250f, -1.57150f)) * x +
      vec3(2.84711f, 2.64723f, -0.02469f)) * x +
      vec3(-1.19363f, -2.46277f, 1.56387f));
  fit.fresnel_lift = fit.fresnel_lift * y +
      ((((vec3(2.05432f, -1.29910f, 0.32394f) * x +
      vec3(-1.27891f, -0.57780f, 1.23760f)) * x +
      vec3(-0.81482f, 0.36547f, -3.51708f)) * x +
      vec3(3.44804f, 0.98239f, 2.48165f)) * x +
      vec3(0.52299f, 0.74593f, -1.06708f));
  fit.fresnel_lift = fit.fresnel_lift * y +
      (((((vec3(-0.13716f, -0.85647f, -0.43880f) * x +
      vec3(0.20357f, 0.61581f, 1.56731f)) * x +
      vec3(0.90354f, 0.01885f, -1.83123f)) * x +
      vec3(-0.29519f, 0.87694f, 0.84125f)) * x +
      vec3(-0.54998f, 1.17813f, -0.80741f)) * x +
      vec3(0.55959f, -0.06863f, 0.44419f));

  fit.fresnel_tilt = vec2(-0.35148f, 3.32812f);
  fit.fresnel_tilt = fit.fresnel_tilt * y +
      (vec2(-0.49422f, 2.37274f) * x +
      vec2(-3.00204f, -5.25722f));
  fit.fresnel_tilt = fit.fresnel_tilt * y +
      ((vec2(-0.91164f, 0.61351f) * x +
      vec2(0.59139f, -3.24290f)) * x +
      vec2(1.44901f, 1.73309f));
  return fit;
}
// clang-format on

#endif
