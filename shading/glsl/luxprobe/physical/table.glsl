// Written by luxfit; do not edit. To rebuild it: cmake --build build --target specular_table
#ifndef LUXPROBE_PHYSICAL_TABLE_GLSL
#define LUXPROBE_PHYSICAL_TABLE_GLSL

#include "luxprobe/physical/fit.glsl"

// clang-format off
LuxFit lux_table(vec2 position) {  // NOLINT(readability-function-size)
  float x = position.x;
  float y = position.y;
  LuxFit fit;

  fit.core_shape = vec3(-2.58601f, 0.01630f, 1.13849f);
  fit.core_shape = fit.core_shape * y +
      (vec3(-3.54257f, 0.37825f, 1.26578f) * x +
      vec3(-1.23520f, -0.26830f, 0.77205f));
  fit.core_shape = fit.core_shape * y +
      ((vec3(-1.06669f, 1.34514f, -1.86454f) * x +
      vec3(-2.01002f, 0.57440f, 0.59792f)) * x +
      vec3(0.22304f, -0.85423f, -1.04100f));
  fit.core_shape = fit.core_shape * y +
      (((vec3(-2.13842f, -0.75964f, 0.97570f) * x +
      vec3(-0.05933f, 0.38754f, -0.81281f)) * x +
      vec3(2.57223f, 0.90784f, -0.37118f)) * x +
      vec3(-2.83431f, -0.10189f, -0.97471f));
  fit.core_shape = fit.core_shape * y +
      ((((vec3(2.19236f, 0.87997f, -1.31728f) * x +
      vec3(-2.78381f, -0.48949f, 0.71501f)) * x +
      vec3(-1.55090f, -1.54366f, 1.85204f)) * x +
      vec3(3.10943f, 0.93318f, -1.26199f)) * x +
      vec3(-1.80622f, 0.65123f, -0.46110f));

  fit.skirt_shape = vec3(2.53112f, 0.37389f, -1.67082f);
  fit.skirt_shape = fit.skirt_shape * y +
      (vec3(0.62792f, 0.62590f, -0.62952f) * x +
      vec3(-0.48202f, -0.32005f, 1.36398f));
  fit.skirt_shape = fit.skirt_shape * y +
      ((vec3(-0.29794f, -0.42017f, 1.61798f) * x +
      vec3(3.35918f, 0.26177f, -0.21055f)) * x +
      vec3(-0.31146f, -0.55595f, 0.26074f));
  fit.skirt_shape = fit.skirt_shape * y +
      (((vec3(-0.47061f, -0.45483f, 0.56007f) * x +
      vec3(1.09958f, -0.21162f, 0.41803f)) * x +
      vec3(-1.02975f, -0.11082f, 0.78305f)) * x +
      vec3(-1.57192f, -0.16776f, 0.43978f));
  fit.skirt_shape = fit.skirt_shape * y +
      ((((vec3(-0.07803f, -0.08022f, 0.42178f) * x +
      vec3(-0.38313f, -0.31672f, -0.03213f)) * x +
      vec3(0.27567f, 0.25704f, -0.79674f)) * x +
      vec3(-0.66286f, 0.30272f, -0.30697f)) * x +
      vec3(0.44193f, 0.25707f, -0.69251f));

  fit.weight = vec3(0.10846f, 0.19149f, 0.71667f);
  fit.weight = fit.weight * y +
      (vec3(0.16668f, 0.30980f, -0.22924f) * x +
      vec3(-0.30175f, 0.15465f, -0.75012f));
  fit.weight = fit.weight * y +
      ((vec3(-0.10742f, 0.48731f, -0.19772f) * x +
      vec3(0.17505f, -0.06141f, -0.28852f)) * x +
      vec3(-0.31430f, -0.15128f, -0.43453f));
  fit.weight = fit.weight * y +
      (((vec3(-0.09374f, 0.04146f, -0.53489f) * x +
      vec3(-0.27685f, 0.44161f, 0.12939f)) * x +
      vec3(0.16513f, -0.31869f, 0.35262f)) * x +
      vec3(0.33912f, -0.70283f, 0.67391f));
  fit.weight = fit.weight * y +
      ((((vec3(-0.04957f, -0.36847f, -2.22736f) * x +
      vec3(-0.29102f, 0.45864f, 1.63137f)) * x +
      vec3(0.44365f, 0.27022f, 1.71588f)) * x +
      vec3(0.18771f, -0.79077f, -1.51781f)) * x +
      vec3(-0.53388f, -0.06966f, -0.14523f));
  fit.weight = fit.weight * y +
      (((((vec3(0.15966f, -0.19815f, 0.12168f) * x +
      vec3(-0.27245f, -0.18004f, -0.28780f)) * x +
      vec3(-0.48318f, 0.77972f, 0.12969f)) * x +
      vec3(0.93451f, -0.30042f, -0.23756f)) * x +
      vec3(0.11851f, -0.58097f, -0.13239f)) * x +
      vec3(-0.98677f, 0.97446f, 0.72546f));

  fit.tilt = vec2(1.38996f, -0.26461f);
  fit.tilt = fit.tilt * y +
      (vec2(3.88994f, -0.84364f) * x +
      vec2(1.43357f, 0.05816f));
  fit.tilt = fit.tilt * y +
      ((vec2(1.66581f, 0.70353f) * x +
      vec2(6.24370f, -0.83592f)) * x +
      vec2(0.48795f, 0.43137f));
  fit.tilt = fit.tilt * y +
      (((vec2(0.82286f, 0.06377f) * x +
      vec2(2.08169f, 0.64862f)) * x +
      vec2(2.63047f, 0.77277f)) * x +
      vec2(0.32025f, 0.38322f));
  fit.tilt = fit.tilt * y +
      ((((vec2(-0.71935f, 0.23610f) * x +
      vec2(1.20322f, 0.26596f)) * x +
      vec2(0.98765f, -0.09911f)) * x +
      vec2(-0.61306f, 0.77322f)) * x +
      vec2(0.88319f, 0.52458f));

  fit.reach = vec3(-0.64527f, 0.07945f, -0.15445f);
  fit.reach = fit.reach * y +
      (vec3(-1.01167f, -0.22957f, -0.43733f) * x +
      vec3(0.10898f, 1.32020f, 0.23990f));
  fit.reach = fit.reach * y +
      ((vec3(0.14609f, 0.85282f, -0.52113f) * x +
      vec3(1.13566f, 0.49676f, -0.02693f)) * x +
      vec3(1.17634f, 0.97931f, 0.09574f));

  fit.shadow = vec3(-0.94714f, 1.05968f, -0.96667f);
  fit.shadow = fit.shadow * y +
      (vec3(1.74393f, -4.54631f, -2.82508f) * x +
      vec3(-0.57081f, 0.00215f, -0.12326f));
  fit.shadow = fit.shadow * y +
      ((vec3(-1.64724f, 2.44030f, 1.49315f) * x +
      vec3(-0.96453f, 3.20252f, -3.06785f)) * x +
      vec3(0.38652f, -0.66193f, 5.37416f));
  fit.shadow = fit.shadow * y +
      (((vec3(3.75176f, 0.29400f, 1.55557f) * x +
      vec3(-3.46127f, -1.71437f, 4.32732f)) * x +
      vec3(0.02766f, 0.09802f, 1.96506f)) * x +
      vec3(0.55058f, -0.20045f, -3.34771f));

  fit.fresnel_gain = vec3(0.37458f, -0.64489f, -1.01583f);
  fit.fresnel_gain = fit.fresnel_gain * y +
      (vec3(-1.56528f, -4.10476f, 0.15363f) * x +
      vec3(-0.75050f, -0.30558f, -3.24650f));
  fit.fresnel_gain = fit.fresnel_gain * y +
      ((vec3(-0.56670f, 0.37673f, 3.89314f) * x +
      vec3(-0.93478f, -3.45782f, 1.37391f)) * x +
      vec3(-0.37906f, -0.65900f, 1.81379f));
  fit.fresnel_gain = fit.fresnel_gain * y +
      (((vec3(0.17788f, 0.42360f, -1.68140f) * x +
      vec3(0.13244f, -0.00942f, -0.86035f)) * x +
      vec3(-0.34037f, -0.72571f, 5.58515f)) * x +
      vec3(-0.31598f, -0.89099f, -1.89067f));

  fit.fresnel_lift = vec3(1.25286f, -6.80956f, -0.80974f);
  fit.fresnel_lift = fit.fresnel_lift * y +
      (vec3(4.95851f, -4.96497f, -0.32838f) * x +
      vec3(-6.42334f, 4.75457f, -1.69334f));
  fit.fresnel_lift = fit.fresnel_lift * y +
      ((vec3(0.80984f, 7.41252f, 2.51190f) * x +
      vec3(-5.87868f, -4.23250f, -0.50995f)) * x +
      vec3(5.51331f, -1.00537f, 1.45330f));
  fit.fresnel_lift = fit.fresnel_lift * y +
      (((vec3(-0.59141f, -7.84596f, 1.53967f) * x +
      vec3(2.71435f, 4.63538f, -2.08399f)) * x +
      vec3(3.28053f, 0.76601f, -0.87558f)) * x +
      vec3(-3.21612f, -0.73449f, 0.41297f));
  fit.fresnel_lift = fit.fresnel_lift * y +
      ((((vec3(0.53565f, -0.72075f, 1.05857f) * x +
      vec3(0.35373f, 1.75050f, -0.76430f)) * x +
      vec3(-2.01991f, -2.97172f, -0.28372f)) * x +
      vec3(-0.74073f, 2.23229f, -0.37034f)) * x +
      vec3(1.30247f, 0.07577f, -0.07569f));

  fit.fresnel_tilt = vec2(-2.27030f, 2.71839f);
  fit.fresnel_tilt = fit.fresnel_tilt * y +
      (vec2(0.12084f, 2.93387f) * x +
      vec2(-2.83894f, -2.49324f));
  fit.fresnel_tilt = fit.fresnel_tilt * y +
      ((vec2(-1.15348f, 1.23664f) * x +
      vec2(0.77435f, -1.40795f)) * x +
      vec2(1.83835f, 0.39635f));
  return fit;
}
// clang-format on

#endif
