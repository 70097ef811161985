// Written by luxfit; do not edit. To rebuild it: cmake --build build --target specular_table
#ifndef LUXPROBE_PHYSICAL_TABLE_GLSL
#define LUXPROBE_PHYSICAL_TABLE_GLSL

#include "luxprobe/physical/fit.glsl"

// clang-format off
LuxFit lux_table(vec2 position) {  // NOLINT(readability-function-size)
  float x = position.x;
  float y = position.y;
  LuxFit fit;

  fit.core_shape = vec3(-1.17898f, 0.57747f, -2.60538f);
  fit.core_shape = fit.core_shape * y +
      (vec3(-1.91687f, 0.92019f, -2.00457f) * x +
      vec3(-0.18653f, -0.89735f, 1.47229f));
  fit.core_shape = fit.core_shape * y +
      ((vec3(-1.01439f, 0.35116f, -2.29851f) * x +
      vec3(-0.26636f, 0.68995f, 0.37708f)) * x +
      vec3(-0.11633f, -0.87521f, 0.90466f));
  fit.core_shape = fit.core_shape * y +
      (((vec3(-1.03985f, -0.37807f, -0.40759f) * x +
      vec3(-0.10623f, -0.28989f, -0.25943f)) * x +
      vec3(1.43005f, 0.63340f, 1.40893f)) * x +
      vec3(-2.12115f, 0.33283f, -1.55940f));
  fit.core_shape = fit.core_shape * y +
      ((((vec3(1.39884f, 0.48127f, -1.07537f) * x +
      vec3(-1.47693f, -0.22854f, 0.44780f)) * x +
      vec3(-1.48867f, -0.66988f, 1.05817f)) * x +
      vec3(1.87228f, 0.60508f, -0.84760f)) * x +
      vec3(-0.88172f, 0.36460f, -0.19800f));

  fit.skirt_shape = vec3(-0.73568f, 0.89263f, -2.10055f);
  fit.skirt_shape = fit.skirt_shape * y +
      (vec3(-2.49631f, 0.52419f, 1.20569f) * x +
      vec3(0.46825f, -0.21882f, 0.71638f));
  fit.skirt_shape = fit.skirt_shape * y +
      ((vec3(-0.82210f, -1.24341f, 3.44205f) * x +
      vec3(0.56855f, -0.00643f, 0.06939f)) * x +
      vec3(0.96277f, -0.90890f, 0.86014f));
  fit.skirt_shape = fit.skirt_shape * y +
      (((vec3(0.49139f, -0.57830f, 0.92465f) * x +
      vec3(0.26705f, -0.92716f, 1.34524f)) * x +
      vec3(-1.12746f, -0.34754f, 0.63244f)) * x +
      vec3(-1.02708f, -0.36236f, 0.73600f));
  fit.skirt_shape = fit.skirt_shape * y +
      ((((vec3(0.26869f, 0.31932f, -0.18854f) * x +
      vec3(-0.66148f, -0.53340f, 0.65093f)) * x +
      vec3(0.35251f, -0.09214f, -0.50238f)) * x +
      vec3(0.03028f, 0.28015f, -0.32362f)) * x +
      vec3(0.72212f, 0.39560f, -1.02624f));

  fit.weight = vec3(0.08067f, -0.01957f, -0.04281f);
  fit.weight = fit.weight * y +
      (vec3(0.41388f, -0.45062f, 0.03048f) * x +
      vec3(-0.37974f, 0.18848f, -0.12088f));
  fit.weight = fit.weight * y +
      ((vec3(0.11370f, 0.12727f, -1.44677f) * x +
      vec3(0.04348f, 0.02405f, 0.15957f)) * x +
      vec3(-0.48084f, 0.15236f, -0.01465f));
  fit.weight = fit.weight * y +
      (((vec3(0.17281f, -0.17982f, -0.47626f) * x +
      vec3(-0.08584f, 0.77354f, -0.32393f)) * x +
      vec3(-0.33058f, 0.41431f, 0.63116f)) * x +
      vec3(0.07640f, -0.66380f, 0.00171f));
  fit.weight = fit.weight * y +
      ((((vec3(0.04842f, -0.45673f, -1.23029f) * x +
      vec3(-0.00527f, 0.57025f, 1.34276f)) * x +
      vec3(0.39730f, 0.35072f, 0.44271f)) * x +
      vec3(-0.25889f, -0.36138f, -1.14611f)) * x +
      vec3(-0.45267f, -0.14572f, -0.19528f));
  fit.weight = fit.weight * y +
      (((((vec3(0.24961f, 0.00741f, -0.11877f) * x +
      vec3(-0.27901f, -0.46543f, 0.50941f)) * x +
      vec3(-0.36398f, 0.64200f, 0.13232f)) * x +
      vec3(0.66646f, -0.00990f, -0.50066f)) * x +
      vec3(-0.09928f, -0.47387f, -0.06126f)) * x +
      vec3(-0.67566f, 0.80791f, 0.99940f));

  fit.growth = vec3(-0.19604f, 0.51468f, 0.35839f);
  fit.growth = fit.growth * y +
      (vec3(-0.23319f, 0.65543f, 0.24663f) * x +
      vec3(-0.24189f, 0.44817f, -0.42765f));
  fit.growth = fit.growth * y +
      ((vec3(-0.26422f, 0.49562f, 0.15184f) * x +
      vec3(-0.11005f, 0.28546f, 0.12340f)) * x +
      vec3(0.00931f, -0.20636f, -0.21558f));
  fit.growth = fit.growth * y +
      (((vec3(-0.07810f, 0.24459f, -1.31407f) * x +
      vec3(-0.01895f, -0.14771f, 2.31182f)) * x +
      vec3(0.01141f, 0.08200f, -1.39997f)) * x +
      vec3(0.02085f, -0.17475f, 0.34961f));

  fit.tilt = vec2(0.95321f, 0.50520f);
  fit.tilt = fit.tilt * y +
      (vec2(0.59637f, -0.08034f) * x +
      vec2(0.17175f, -1.33525f));
  fit.tilt = fit.tilt * y +
      ((vec2(-0.97996f, -1.21839f) * x +
      vec2(0.68807f, 0.20309f)) * x +
      vec2(-0.02560f, 0.92349f));
  fit.tilt = fit.tilt * y +
      (((vec2(-0.86842f, -0.68136f) * x +
      vec2(-0.50269f, 0.50098f)) * x +
      vec2(0.95909f, 0.58134f)) * x +
      vec2(0.19412f, -0.31968f));
  fit.tilt = fit.tilt * y +
      ((((vec2(0.16825f, 1.07628f) * x +
      vec2(-0.71965f, -0.51378f)) * x +
      vec2(0.45937f, -0.60398f)) * x +
      vec2(0.49086f, -0.32353f)) * x +
      vec2(-0.01748f, 0.83951f));

  fit.reach = vec3(-0.66703f, -1.07683f, -0.07332f);
  fit.reach = fit.reach * y +
      (vec3(0.23578f, -0.32179f, -0.79707f) * x +
      vec3(0.92268f, -1.12970f, 0.64658f));
  fit.reach = fit.reach * y +
      ((vec3(-0.17597f, -0.13616f, -0.20381f) * x +
      vec3(0.45982f, -0.33447f, -0.35611f)) * x +
      vec3(1.14557f, 1.29363f, 0.51629f));

  fit.blur = vec2(-0.12597f, 0.24440f);
  fit.blur = fit.blur * y +
      (vec2(0.28000f, 0.06972f) * x +
      vec2(-0.60810f, 0.63964f));
  fit.blur = fit.blur * y +
      ((vec2(0.02844f, 0.02006f) * x +
      vec2(0.22712f, -0.00208f)) * x +
      vec2(0.31020f, 0.49970f));

  fit.shadow = vec3(0.12040f, -0.34436f, 1.14257f);
  fit.shadow = fit.shadow * y +
      (vec3(0.41218f, -2.75128f, -2.97036f) * x +
      vec3(0.09550f, 1.29269f, -0.19539f));
  fit.shadow = fit.shadow * y +
      ((vec3(-0.83360f, -3.26370f, 2.63609f) * x +
      vec3(0.15412f, -1.14986f, -0.32699f)) * x +
      vec3(-0.09717f, -0.31441f, -0.77259f));
  fit.shadow = fit.shadow * y +
      (((vec3(-0.08630f, -0.59875f, 0.18615f) * x +
      vec3(0.83476f, -2.13841f, 0.33823f)) * x +
      vec3(-0.08838f, 2.22191f, 0.18245f)) * x +
      vec3(0.84058f, -0.20098f, -0.07942f));

  fit.fresnel_gain = vec3(-0.01809f, 0.15715f, -2.15678f);
  fit.fresnel_gain = fit.fresnel_gain * y +
      (vec3(-0.41881f, -0.64073f, 0.90548f) * x +
      vec3(-0.39269f, 0.65106f, 0.03295f));
  fit.fresnel_gain = fit.fresnel_gain * y +
      ((vec3(-0.27434f, -1.78466f, 3.69733f) * x +
      vec3(-0.93547f, -0.72115f, -0.41288f)) * x +
      vec3(-0.62777f, 0.44397f, 0.81638f));
  fit.fresnel_gain = fit.fresnel_gain * y +
      (((vec3(-0.09403f, -0.43381f, -1.82484f) * x +
      vec3(-0.43430f, -2.59789f, 3.44038f)) * x +
      vec3(-0.64620f, 0.49630f, -1.05376f)) * x +
      vec3(-0.29715f, -0.35962f, -0.95178f));
  fit.fresnel_gain = fit.fresnel_gain * y +
      ((((vec3(-0.00351f, 0.11311f, -0.62421f) * x +
      vec3(-0.04204f, -0.59959f, -0.64124f)) * x +
      vec3(-0.15079f, -0.82224f, -0.11005f)) * x +
      vec3(-0.17144f, 0.57018f, 0.06487f)) * x +
      vec3(-0.05912f, -0.44124f, -0.86876f));

  fit.fresnel_lift = vec3(-0.19016f, -0.58390f, -0.21448f);
  fit.fresnel_lift = fit.fresnel_lift * y +
      (vec3(0.09971f, -0.23685f, 0.21174f) * x +
      vec3(-0.50679f, -1.75249f, -0.30362f));
  fit.fresnel_lift = fit.fresnel_lift * y +
      ((vec3(0.91698f, -0.37278f, 6.18630f) * x +
      vec3(0.09796f, -2.10082f, -6.95201f)) * x +
      vec3(0.88202f, 3.10849f, 1.76644f));
  fit.fresnel_lift = fit.fresnel_lift * y +
      (((vec3(1.53512f, -5.15548f, -0.93893f) * x +
      vec3(2.41750f, 0.54040f, 0.11848f)) * x +
      vec3(0.89599f, 2.73897f, 0.83868f)) * x +
      vec3(-1.49364f, -1.99353f, 0.57431f));
  fit.fresnel_lift = fit.fresnel_lift * y +
      ((((vec3(1.97256f, -1.38261f, -1.71081f) * x +
      vec3(0.05080f, 0.15636f, 1.39673f)) * x +
      vec3(-0.33290f, -0.96561f, -2.40199f)) * x +
      vec3(2.19492f, -0.24684f, 3.41907f)) * x +
      vec3(0.05841f, 0.94169f, -1.77799f));
  fit.fresnel_lift = fit.fresnel_lift * y +
      (((((vec3(-0.34805f, -0.84488f, -0.00237f) * x +
      vec3(-0.10815f, 1.25670f, 1.15206f)) * x +
      vec3(0.99944f, -0.42509f, -1.91376f)) * x +
      vec3(0.27113f, 0.34180f, 1.07522f)) * x +
      vec3(0.00526f, 0.87163f, -0.76235f)) * x +
      vec3(0.71399f, -0.07232f, 0.39299f));

  fit.fresnel_tilt = vec2(0.38380f, 2.93687f);
  fit.fresnel_tilt = fit.fresnel_tilt * y +
      (vec2(0.82954f, 3.74831f) * x +
      vec2(-2.91746f, -5.25916f));
  fit.fresnel_tilt = fit.fresnel_tilt * y +
      ((vec2(-1.19028f, 0.75302f) * x +
      vec2(0.13270f, -3.12765f)) * x +
      vec2(1.26541f, 1.88295f));
  return fit;
}
// clang-format on

#endif
