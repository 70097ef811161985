// Written by luxfit; do not edit. To rebuild it: cmake --build build --target specular_table
#ifndef LUXPROBE_PHYSICAL_TABLE_GLSL
#define LUXPROBE_PHYSICAL_TABLE_GLSL

#include "luxprobe/physical/fit.glsl"

// clang-format off
LuxFit lux_table(vec2 position) {  // NOLINT(readability-function-size)
  float x = position.x;
  float y = position.y;
  LuxFit fit;

  fit.core_shape = vec3(-1.27157f, 0.74646f, -2.74220f);
  fit.core_shape = fit.core_shape * y +
      (vec3(-1.98418f, 0.92000f, -1.89201f) * x +
      vec3(-0.33193f, -0.66930f, 1.29095f));
  fit.core_shape = fit.core_shape * y +
      ((vec3(-0.57416f, 0.45229f, -2.43884f) * x +
      vec3(-0.93265f, 0.74999f, 0.13900f)) * x +
      vec3(0.01866f, -1.00417f, 1.27111f));
  fit.core_shape = fit.core_shape * y +
      (((vec3(-1.10628f, -0.17391f, -0.76430f) * x +
      vec3(0.06187f, -0.27739f, -0.19889f)) * x +
      vec3(1.19968f, 0.46183f, 1.64338f)) * x +
      vec3(-1.99633f, 0.24609f, -1.48055f));
  fit.core_shape = fit.core_shape * y +
      ((((vec3(1.26913f, 0.46839f, -1.06291f) * x +
      vec3(-1.29696f, -0.19953f, 0.39423f)) * x +
      vec3(-1.50353f, -0.63877f, 1.06859f)) * x +
      vec3(1.79519f, 0.55562f, -0.76534f)) * x +
      vec3(-0.82973f, 0.34949f, -0.21349f));

  fit.skirt_shape = vec3(-0.58993f, 1.04814f, -2.43496f);
  fit.skirt_shape = fit.skirt_shape * y +
      (vec3(-3.33826f, 0.77689f, 0.74439f) * x +
      vec3(0.58781f, -0.20714f, 0.76808f));
  fit.skirt_shape = fit.skirt_shape * y +
      ((vec3(-0.34316f, -1.24009f, 3.23884f) * x +
      vec3(-0.05952f, 0.18870f, -0.00862f)) * x +
      vec3(0.89643f, -0.98998f, 1.07778f));
  fit.skirt_shape = fit.skirt_shape * y +
      (((vec3(0.23955f, -0.54084f, 1.07352f) * x +
      vec3(0.47108f, -0.83634f, 1.11261f)) * x +
      vec3(-1.01901f, -0.43300f, 0.79378f)) * x +
      vec3(-0.98731f, -0.37975f, 0.74772f));
  fit.skirt_shape = fit.skirt_shape * y +
      ((((vec3(0.64788f, 0.25877f, -0.23306f) * x +
      vec3(-0.99335f, -0.40814f, 0.60894f)) * x +
      vec3(0.09392f, -0.08872f, -0.42085f)) * x +
      vec3(0.22328f, 0.20851f, -0.27714f)) * x +
      vec3(0.76757f, 0.39334f, -1.04668f));

  fit.weight = vec3(0.16349f, -0.12133f, -0.14378f);
  fit.weight = fit.weight * y +
      (vec3(0.48993f, -0.64819f, -0.28948f) * x +
      vec3(-0.40783f, 0.17370f, -0.10942f));
  fit.weight = fit.weight * y +
      ((vec3(0.24639f, 0.10773f, -1.99556f) * x +
      vec3(0.09455f, -0.25424f, 0.35636f)) * x +
      vec3(-0.73962f, 0.32714f, 0.14573f));
  fit.weight = fit.weight * y +
      (((vec3(0.32982f, -0.15173f, -0.84644f) * x +
      vec3(-0.09001f, 0.67630f, -0.32954f)) * x +
      vec3(-0.49155f, 0.39875f, 0.98615f)) * x +
      vec3(0.05737f, -0.58920f, 0.01227f));
  fit.weight = fit.weight * y +
      ((((vec3(0.04706f, -0.32993f, -1.46176f) * x +
      vec3(0.06931f, 0.46791f, 1.43439f)) * x +
      vec3(0.34524f, 0.19684f, 0.75117f)) * x +
      vec3(-0.38469f, -0.12846f, -1.23834f)) * x +
      vec3(-0.33748f, -0.21768f, -0.26247f));
  fit.weight = fit.weight * y +
      (((((vec3(0.18189f, -0.05992f, 0.02280f) * x +
      vec3(-0.25197f, -0.27612f, 0.30421f)) * x +
      vec3(-0.24239f, 0.56050f, 0.11447f)) * x +
      vec3(0.58543f, -0.11009f, -0.37311f)) * x +
      vec3(-0.14113f, -0.37539f, -0.09371f)) * x +
      vec3(-0.63675f, 0.78917f, 0.97391f));

  fit.growth = vec3(-0.19669f, 0.55675f, 0.27075f);
  fit.growth = fit.growth * y +
      (vec3(-0.22540f, 0.68948f, 0.11827f) * x +
      vec3(-0.24969f, 0.47663f, -0.47142f));
  fit.growth = fit.growth * y +
      ((vec3(-0.27683f, 0.47370f, -0.00592f) * x +
      vec3(-0.11994f, 0.43442f, 0.13743f)) * x +
      vec3(0.01570f, -0.27933f, -0.16898f));
  fit.growth = fit.growth * y +
      (((vec3(-0.07668f, 0.21686f, -1.28816f) * x +
      vec3(-0.01781f, -0.06652f, 2.26936f)) * x +
      vec3(0.00850f, 0.06772f, -1.43961f)) * x +
      vec3(0.01774f, -0.18983f, 0.39996f));

  fit.tilt = vec2(0.81633f, 0.39264f);
  fit.tilt = fit.tilt * y +
      (vec2(0.46258f, 0.52478f) * x +
      vec2(0.19349f, -1.90589f));
  fit.tilt = fit.tilt * y +
      ((vec2(-1.08204f, -1.59304f) * x +
      vec2(0.94662f, 0.42886f)) * x +
      vec2(-0.02314f, 0.77361f));
  fit.tilt = fit.tilt * y +
      (((vec2(-0.77074f, -0.42309f) * x +
      vec2(-0.57735f, 0.25800f)) * x +
      vec2(0.96568f, 0.06690f)) * x +
      vec2(0.22018f, -0.01106f));
  fit.tilt = fit.tilt * y +
      ((((vec2(0.23826f, 0.25944f) * x +
      vec2(-0.84477f, 0.34143f)) * x +
      vec2(0.41321f, -0.29796f)) * x +
      vec2(0.55223f, -0.77959f)) * x +
      vec2(-0.03463f, 0.89144f));

  fit.reach = vec3(-0.51575f, -0.95224f, -0.05206f);
  fit.reach = fit.reach * y +
      (vec3(0.41266f, -0.28450f, -0.74389f) * x +
      vec3(0.95939f, -1.10149f, 0.61462f));
  fit.reach = fit.reach * y +
      ((vec3(-0.11192f, -0.25713f, -0.15001f) * x +
      vec3(0.46151f, -0.19887f, -0.37031f)) * x +
      vec3(1.12826f, 1.24201f, 0.48991f));

  fit.blur = vec2(-0.08913f, 0.05232f);
  fit.blur = fit.blur * y +
      (vec2(0.32779f, -0.12665f) * x +
      vec2(-0.61534f, 0.56459f));
  fit.blur = fit.blur * y +
      ((vec2(0.06930f, -0.04025f) * x +
      vec2(0.20903f, -0.03016f)) * x +
      vec2(0.30161f, 0.50347f));

  fit.shadow = vec3(-0.05886f, -0.36594f, -1.33404f);
  fit.shadow = fit.shadow * y +
      (vec3(0.40055f, 2.54567f, 2.85135f) * x +
      vec3(0.08745f, 0.67597f, 0.85983f));
  fit.shadow = fit.shadow * y +
      ((vec3(-0.62759f, 1.43050f, -2.14764f) * x +
      vec3(0.14594f, 1.35101f, 0.42198f)) * x +
      vec3(-0.03489f, -1.32491f, 0.38030f));
  fit.shadow = fit.shadow * y +
      (((vec3(-0.08659f, -0.39607f, -1.39471f) * x +
      vec3(0.82222f, 0.50266f, -0.27799f)) * x +
      vec3(-0.09992f, 0.03823f, 0.11210f)) * x +
      vec3(0.85708f, 0.32960f, 0.04950f));

  fit.fresnel_gain = vec3(0.00224f, 0.17729f, -1.56598f);
  fit.fresnel_gain = fit.fresnel_gain * y +
      (vec3(-0.30778f, 0.01689f, -0.15097f) * x +
      vec3(-0.26272f, 0.25597f, 0.24043f));
  fit.fresnel_gain = fit.fresnel_gain * y +
      ((vec3(-0.26260f, -1.55811f, 2.47174f) * x +
      vec3(-0.77810f, 0.25684f, 1.09754f)) * x +
      vec3(-0.47985f, -0.25909f, 0.06592f));
  fit.fresnel_gain = fit.fresnel_gain * y +
      (((vec3(-0.06674f, -0.63820f, -0.34228f) * x +
      vec3(-0.40620f, -2.36880f, 1.15490f)) * x +
      vec3(-0.61371f, 0.92491f, -0.50815f)) * x +
      vec3(-0.26733f, -0.73236f, -0.53569f));
  fit.fresnel_gain = fit.fresnel_gain * y +
      ((((vec3(-0.00323f, -0.00810f, -0.27665f) * x +
      vec3(-0.02920f, -0.76355f, -0.53610f)) * x +
      vec3(-0.13982f, -0.69364f, -0.39028f)) * x +
      vec3(-0.17921f, 0.63489f, 0.14786f)) * x +
      vec3(-0.06575f, -0.51610f, -0.77868f));

  fit.fresnel_lift = vec3(-0.56508f, -1.01465f, -0.27639f);
  fit.fresnel_lift = fit.fresnel_lift * y +
      (vec3(0.34680f, -0.19183f, 0.07324f) * x +
      vec3(-0.63936f, -1.49852f, -0.18477f));
  fit.fresnel_lift = fit.fresnel_lift * y +
      ((vec3(1.41604f, -0.78031f, 4.95208f) * x +
      vec3(0.68066f, -2.24068f, -5.10747f)) * x +
      vec3(1.28603f, 3.38737f, 1.52704f));
  fit.fresnel_lift = fit.fresnel_lift * y +
      (((vec3(1.45260f, -3.72044f, -1.94571f) * x +
      vec3(2.31464f, 0.23490f, 1.47944f)) * x +
      vec3(0.69800f, 2.69454f, 0.84671f)) * x +
      vec3(-1.28116f, -2.01287f, 0.59276f));
  fit.fresnel_lift = fit.fresnel_lift * y +
      ((((vec3(1.93532f, -1.51038f, -1.90716f) * x +
      vec3(0.21184f, 0.18928f, 1.32762f)) * x +
      vec3(-0.29219f, -0.82552f, -1.46048f)) * x +
      vec3(1.96549f, -0.14040f, 2.78579f)) * x +
      vec3(-0.17202f, 0.79838f, -1.71999f));
  fit.fresnel_lift = fit.fresnel_lift * y +
      (((((vec3(-0.40289f, -0.69348f, -0.22805f) * x +
      vec3(-0.08014f, 1.38047f, 1.09679f)) * x +
      vec3(1.04623f, -0.87876f, -1.16514f)) * x +
      vec3(0.25751f, 0.45571f, 0.60978f)) * x +
      vec3(0.01951f, 0.88128f, -0.77873f)) * x +
      vec3(0.73119f, -0.06820f, 0.39572f));

  fit.fresnel_tilt = vec2(0.24112f, 2.74333f);
  fit.fresnel_tilt = fit.fresnel_tilt * y +
      (vec2(0.86973f, 3.85345f) * x +
      vec2(-2.70834f, -5.27406f));
  fit.fresnel_tilt = fit.fresnel_tilt * y +
      ((vec2(-1.12145f, 0.81586f) * x +
      vec2(0.13638f, -3.20029f)) * x +
      vec2(1.22167f, 1.93147f));
  return fit;
}
// clang-format on

#endif
