// Written by luxfit; do not edit. To rebuild it: cmake --build build --target specular_table
#ifndef LUXPROBE_PHYSICAL_TABLE_GLSL
#define LUXPROBE_PHYSICAL_TABLE_GLSL

#include "luxprobe/physical/fit.glsl"

// clang-format off
LuxFit lux_table(vec2 position) {  // NOLINT(readability-function-size)
  float x = position.x;
  float y = position.y;
  LuxFit fit;

  fit.core_shape = vec3(-1.44116f, 0.65405f, -2.31092f);
  fit.core_shape = fit.core_shape * y +
      (vec3(-1.46273f, 0.78521f, -1.20565f) * x +
      vec3(-0.64484f, -0.75908f, 1.65859f));
  fit.core_shape = fit.core_shape * y +
      ((vec3(-1.25358f, 0.23633f, -1.25658f) * x +
      vec3(0.01843f, 0.76714f, 0.30211f)) * x +
      vec3(-0.12346f, -0.96171f, 0.96604f));
  fit.core_shape = fit.core_shape * y +
      (((vec3(-0.85157f, -0.47936f, -0.10700f) * x +
      vec3(-0.15955f, -0.20567f, -0.08492f)) * x +
      vec3(1.08418f, 0.59284f, 1.27925f)) * x +
      vec3(-1.89132f, 0.25805f, -1.52489f));
  fit.core_shape = fit.core_shape * y +
      ((((vec3(1.20506f, 0.42347f, -1.06949f) * x +
      vec3(-1.30848f, -0.19160f, 0.23594f)) * x +
      vec3(-1.25562f, -0.65503f, 1.22485f)) * x +
      vec3(1.66176f, 0.57819f, -0.76401f)) * x +
      vec3(-0.85696f, 0.36638f, -0.24827f));

  fit.skirt_shape = vec3(-0.72847f, 1.12304f, -2.48772f);
  fit.skirt_shape = fit.skirt_shape * y +
      (vec3(-3.14750f, 0.87271f, 0.60026f) * x +
      vec3(0.76769f, -0.18886f, 0.77841f));
  fit.skirt_shape = fit.skirt_shape * y +
      ((vec3(0.20326f, -0.93727f, 2.93702f) * x +
      vec3(-0.02359f, 0.09209f, 0.07480f)) * x +
      vec3(0.99774f, -1.05927f, 1.16088f));
  fit.skirt_shape = fit.skirt_shape * y +
      (((vec3(-0.04702f, -0.53352f, 1.37984f) * x +
      vec3(0.87168f, -0.71733f, 0.75489f)) * x +
      vec3(-0.84671f, -0.46028f, 0.75664f)) * x +
      vec3(-1.11248f, -0.40266f, 0.79365f));
  fit.skirt_shape = fit.skirt_shape * y +
      ((((vec3(0.31379f, 0.23843f, -0.13474f) * x +
      vec3(-0.68331f, -0.36160f, 0.53691f)) * x +
      vec3(0.18253f, -0.13050f, -0.47509f)) * x +
      vec3(0.04118f, 0.21282f, -0.22672f)) * x +
      vec3(0.78522f, 0.41256f, -1.07626f));

  fit.weight = vec3(0.21470f, -0.12786f, -0.02684f);
  fit.weight = fit.weight * y +
      (vec3(0.37795f, -0.68364f, -0.38295f) * x +
      vec3(-0.34013f, 0.13327f, -0.20099f));
  fit.weight = fit.weight * y +
      ((vec3(0.17819f, 0.16979f, -2.37669f) * x +
      vec3(-0.07446f, -0.25330f, 0.37984f)) * x +
      vec3(-0.73777f, 0.33178f, 0.10419f));
  fit.weight = fit.weight * y +
      (((vec3(0.23741f, -0.21565f, -0.97099f) * x +
      vec3(-0.16586f, 0.74317f, -0.35499f)) * x +
      vec3(-0.56917f, 0.56198f, 1.11272f)) * x +
      vec3(0.05788f, -0.57420f, 0.01110f));
  fit.weight = fit.weight * y +
      ((((vec3(-0.00595f, -0.35258f, -1.46709f) * x +
      vec3(0.07327f, 0.45381f, 1.58718f)) * x +
      vec3(0.37671f, 0.27950f, 0.69654f)) * x +
      vec3(-0.38681f, -0.12363f, -1.30664f)) * x +
      vec3(-0.36234f, -0.21034f, -0.24685f));
  fit.weight = fit.weight * y +
      (((((vec3(0.13256f, -0.07114f, 0.11036f) * x +
      vec3(-0.20779f, -0.23631f, 0.28059f)) * x +
      vec3(-0.14827f, 0.54134f, 0.03605f)) * x +
      vec3(0.54511f, -0.14031f, -0.38167f)) * x +
      vec3(-0.17283f, -0.35303f, -0.07282f)) * x +
      vec3(-0.63074f, 0.78403f, 0.97713f));

  fit.growth = vec3(-0.22486f, 0.51986f, 0.19994f);
  fit.growth = fit.growth * y +
      (vec3(-0.21199f, 0.59384f, -0.05273f) * x +
      vec3(-0.27830f, 0.49779f, -0.34464f));
  fit.growth = fit.growth * y +
      ((vec3(-0.27086f, 0.36037f, -0.16467f) * x +
      vec3(-0.12179f, 0.50187f, 0.33519f)) * x +
      vec3(0.03091f, -0.28402f, -0.18796f));
  fit.growth = fit.growth * y +
      (((vec3(-0.08145f, 0.13504f, -1.49841f) * x +
      vec3(-0.01841f, -0.00455f, 2.59349f)) * x +
      vec3(0.01611f, 0.10375f, -1.56006f)) * x +
      vec3(0.01963f, -0.21374f, 0.38593f));

  fit.tilt = vec2(1.10933f, 0.79719f);
  fit.tilt = fit.tilt * y +
      (vec2(0.00578f, 0.36316f) * x +
      vec2(0.58943f, -2.05016f));
  fit.tilt = fit.tilt * y +
      ((vec2(-0.23588f, -2.41354f) * x +
      vec2(0.10831f, 0.01565f)) * x +
      vec2(0.00441f, 0.47053f));
  fit.tilt = fit.tilt * y +
      (((vec2(-1.27820f, -0.15587f) * x +
      vec2(-0.32972f, -0.26402f)) * x +
      vec2(1.32365f, -0.23955f)) * x +
      vec2(0.07161f, 0.10586f));
  fit.tilt = fit.tilt * y +
      ((((vec2(0.04007f, 0.60519f) * x +
      vec2(-0.75949f, 0.15404f)) * x +
      vec2(0.36494f, -0.37153f)) * x +
      vec2(0.56686f, -0.63796f)) * x +
      vec2(0.03281f, 0.89965f));

  fit.reach = vec3(-1.02997f, -0.98248f, -0.01998f);
  fit.reach = fit.reach * y +
      (vec3(-0.07856f, -0.32285f, -0.73386f) * x +
      vec3(0.96807f, -1.05403f, 0.63987f));
  fit.reach = fit.reach * y +
      ((vec3(-0.39487f, -0.39895f, -0.11363f) * x +
      vec3(0.51812f, -0.12588f, -0.40019f)) * x +
      vec3(1.29490f, 1.29449f, 0.49431f));

  fit.blur = vec2(-0.28736f, -0.78606f);
  fit.blur = fit.blur * y +
      (vec2(0.16756f, -0.48411f) * x +
      vec2(-0.60027f, -0.60650f));
  fit.blur = fit.blur * y +
      ((vec2(0.07525f, 0.05675f) * x +
      vec2(0.19700f, -0.41191f)) * x +
      vec2(0.35893f, 0.13846f));

  fit.shadow = vec3(-0.00656f, -0.77895f, 1.37127f);
  fit.shadow = fit.shadow * y +
      (vec3(0.29955f, 1.12228f, -1.26467f) * x +
      vec3(0.15102f, 1.07847f, -0.80798f));
  fit.shadow = fit.shadow * y +
      ((vec3(-0.64865f, 1.41815f, 1.38211f) * x +
      vec3(-0.03628f, 0.58924f, -0.68702f)) * x +
      vec3(-0.06965f, -0.83971f, -0.48826f));
  fit.shadow = fit.shadow * y +
      (((vec3(-0.37629f, 0.06571f, 2.13017f) * x +
      vec3(0.52049f, -0.16851f, 1.12840f)) * x +
      vec3(-0.01858f, 0.46732f, -0.72588f)) * x +
      vec3(0.86032f, 0.46812f, -0.03395f));

  fit.fresnel_gain = vec3(-0.00050f, 0.07893f, -0.94555f);
  fit.fresnel_gain = fit.fresnel_gain * y +
      (vec3(-0.29466f, -0.00315f, -0.52645f) * x +
      vec3(-0.25501f, 0.07232f, -0.52585f));
  fit.fresnel_gain = fit.fresnel_gain * y +
      ((vec3(-0.24345f, -1.65561f, 1.85561f) * x +
      vec3(-0.70783f, 0.33178f, 0.01942f)) * x +
      vec3(-0.43225f, -0.40166f, 0.05596f));
  fit.fresnel_gain = fit.fresnel_gain * y +
      (((vec3(-0.07055f, -0.39061f, -0.97804f) * x +
      vec3(-0.39497f, -2.49583f, 0.79242f)) * x +
      vec3(-0.54656f, 0.93806f, -0.17849f)) * x +
      vec3(-0.21713f, -0.70175f, -0.17263f));
  fit.fresnel_gain = fit.fresnel_gain * y +
      ((((vec3(-0.00531f, -0.02132f, -1.71635f) * x +
      vec3(-0.02892f, -0.54443f, 0.29432f)) * x +
      vec3(-0.13425f, -0.76097f, 0.70967f)) * x +
      vec3(-0.16341f, 0.57603f, -0.49783f)) * x +
      vec3(-0.05356f, -0.45244f, -0.74846f));

  fit.fresnel_lift = vec3(-0.42214f, -0.44649f, -0.13020f);
  fit.fresnel_lift = fit.fresnel_lift * y +
      (vec3(-0.56819f, -0.04719f, 0.30483f) * x +
      vec3(-0.46872f, -1.58464f, 0.02776f));
  fit.fresnel_lift = fit.fresnel_lift * y +
      ((vec3(2.28343f, -0.49073f, 3.78051f) * x +
      vec3(0.29238f, -3.22690f, -4.46994f)) * x +
      vec3(0.93590f, 3.17443f, 1.21895f));
  fit.fresnel_lift = fit.fresnel_lift * y +
      (((vec3(0.78661f, -3.83308f, -1.19872f) * x +
      vec3(2.83967f, 0.31600f, 0.03510f)) * x +
      vec3(1.74663f, 2.35306f, 0.27056f)) * x +
      vec3(-1.37770f, -2.07450f, 0.68066f));
  fit.fresnel_lift = fit.fresnel_lift * y +
      ((((vec3(2.44399f, -1.21195f, -2.06398f) * x +
      vec3(0.40192f, -0.58790f, 0.88359f)) * x +
      vec3(-0.97864f, -0.40161f, -0.60760f)) * x +
      vec3(1.80017f, 0.06423f, 2.46735f)) * x +
      vec3(0.08304f, 0.79305f, -1.72510f));
  fit.fresnel_lift = fit.fresnel_lift * y +
      (((((vec3(-0.42468f, -0.14532f, -1.43257f) * x +
      vec3(-0.06327f, 0.99195f, 2.03121f)) * x +
      vec3(1.14061f, -1.13686f, -0.61903f)) * x +
      vec3(0.28700f, 0.37505f, 0.46055f)) * x +
      vec3(-0.09563f, 1.04468f, -0.74613f)) * x +
      vec3(0.64738f, -0.05520f, 0.36025f));

  fit.fresnel_tilt = vec2(0.08890f, 2.83646f);
  fit.fresnel_tilt = fit.fresnel_tilt * y +
      (vec2(1.17970f, 4.10628f) * x +
      vec2(-2.81397f, -5.46658f));
  fit.fresnel_tilt = fit.fresnel_tilt * y +
      ((vec2(-1.13470f, 1.06228f) * x +
      vec2(0.12000f, -3.29832f)) * x +
      vec2(1.30920f, 1.86748f));
  return fit;
}
// clang-format on

#endif
