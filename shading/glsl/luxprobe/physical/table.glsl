// Written by luxfit; do not edit. To rebuild it: cmake --build build --target specular_table
#ifndef LUXPROBE_PHYSICAL_TABLE_GLSL
#define LUXPROBE_PHYSICAL_TABLE_GLSL

#include "luxprobe/physical/fit.glsl"

// clang-format off
LuxFit lux_table(vec2 position) {  // NOLINT(readability-function-size)
  float x = position.x;
  float y = position.y;
  LuxFit fit;

  fit.core_shape = vec3(-0.84297f, 0.03643f, 0.01835f);
  fit.core_shape = fit.core_shape * y +
      (vec3(-0.36271f, 0.17923f, -0.18713f) * x +
      vec3(-1.68371f, 0.08464f, 0.02962f));
  fit.core_shape = fit.core_shape * y +
      ((vec3(-1.29673f, 0.06596f, 0.20823f) * x +
      vec3(-0.23369f, 0.38396f, -0.41949f)) * x +
      vec3(-0.49459f, -0.02157f, -0.21824f));
  fit.core_shape = fit.core_shape * y +
      (((vec3(0.54905f, 0.11808f, -0.14670f) * x +
      vec3(-1.50931f, 0.14255f, -0.29504f)) * x +
      vec3(0.13951f, 0.06370f, 0.14315f)) * x +
      vec3(-0.99611f, -0.02112f, -0.14319f));
  fit.core_shape = fit.core_shape * y +
      ((((vec3(-0.77099f, 0.09178f, 0.11987f) * x +
      vec3(0.83250f, 0.39132f, -0.58085f)) * x +
      vec3(-0.45376f, -0.37671f, 0.19653f)) * x +
      vec3(0.51330f, -0.17337f, 0.25036f)) * x +
      vec3(-1.06445f, 0.30100f, -0.26635f));

  fit.skirt_shape = vec3(0.37101f, 0.00617f, -0.02632f);
  fit.skirt_shape = fit.skirt_shape * y +
      (vec3(0.38296f, -0.02225f, -0.05628f) * x +
      vec3(0.30634f, -0.05365f, 0.02293f));
  fit.skirt_shape = fit.skirt_shape * y +
      ((vec3(-0.38870f, -0.14009f, 0.05733f) * x +
      vec3(1.29635f, -0.04232f, -0.21862f)) * x +
      vec3(0.27767f, -0.04157f, -0.20115f));
  fit.skirt_shape = fit.skirt_shape * y +
      (((vec3(0.42955f, 0.09179f, -0.18849f) * x +
      vec3(0.28618f, -0.09003f, -0.32288f)) * x +
      vec3(-0.26638f, -0.01600f, -0.15224f)) * x +
      vec3(-1.14841f, -0.01467f, 0.07900f));
  fit.skirt_shape = fit.skirt_shape * y +
      ((((vec3(-0.35292f, 0.39740f, -0.47223f) * x +
      vec3(-0.01118f, 0.11608f, -0.17138f)) * x +
      vec3(1.01107f, -0.26969f, 0.08470f)) * x +
      vec3(-0.21553f, 0.00139f, -0.08728f)) * x +
      vec3(0.17904f, 0.14895f, -0.28954f));

  fit.weight = vec3(0.09981f, 0.01929f, -0.00449f);
  fit.weight = fit.weight * y +
      (vec3(0.01374f, 0.25693f, 0.11423f) * x +
      vec3(0.07900f, 0.05729f, 0.04911f));
  fit.weight = fit.weight * y +
      ((vec3(-0.07464f, 0.08050f, 0.39251f) * x +
      vec3(0.07379f, 0.29062f, 0.32075f)) * x +
      vec3(-0.29331f, 0.15908f, 0.04522f));
  fit.weight = fit.weight * y +
      (((vec3(0.12679f, 0.12249f, 0.08613f) * x +
      vec3(-0.65502f, 0.46917f, 0.76479f)) * x +
      vec3(0.09120f, -0.27379f, 0.10574f)) * x +
      vec3(-0.02936f, -0.24156f, -0.13602f));
  fit.weight = fit.weight * y +
      ((((vec3(-0.04175f, 0.08733f, 0.63676f) * x +
      vec3(0.36138f, -0.67125f, -0.54066f)) * x +
      vec3(-0.46132f, 0.56427f, -0.00609f)) * x +
      vec3(-0.04350f, -0.09497f, -0.15024f)) * x +
      vec3(-0.15865f, -0.47293f, -0.17150f));
  fit.weight = fit.weight * y +
      (((((vec3(0.34870f, 0.36926f, -0.52675f) * x +
      vec3(-0.23671f, 0.00288f, 0.33555f)) * x +
      vec3(-0.84263f, -0.37006f, 0.70359f)) * x +
      vec3(0.57126f, -0.02419f, -0.26291f)) * x +
      vec3(0.47744f, -0.34993f, -0.17719f)) * x +
      vec3(-0.84899f, 0.68973f, 0.77941f));

  fit.tilt = vec2(0.72324f, -0.18102f);
  fit.tilt = fit.tilt * y +
      (vec2(1.08105f, 0.13291f) * x +
      vec2(1.71333f, -0.14396f));
  fit.tilt = fit.tilt * y +
      ((vec2(0.09092f, 0.01715f) * x +
      vec2(2.95722f, 0.41028f)) * x +
      vec2(1.58024f, 0.40322f));
  fit.tilt = fit.tilt * y +
      (((vec2(-0.17021f, 0.29935f) * x +
      vec2(-0.52240f, -0.28408f)) * x +
      vec2(2.99057f, -0.09693f)) * x +
      vec2(1.50971f, 0.47537f));
  fit.tilt = fit.tilt * y +
      ((((vec2(0.54610f, -0.15768f) * x +
      vec2(-0.17248f, -0.18185f)) * x +
      vec2(-0.97375f, -0.21956f)) * x +
      vec2(0.82510f, -0.04292f)) * x +
      vec2(1.52196f, 0.55862f));

  fit.reach = vec3(0.14024f, 0.16421f, -0.22018f);
  fit.reach = fit.reach * y +
      (vec3(-0.31449f, -0.37738f, -0.18799f) * x +
      vec3(0.06572f, 0.42365f, 0.14499f));
  fit.reach = fit.reach * y +
      ((vec3(0.17628f, -0.09008f, -0.20617f) * x +
      vec3(0.38156f, 0.12778f, 0.07059f)) * x +
      vec3(1.09318f, 1.01600f, 0.36751f));

  fit.shadow = vec3(-0.10427f, 0.28481f, -0.22535f);
  fit.shadow = fit.shadow * y +
      (vec3(-0.18096f, 0.81101f, -0.54405f) * x +
      vec3(-0.26960f, -0.17902f, -0.02616f));
  fit.shadow = fit.shadow * y +
      ((vec3(-0.13265f, 0.31993f, -0.18748f) * x +
      vec3(-0.11353f, -0.42099f, 0.00404f)) * x +
      vec3(0.22861f, -0.01095f, 0.02510f));

  fit.fresnel_gain = vec3(0.03759f, -0.38505f, 2.11423f);
  fit.fresnel_gain = fit.fresnel_gain * y +
      (vec3(-0.15187f, 0.59918f, 0.95336f) * x +
      vec3(-0.08615f, -0.97207f, 0.91236f));
  fit.fresnel_gain = fit.fresnel_gain * y +
      ((vec3(-0.10960f, -0.25218f, 0.74042f) * x +
      vec3(-0.62728f, 0.06409f, -0.00750f)) * x +
      vec3(-0.49025f, -1.52986f, 0.92611f));
  fit.fresnel_gain = fit.fresnel_gain * y +
      (((vec3(-0.25151f, -0.30366f, -0.40463f) * x +
      vec3(0.09247f, -0.99221f, 0.13059f)) * x +
      vec3(-0.31501f, -0.13034f, 0.88483f)) * x +
      vec3(-0.65773f, -0.92805f, -2.37541f));

  fit.fresnel_lift = vec3(-0.97820f, -1.55164f, 0.02785f);
  fit.fresnel_lift = fit.fresnel_lift * y +
      (vec3(0.81763f, 0.88292f, 0.99644f) * x +
      vec3(0.22452f, 1.94193f, -0.22506f));
  fit.fresnel_lift = fit.fresnel_lift * y +
      ((vec3(2.20739f, 2.39276f, 2.24244f) * x +
      vec3(0.01327f, 0.42878f, -1.26094f)) * x +
      vec3(1.76009f, -0.23754f, 0.35689f));
  fit.fresnel_lift = fit.fresnel_lift * y +
      (((vec3(-1.22515f, -2.08187f, 2.17337f) * x +
      vec3(1.51326f, -0.08944f, -1.76695f)) * x +
      vec3(3.33602f, 1.08969f, -0.27415f)) * x +
      vec3(-1.75574f, 0.39855f, 0.33541f));
  fit.fresnel_lift = fit.fresnel_lift * y +
      ((((vec3(-0.52295f, 1.15951f, 0.99459f) * x +
      vec3(2.34350f, 1.05742f, -1.36632f)) * x +
      vec3(0.58212f, -2.29295f, -0.23449f)) * x +
      vec3(-1.51301f, 0.74327f, 0.58568f)) * x +
      vec3(0.96504f, 0.73978f, -0.20240f));

  fit.fresnel_tilt = vec2(-0.96902f, 0.97085f);
  fit.fresnel_tilt = fit.fresnel_tilt * y +
      (vec2(-0.33400f, 0.00074f) * x +
      vec2(-1.61315f, -1.62146f));
  fit.fresnel_tilt = fit.fresnel_tilt * y +
      ((vec2(-0.47846f, 0.64073f) * x +
      vec2(-0.09628f, -1.35913f)) * x +
      vec2(1.28955f, -0.12875f));
  return fit;
}
// clang-format on

#endif
