// Written by luxfit; do not edit. To rebuild it: cmake --build build --target specular_table
#ifndef LUXPROBE_PHYSICAL_TABLE_GLSL
#define LUXPROBE_PHYSICAL_TABLE_GLSL

#include "luxprobe/physical/fit.glsl"

// clang-format off
LuxFit lux_table(vec2 position) {  // NOLINT(readability-function-size)
  float x = position.x;
  float y = position.y;
  LuxFit fit;

  fit.core_shape = vec3(-1.41263f, 0.76503f, -2.78277f);
  fit.core_shape = fit.core_shape * y +
      (vec3(-2.44246f, 0.92794f, -1.79365f) * x +
      vec3(-0.02206f, -0.72559f, 1.33909f));
  fit.core_shape = fit.core_shape * y +
      ((vec3(-0.63379f, 0.35636f, -2.21598f) * x +
      vec3(-0.85450f, 0.89351f, 0.16001f)) * x +
      vec3(0.12351f, -1.05113f, 1.15588f));
  fit.core_shape = fit.core_shape * y +
      (((vec3(-0.93696f, -0.16393f, -0.72964f) * x +
      vec3(-0.05738f, -0.22371f, -0.52484f)) * x +
      vec3(1.34491f, 0.49567f, 1.79075f)) * x +
      vec3(-2.07767f, 0.25380f, -1.46318f));
  fit.core_shape = fit.core_shape * y +
      ((((vec3(1.33226f, 0.48236f, -1.06318f) * x +
      vec3(-1.23473f, -0.18847f, 0.33961f)) * x +
      vec3(-1.58384f, -0.65760f, 1.08130f)) * x +
      vec3(1.81966f, 0.55119f, -0.71262f)) * x +
      vec3(-0.86653f, 0.37926f, -0.25602f));

  fit.skirt_shape = vec3(-0.66320f, 1.09380f, -2.33282f);
  fit.skirt_shape = fit.skirt_shape * y +
      (vec3(-3.35999f, 0.92440f, 0.47641f) * x +
      vec3(0.49313f, -0.20712f, 0.94024f));
  fit.skirt_shape = fit.skirt_shape * y +
      ((vec3(-0.37289f, -1.00378f, 3.23842f) * x +
      vec3(0.17878f, 0.18417f, -0.28386f)) * x +
      vec3(1.06719f, -1.04715f, 1.09420f));
  fit.skirt_shape = fit.skirt_shape * y +
      (((vec3(0.54472f, -0.39330f, 0.70944f) * x +
      vec3(0.32759f, -0.77048f, 1.20199f)) * x +
      vec3(-1.03400f, -0.54029f, 0.93516f)) * x +
      vec3(-0.98329f, -0.39117f, 0.73083f));
  fit.skirt_shape = fit.skirt_shape * y +
      ((((vec3(0.48775f, 0.29468f, -0.27141f) * x +
      vec3(-0.87975f, -0.45670f, 0.60815f)) * x +
      vec3(0.15347f, -0.13974f, -0.30322f)) * x +
      vec3(0.17483f, 0.24523f, -0.30902f)) * x +
      vec3(0.74390f, 0.41041f, -1.06838f));

  fit.weight = vec3(0.14731f, -0.06781f, -0.11093f);
  fit.weight = fit.weight * y +
      (vec3(0.43666f, -0.47940f, -0.29103f) * x +
      vec3(-0.41758f, 0.12221f, -0.11772f));
  fit.weight = fit.weight * y +
      ((vec3(0.14478f, 0.08949f, -1.88143f) * x +
      vec3(0.07521f, -0.21706f, 0.19310f)) * x +
      vec3(-0.70944f, 0.28046f, 0.18947f));
  fit.weight = fit.weight * y +
      (((vec3(0.27144f, -0.14051f, -0.83762f) * x +
      vec3(-0.07339f, 0.43522f, -0.16551f)) * x +
      vec3(-0.57181f, 0.55871f, 0.93036f)) * x +
      vec3(0.12271f, -0.61061f, -0.02171f));
  fit.weight = fit.weight * y +
      ((((vec3(-0.03028f, -0.28933f, -1.57221f) * x +
      vec3(0.09236f, 0.39520f, 1.59314f)) * x +
      vec3(0.44224f, 0.20054f, 0.75408f)) * x +
      vec3(-0.43492f, -0.07626f, -1.28283f)) * x +
      vec3(-0.35740f, -0.20929f, -0.27771f));
  fit.weight = fit.weight * y +
      (((((vec3(0.17474f, -0.08444f, 0.03256f) * x +
      vec3(-0.27000f, -0.25210f, 0.32747f)) * x +
      vec3(-0.22066f, 0.58779f, 0.06500f)) * x +
      vec3(0.59484f, -0.08181f, -0.42064f)) * x +
      vec3(-0.13988f, -0.40672f, -0.06822f)) * x +
      vec3(-0.65213f, 0.79401f, 0.98700f));

  fit.growth = vec3(-0.18668f, 0.55852f, 0.17375f);
  fit.growth = fit.growth * y +
      (vec3(-0.20951f, 0.63346f, -0.14345f) * x +
      vec3(-0.27354f, 0.51660f, -0.31260f));
  fit.growth = fit.growth * y +
      ((vec3(-0.30002f, 0.39897f, -0.18743f) * x +
      vec3(-0.12496f, 0.44157f, 0.30646f)) * x +
      vec3(0.01549f, -0.26624f, -0.15483f));
  fit.growth = fit.growth * y +
      (((vec3(-0.09146f, 0.28497f, -1.38439f) * x +
      vec3(-0.02732f, -0.15377f, 2.39876f)) * x +
      vec3(0.01121f, 0.08306f, -1.39868f)) * x +
      vec3(0.02574f, -0.19337f, 0.34229f));

  fit.tilt = vec2(0.95182f, 0.62096f);
  fit.tilt = fit.tilt * y +
      (vec2(0.93961f, 0.60599f) * x +
      vec2(0.12188f, -1.87937f));
  fit.tilt = fit.tilt * y +
      ((vec2(-0.55766f, -1.05424f) * x +
      vec2(0.56011f, -0.17939f)) * x +
      vec2(0.07500f, 0.57279f));
  fit.tilt = fit.tilt * y +
      (((vec2(-0.85128f, -0.35845f) * x +
      vec2(-0.56007f, 0.27560f)) * x +
      vec2(0.90286f, -0.20897f)) * x +
      vec2(0.26151f, 0.01526f));
  fit.tilt = fit.tilt * y +
      ((((vec2(0.11654f, 0.47591f) * x +
      vec2(-0.96284f, 0.12008f)) * x +
      vec2(0.39119f, -0.43015f)) * x +
      vec2(0.68454f, -0.68213f)) * x +
      vec2(-0.00396f, 0.92159f));

  fit.reach = vec3(-0.56393f, -0.53700f, -0.09573f);
  fit.reach = fit.reach * y +
      (vec3(0.20686f, -0.33493f, -0.76965f) * x +
      vec3(1.05473f, -0.94174f, 0.58931f));
  fit.reach = fit.reach * y +
      ((vec3(-0.25943f, -0.44063f, -0.12263f) * x +
      vec3(0.48327f, -0.05887f, -0.41307f)) * x +
      vec3(1.18505f, 1.23721f, 0.49606f));

  fit.blur = vec2(-0.17678f, 0.13066f);
  fit.blur = fit.blur * y +
      (vec2(0.23637f, 0.15639f) * x +
      vec2(-0.57750f, 0.40236f));
  fit.blur = fit.blur * y +
      ((vec2(0.06622f, 0.06074f) * x +
      vec2(0.21779f, -0.03828f)) * x +
      vec2(0.32465f, 0.43911f));

  fit.shadow = vec3(-0.12680f, 0.02483f, -1.27379f);
  fit.shadow = fit.shadow * y +
      (vec3(0.68063f, 1.96488f, -2.44160f) * x +
      vec3(0.08300f, 0.78229f, 0.19937f));
  fit.shadow = fit.shadow * y +
      ((vec3(-0.31345f, 0.12594f, -0.28437f) * x +
      vec3(0.17600f, 0.56277f, -1.81877f)) * x +
      vec3(-0.04859f, -1.08502f, 1.54252f));
  fit.shadow = fit.shadow * y +
      (((vec3(-0.06024f, 1.04127f, 1.08006f) * x +
      vec3(0.86002f, -1.12702f, -0.89666f)) * x +
      vec3(-0.17744f, 0.13035f, 0.34264f)) * x +
      vec3(0.83780f, 0.65344f, -0.20699f));

  fit.fresnel_gain = vec3(-0.03660f, 0.01025f, -1.01435f);
  fit.fresnel_gain = fit.fresnel_gain * y +
      (vec3(-0.37757f, 0.00104f, -0.19938f) * x +
      vec3(-0.39935f, 0.08761f, -0.45481f));
  fit.fresnel_gain = fit.fresnel_gain * y +
      ((vec3(-0.24671f, -1.35189f, 1.46659f) * x +
      vec3(-0.84297f, 0.26595f, 0.40013f)) * x +
      vec3(-0.59357f, -0.27648f, 0.28268f));
  fit.fresnel_gain = fit.fresnel_gain * y +
      (((vec3(-0.08267f, -0.67492f, -0.60896f) * x +
      vec3(-0.39689f, -2.12901f, 0.79940f)) * x +
      vec3(-0.58675f, 0.96728f, -0.22551f)) * x +
      vec3(-0.27108f, -0.66016f, -0.40927f));
  fit.fresnel_gain = fit.fresnel_gain * y +
      ((((vec3(-0.00506f, -0.00693f, -0.91730f) * x +
      vec3(-0.03694f, -0.75228f, -0.04470f)) * x +
      vec3(-0.13233f, -0.65945f, -0.06702f)) * x +
      vec3(-0.15383f, 0.64390f, -0.20514f)) * x +
      vec3(-0.05388f, -0.47664f, -0.72346f));

  fit.fresnel_lift = vec3(-0.14024f, -0.39563f, -0.16561f);
  fit.fresnel_lift = fit.fresnel_lift * y +
      (vec3(0.37347f, -0.35297f, 0.86124f) * x +
      vec3(-0.67098f, -1.43291f, -0.13000f));
  fit.fresnel_lift = fit.fresnel_lift * y +
      ((vec3(1.30001f, 0.60593f, 3.38892f) * x +
      vec3(0.05541f, -3.06187f, -4.62504f)) * x +
      vec3(0.82133f, 3.08242f, 1.42786f));
  fit.fresnel_lift = fit.fresnel_lift * y +
      (((vec3(1.03583f, -3.21390f, -1.21332f) * x +
      vec3(2.27909f, 0.32189f, -0.08801f)) * x +
      vec3(0.95962f, 2.98522f, 0.08636f)) * x +
      vec3(-1.27362f, -2.29062f, 0.61079f));
  fit.fresnel_lift = fit.fresnel_lift * y +
      ((((vec3(2.11207f, -1.71125f, -1.61466f) * x +
      vec3(0.18779f, 0.39781f, 1.06641f)) * x +
      vec3(-0.47394f, -1.00293f, -1.10519f)) * x +
      vec3(2.20534f, -0.21004f, 2.64252f)) * x +
      vec3(0.03207f, 0.90005f, -1.75548f));
  fit.fresnel_lift = fit.fresnel_lift * y +
      (((((vec3(-0.43190f, -0.47835f, -1.36472f) * x +
      vec3(0.00193f, 1.25183f, 1.78611f)) * x +
      vec3(1.21416f, -1.01095f, -0.46783f)) * x +
      vec3(0.24383f, 0.40623f, 0.62361f)) * x +
      vec3(-0.12549f, 0.90310f, -0.83870f)) * x +
      vec3(0.67453f, -0.03635f, 0.39271f));

  fit.fresnel_tilt = vec2(0.22592f, 2.90777f);
  fit.fresnel_tilt = fit.fresnel_tilt * y +
      (vec2(0.88294f, 4.54617f) * x +
      vec2(-2.84473f, -5.57730f));
  fit.fresnel_tilt = fit.fresnel_tilt * y +
      ((vec2(-1.16861f, 0.78050f) * x +
      vec2(0.20656f, -3.08694f)) * x +
      vec2(1.27822f, 1.83343f));
  return fit;
}
// clang-format on

#endif
