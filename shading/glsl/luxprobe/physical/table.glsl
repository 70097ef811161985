// Written by luxfit; do not edit. To rebuild it: cmake --build build --target specular_table
#ifndef LUXPROBE_PHYSICAL_TABLE_GLSL
#define LUXPROBE_PHYSICAL_TABLE_GLSL

#include "luxprobe/physical/fit.glsl"

// clang-format off
LuxFit lux_table(vec2 position) {  // NOLINT(readability-function-size)
  float x = position.x;
  float y = position.y;
  LuxFit fit;

  fit.core_shape = vec3(0.48546f, -0.01874f, -0.04439f);
  fit.core_shape = fit.core_shape * y +
      (vec3(0.33209f, 1.46178f, -2.40831f) * x +
      vec3(0.66840f, -1.08767f, 1.16331f));
  fit.core_shape = fit.core_shape * y +
      ((vec3(-0.62295f, 1.00174f, -2.42130f) * x +
      vec3(1.17469f, 1.08670f, -0.27725f)) * x +
      vec3(-0.91289f, -0.78951f, -0.67997f));
  fit.core_shape = fit.core_shape * y +
      (((vec3(-0.67723f, -0.10100f, -1.02465f) * x +
      vec3(0.03648f, 0.03393f, -0.15694f)) * x +
      vec3(1.01490f, 0.89175f, 0.68748f)) * x +
      vec3(-2.50710f, 0.57503f, -2.14802f));
  fit.core_shape = fit.core_shape * y +
      ((((vec3(1.32914f, 0.38475f, -0.75920f) * x +
      vec3(-1.29058f, -0.40327f, 0.89328f)) * x +
      vec3(-1.56538f, -0.58159f, 0.59400f)) * x +
      vec3(1.73191f, 0.88172f, -1.46694f)) * x +
      vec3(-1.01897f, 0.44320f, -0.23591f));

  fit.skirt_shape = vec3(-0.73174f, 0.34173f, -1.32682f);
  fit.skirt_shape = fit.skirt_shape * y +
      (vec3(1.02592f, 0.38738f, -1.85578f) * x +
      vec3(1.18885f, -0.13582f, -0.28781f));
  fit.skirt_shape = fit.skirt_shape * y +
      ((vec3(1.77028f, -0.29005f, -0.86939f) * x +
      vec3(1.56483f, 0.13578f, -1.97592f)) * x +
      vec3(0.60218f, -0.75586f, 0.61967f));
  fit.skirt_shape = fit.skirt_shape * y +
      (((vec3(1.03511f, -0.06967f, -0.82793f) * x +
      vec3(1.01756f, -0.37871f, -0.45051f)) * x +
      vec3(-2.40843f, 0.03302f, 0.78832f)) * x +
      vec3(-1.47520f, -0.29413f, 0.87857f));
  fit.skirt_shape = fit.skirt_shape * y +
      ((((vec3(0.47519f, 0.04249f, 0.08941f) * x +
      vec3(-0.29341f, -0.40624f, 0.11135f)) * x +
      vec3(-0.41357f, 0.21604f, -0.48623f)) * x +
      vec3(-0.44040f, 0.38558f, -0.19780f)) * x +
      vec3(0.75101f, 0.39373f, -1.04971f));

  fit.weight = vec3(-0.27878f, -0.03196f, -0.15381f);
  fit.weight = fit.weight * y +
      (vec3(0.28106f, -0.05292f, 0.11887f) * x +
      vec3(-0.74695f, 0.36942f, 0.10896f));
  fit.weight = fit.weight * y +
      ((vec3(-0.15494f, 0.81923f, 0.37872f) * x +
      vec3(0.06309f, 0.61863f, 0.08415f)) * x +
      vec3(0.00942f, 0.01594f, 0.14221f));
  fit.weight = fit.weight * y +
      (((vec3(-0.19746f, 0.19919f, 0.45065f) * x +
      vec3(-0.08823f, 1.31061f, -0.54074f)) * x +
      vec3(-0.03004f, 0.14580f, 0.11512f)) * x +
      vec3(0.21752f, -0.68877f, -0.05900f));
  fit.weight = fit.weight * y +
      ((((vec3(-0.14713f, 0.02281f, -1.43982f) * x +
      vec3(-0.23283f, 0.71579f, 1.80470f)) * x +
      vec3(0.58328f, -0.07658f, 0.15522f)) * x +
      vec3(-0.17017f, -0.81653f, -1.31323f)) * x +
      vec3(-0.67361f, -0.09436f, -0.20982f));
  fit.weight = fit.weight * y +
      (((((vec3(0.17843f, -0.11782f, -0.05870f) * x +
      vec3(-0.38279f, 0.04097f, 0.28503f)) * x +
      vec3(-0.29248f, 0.72653f, 0.06275f)) * x +
      vec3(0.79205f, -0.55315f, -0.34576f)) * x +
      vec3(-0.05238f, -0.58142f, -0.13683f)) * x +
      vec3(-0.71721f, 0.85532f, 0.95266f));

  fit.narrow_weight = vec3(0.69651f, -3.41437f, 0.50482f);
  fit.narrow_weight = fit.narrow_weight * y +
      (vec3(1.49233f, -2.01865f, 2.16477f) * x +
      vec3(-0.76568f, 0.23284f, -2.28120f));
  fit.narrow_weight = fit.narrow_weight * y +
      ((vec3(-0.21820f, -2.18680f, 3.36818f) * x +
      vec3(0.86024f, -0.79893f, -6.03253f)) * x +
      vec3(-1.37107f, 3.45753f, 4.35121f));

  fit.band_weight = vec3(-2.71671f, 5.65777f, 2.42277f);
  fit.band_weight = fit.band_weight * y +
      (vec3(-0.65419f, 0.60093f, 1.89225f) * x +
      vec3(-1.71989f, -2.37204f, 1.06381f));
  fit.band_weight = fit.band_weight * y +
      ((vec3(0.02219f, 2.61747f, 2.91300f) * x +
      vec3(-0.09221f, -1.50248f, -6.85310f)) * x +
      vec3(0.24197f, -8.03003f, 1.73295f));

  fit.growth = vec3(-0.24552f, 0.11230f, -0.31322f);
  fit.growth = fit.growth * y +
      (vec3(0.01407f, 0.00354f, 0.02686f) * x +
      vec3(-0.19838f, 0.04694f, 0.03348f));
  fit.growth = fit.growth * y +
      ((vec3(-0.03548f, 0.26697f, -0.02919f) * x +
      vec3(0.07366f, -0.11443f, 0.41271f)) * x +
      vec3(0.04870f, -0.13108f, -0.04000f));
  fit.growth = fit.growth * y +
      (((vec3(-0.02882f, 0.05363f, -1.17079f) * x +
      vec3(0.01402f, -0.02624f, 2.15963f)) * x +
      vec3(-0.02255f, 0.07558f, -1.15178f)) * x +
      vec3(0.00700f, -0.13226f, 0.29329f));

  fit.tilt = vec2(0.11419f, -1.95199f);
  fit.tilt = fit.tilt * y +
      (vec2(0.10027f, -0.42913f) * x +
      vec2(0.29432f, -1.01746f));
  fit.tilt = fit.tilt * y +
      ((vec2(-0.34461f, 0.86001f) * x +
      vec2(1.75058f, 1.75937f)) * x +
      vec2(0.69332f, 1.43588f));
  fit.tilt = fit.tilt * y +
      (((vec2(-0.41593f, 0.09877f) * x +
      vec2(0.13974f, 1.89089f)) * x +
      vec2(2.19776f, 1.72025f)) * x +
      vec2(0.24022f, -0.18241f));
  fit.tilt = fit.tilt * y +
      ((((vec2(0.10652f, -0.00896f) * x +
      vec2(-0.40355f, -0.25352f)) * x +
      vec2(0.50572f, 0.85358f)) * x +
      vec2(0.30532f, 0.16790f)) * x +
      vec2(0.04649f, 0.63359f));

  fit.reach = vec4(-0.20598f, -1.12599f, -0.16781f, -3.06143f);
  fit.reach = fit.reach * y +
      (vec4(-0.61014f, 0.45613f, 0.25968f, 0.97211f) * x +
      vec4(0.82196f, 0.60183f, 0.26756f, -4.48762f));
  fit.reach = fit.reach * y +
      ((vec4(-0.53986f, -0.02372f, 0.13017f, -2.31995f) * x +
      vec4(-0.24157f, 0.52426f, 0.24816f, 3.90939f)) * x +
      vec4(1.09635f, 1.51664f, 0.21342f, 6.79148f));

  fit.band_reach = vec3(-4.14641f, 8.51440f, -9.78508f);
  fit.band_reach = fit.band_reach * y +
      (vec3(4.74405f, 3.87150f, 4.06720f) * x +
      vec3(-4.99395f, 7.26761f, -7.12849f));

  fit.blur = vec2(0.17255f, -0.43600f);
  fit.blur = fit.blur * y +
      (vec2(-0.42561f, -0.10337f) * x +
      vec2(-0.27865f, -0.19559f));
  fit.blur = fit.blur * y +
      ((vec2(-0.07052f, 0.08425f) * x +
      vec2(-0.33399f, 0.12776f)) * x +
      vec2(0.55923f, 0.39951f));

  fit.shadow = vec3(0.59491f, 0.37271f, -2.45386f);
  fit.shadow = fit.shadow * y +
      (vec3(-0.01817f, 0.73467f, -3.86259f) * x +
      vec3(0.17937f, 0.14698f, 1.44340f));
  fit.shadow = fit.shadow * y +
      ((vec3(-0.71482f, -0.11298f, 2.84076f) * x +
      vec3(-0.69519f, 0.08878f, -1.15754f)) * x +
      vec3(-0.51962f, -0.93853f, 0.40165f));
  fit.shadow = fit.shadow * y +
      (((vec3(0.04269f, 3.19210f, 0.95788f) * x +
      vec3(0.41297f, -0.64741f, -0.74486f)) * x +
      vec3(-0.58295f, 0.63600f, 0.47585f)) * x +
      vec3(0.62872f, 1.11226f, -0.19237f));

  fit.fresnel_gain = vec3(-0.01722f, -0.13974f, 6.48655f);
  fit.fresnel_gain = fit.fresnel_gain * y +
      (vec3(-0.52641f, -2.73210f, 0.78076f) * x +
      vec3(-0.50236f, 0.36722f, -1.05988f));
  fit.fresnel_gain = fit.fresnel_gain * y +
      ((vec3(-0.27577f, -2.29610f, 3.29773f) * x +
      vec3(-1.09833f, -4.05659f, 1.37177f)) * x +
      vec3(-0.78954f, 0.92588f, -1.11928f));
  fit.fresnel_gain = fit.fresnel_gain * y +
      (((vec3(-0.10012f, -0.94969f, -1.36124f) * x +
      vec3(-0.36227f, -3.13276f, 5.19404f)) * x +
      vec3(-0.62687f, -0.93532f, -0.47921f)) * x +
      vec3(-0.35401f, 0.36066f, -1.41416f));
  fit.fresnel_gain = fit.fresnel_gain * y +
      ((((vec3(-0.03010f, -0.06439f, 1.33689f) * x +
      vec3(-0.05323f, -0.75050f, -1.40418f)) * x +
      vec3(-0.07538f, -0.98492f, -1.16456f)) * x +
      vec3(-0.12175f, 0.41201f, 1.04309f)) * x +
      vec3(-0.06881f, -0.15044f, -1.10227f));

  fit.fresnel_lift = vec3(0.27771f, -0.81700f, -0.03976f);
  fit.fresnel_lift = fit.fresnel_lift * y +
      (vec3(-2.77721f, -5.03335f, 1.96613f) * x +
      vec3(-0.00198f, -1.22749f, -1.18651f));
  fit.fresnel_lift = fit.fresnel_lift * y +
      ((vec3(2.64706f, -3.65417f, 5.01545f) * x +
      vec3(-1.57442f, -5.73882f, -1.21373f)) * x +
      vec3(-0.12080f, 4.10106f, -0.03387f));
  fit.fresnel_lift = fit.fresnel_lift * y +
      (((vec3(0.44221f, -8.54297f, 3.26208f) * x +
      vec3(3.57033f, 2.19257f, -1.25207f)) * x +
      vec3(2.69502f, 3.06707f, -0.26897f)) * x +
      vec3(-1.55351f, -2.38302f, 1.39921f));
  fit.fresnel_lift = fit.fresnel_lift * y +
      ((((vec3(1.81114f, -2.21603f, 0.27710f) * x +
      vec3(-1.12907f, -0.95533f, 1.73257f)) * x +
      vec3(-0.60499f, 1.67803f, -3.75484f)) * x +
      vec3(3.36314f, 0.99464f, 2.03846f)) * x +
      vec3(0.45712f, 0.51290f, -1.01439f));
  fit.fresnel_lift = fit.fresnel_lift * y +
      (((((vec3(-0.07188f, -0.46322f, -0.37441f) * x +
      vec3(0.05078f, 0.38573f, 1.51570f)) * x +
      vec3(0.73318f, -0.25821f, -1.79296f)) * x +
      vec3(-0.08038f, 0.88480f, 0.74683f)) * x +
      vec3(-0.27301f, 1.23695f, -0.81403f)) * x +
      vec3(0.63992f, -0.07902f, 0.45506f));

  fit.fresnel_tilt = vec2(-0.06162f, 3.25403f);
  fit.fresnel_tilt = fit.fresnel_tilt * y +
      (vec2(-0.29333f, 2.58677f) * x +
      vec2(-2.92422f, -5.01898f));
  fit.fresnel_tilt = fit.fresnel_tilt * y +
      ((vec2(-1.07126f, 1.03849f) * x +
      vec2(0.31021f, -3.48303f)) * x +
      vec2(1.33954f, 1.74323f));
  return fit;
}
// clang-format on

#endif
