// Written by luxfit; do not edit. To rebuild it: cmake --build build --target specular_table
#ifndef LUXPROBE_PHYSICAL_TABLE_GLSL
#define LUXPROBE_PHYSICAL_TABLE_GLSL

#include "luxprobe/physical/fit.glsl"

// clang-format off
LuxFit lux_table(vec2 position) {  // NOLINT(readability-function-size)
  float x = position.x;
  float y = position.y;
  LuxFit fit;

  fit.core_shape = vec3(-1.14222f, 0.48488f, -2.29786f);
  fit.core_shape = fit.core_shape * y +
      (vec3(-1.40746f, 0.94734f, -1.86040f) * x +
      vec3(-0.04261f, -0.88549f, 1.39937f));
  fit.core_shape = fit.core_shape * y +
      ((vec3(-0.89702f, 0.35194f, -2.15326f) * x +
      vec3(-0.01015f, 0.90609f, -0.04241f)) * x +
      vec3(-0.05958f, -0.85552f, 0.73127f));
  fit.core_shape = fit.core_shape * y +
      (((vec3(-0.98879f, -0.19920f, -0.91911f) * x +
      vec3(-0.10531f, -0.22784f, -0.30398f)) * x +
      vec3(1.32276f, 0.57244f, 1.67038f)) * x +
      vec3(-2.13318f, 0.31778f, -1.54941f));
  fit.core_shape = fit.core_shape * y +
      ((((vec3(1.30680f, 0.50688f, -1.16069f) * x +
      vec3(-1.44680f, -0.28328f, 0.61479f)) * x +
      vec3(-1.41558f, -0.70682f, 1.09565f)) * x +
      vec3(1.87229f, 0.63269f, -0.90346f)) * x +
      vec3(-0.92850f, 0.39329f, -0.23414f));

  fit.skirt_shape = vec3(-0.79041f, 0.91702f, -2.03754f);
  fit.skirt_shape = fit.skirt_shape * y +
      (vec3(-2.83327f, 0.47430f, 1.16876f) * x +
      vec3(0.20040f, -0.26344f, 0.78045f));
  fit.skirt_shape = fit.skirt_shape * y +
      ((vec3(-0.73990f, -1.34796f, 3.38605f) * x +
      vec3(0.81850f, -0.02059f, 0.12459f)) * x +
      vec3(1.12065f, -0.87243f, 0.71408f));
  fit.skirt_shape = fit.skirt_shape * y +
      (((vec3(0.81720f, -0.55826f, 0.92369f) * x +
      vec3(0.24631f, -0.82694f, 1.03688f)) * x +
      vec3(-1.17786f, -0.37311f, 0.76902f)) * x +
      vec3(-1.00364f, -0.39184f, 0.80963f));
  fit.skirt_shape = fit.skirt_shape * y +
      ((((vec3(0.31914f, 0.30886f, -0.16440f) * x +
      vec3(-0.68552f, -0.53397f, 0.63733f)) * x +
      vec3(0.17405f, -0.07454f, -0.49571f)) * x +
      vec3(0.05119f, 0.30388f, -0.36352f)) * x +
      vec3(0.73975f, 0.40084f, -1.02776f));

  fit.weight = vec3(0.12097f, -0.05089f, 0.01610f);
  fit.weight = fit.weight * y +
      (vec3(0.44361f, -0.67555f, 0.00126f) * x +
      vec3(-0.35543f, 0.21314f, -0.12318f));
  fit.weight = fit.weight * y +
      ((vec3(0.25597f, -0.10905f, -1.21868f) * x +
      vec3(-0.02770f, 0.02444f, 0.14794f)) * x +
      vec3(-0.49775f, 0.20264f, -0.12097f));
  fit.weight = fit.weight * y +
      (((vec3(0.30424f, -0.34156f, -0.42976f) * x +
      vec3(-0.03730f, 0.74103f, -0.60438f)) * x +
      vec3(-0.50288f, 0.64945f, 0.60910f)) * x +
      vec3(0.09033f, -0.71395f, 0.05324f));
  fit.weight = fit.weight * y +
      ((((vec3(0.07842f, -0.50701f, -1.39079f) * x +
      vec3(0.02601f, 0.54820f, 1.38000f)) * x +
      vec3(0.31306f, 0.47126f, 0.45587f)) * x +
      vec3(-0.28356f, -0.34784f, -1.13618f)) * x +
      vec3(-0.44234f, -0.16845f, -0.19219f));
  fit.weight = fit.weight * y +
      (((((vec3(0.24630f, -0.01644f, -0.05179f) * x +
      vec3(-0.28670f, -0.47673f, 0.48740f)) * x +
      vec3(-0.40510f, 0.71833f, 0.08795f)) * x +
      vec3(0.69348f, -0.00821f, -0.48158f)) * x +
      vec3(-0.05979f, -0.53900f, -0.05782f)) * x +
      vec3(-0.70025f, 0.82831f, 1.00435f));

  fit.growth = vec3(-0.21148f, 0.54905f, 0.34108f);
  fit.growth = fit.growth * y +
      (vec3(-0.22054f, 0.74055f, 0.45165f) * x +
      vec3(-0.25002f, 0.43313f, -0.45116f));
  fit.growth = fit.growth * y +
      ((vec3(-0.24977f, 0.47405f, 0.31982f) * x +
      vec3(-0.11480f, 0.35060f, -0.04906f)) * x +
      vec3(0.00839f, -0.22250f, -0.15883f));
  fit.growth = fit.growth * y +
      (((vec3(-0.07321f, 0.27037f, -1.28588f) * x +
      vec3(-0.02824f, -0.13504f, 2.23536f)) * x +
      vec3(0.00823f, 0.05453f, -1.35471f)) * x +
      vec3(0.02627f, -0.17576f, 0.32976f));

  fit.tilt = vec2(0.56231f, 1.12398f);
  fit.tilt = fit.tilt * y +
      (vec2(-0.20318f, 0.03293f) * x +
      vec2(0.00369f, -1.09866f));
  fit.tilt = fit.tilt * y +
      ((vec2(-1.20153f, -1.31390f) * x +
      vec2(0.23748f, -0.04015f)) * x +
      vec2(0.26357f, 0.45044f));
  fit.tilt = fit.tilt * y +
      (((vec2(-1.00339f, -0.94664f) * x +
      vec2(-0.48147f, 0.39475f)) * x +
      vec2(1.14757f, 0.52928f)) * x +
      vec2(0.21560f, -0.32151f));
  fit.tilt = fit.tilt * y +
      ((((vec2(0.36577f, 0.78918f) * x +
      vec2(-0.89211f, -0.55201f)) * x +
      vec2(0.23971f, -0.19119f)) * x +
      vec2(0.64447f, -0.27427f)) * x +
      vec2(0.03248f, 0.77022f));

  fit.reach = vec3(-1.08106f, -1.23583f, -0.07626f);
  fit.reach = fit.reach * y +
      (vec3(-0.10456f, -0.55800f, -0.78181f) * x +
      vec3(1.02944f, -1.11868f, 0.60383f));
  fit.reach = fit.reach * y +
      ((vec3(-0.27497f, -0.16415f, -0.16746f) * x +
      vec3(0.48815f, -0.40499f, -0.35534f)) * x +
      vec3(1.26304f, 1.37888f, 0.47241f));

  fit.blur = vec2(-0.30244f, -1.19532f);
  fit.blur = fit.blur * y +
      (vec2(0.26030f, -0.67933f) * x +
      vec2(-0.61031f, -1.16834f));
  fit.blur = fit.blur * y +
      ((vec2(-0.00089f, 0.07768f) * x +
      vec2(0.25365f, -0.56195f)) * x +
      vec2(0.39107f, -0.04641f));

  fit.shadow = vec3(0.13056f, -1.42526f, 1.59511f);
  fit.shadow = fit.shadow * y +
      (vec3(0.33298f, -2.57861f, -1.16640f) * x +
      vec3(0.12745f, 1.27800f, -0.43409f));
  fit.shadow = fit.shadow * y +
      ((vec3(-0.88847f, -0.75751f, 2.86419f) * x +
      vec3(0.15915f, 2.02947f, 0.36890f)) * x +
      vec3(-0.06364f, 1.10189f, -1.11894f));
  fit.shadow = fit.shadow * y +
      (((vec3(-0.05777f, 1.28889f, 1.90500f) * x +
      vec3(0.83332f, -1.24667f, 0.16777f)) * x +
      vec3(-0.10774f, 1.37111f, -0.65893f)) * x +
      vec3(0.80530f, -0.79248f, 0.07492f));

  fit.fresnel_gain = vec3(-0.01060f, -3.42297f, -0.73262f);
  fit.fresnel_gain = fit.fresnel_gain * y +
      (vec3(-0.54575f, 0.45626f, -0.63652f) * x +
      vec3(-0.49141f, -2.79766f, 1.21712f));
  fit.fresnel_gain = fit.fresnel_gain * y +
      ((vec3(-0.22465f, -0.21981f, 2.40566f) * x +
      vec3(-1.07182f, -0.54769f, -1.08254f)) * x +
      vec3(-0.78932f, 0.17758f, 0.45882f));
  fit.fresnel_gain = fit.fresnel_gain * y +
      (((vec3(-0.10876f, -1.01187f, -0.69790f) * x +
      vec3(-0.33885f, -1.40423f, 2.74761f)) * x +
      vec3(-0.58259f, -0.37514f, -1.37487f)) * x +
      vec3(-0.33666f, 0.30431f, -0.54170f));
  fit.fresnel_gain = fit.fresnel_gain * y +
      ((((vec3(-0.01073f, -0.04399f, -0.99773f) * x +
      vec3(-0.06953f, -0.90357f, 0.31767f)) * x +
      vec3(-0.11668f, -0.48977f, -0.27641f)) * x +
      vec3(-0.09903f, 0.21495f, 0.00927f)) * x +
      vec3(-0.04031f, -0.24036f, -0.82037f));

  fit.fresnel_lift = vec3(0.24191f, 0.57721f, -0.70013f);
  fit.fresnel_lift = fit.fresnel_lift * y +
      (vec3(-1.13592f, 1.61240f, -0.57831f) * x +
      vec3(0.04816f, -4.16532f, 0.53166f));
  fit.fresnel_lift = fit.fresnel_lift * y +
      ((vec3(2.13765f, -1.20154f, 7.06374f) * x +
      vec3(-0.63793f, -1.21180f, -6.01173f)) * x +
      vec3(-0.23567f, 3.24733f, 1.66880f));
  fit.fresnel_lift = fit.fresnel_lift * y +
      (((vec3(1.00108f, -3.16739f, 1.20995f) * x +
      vec3(2.49755f, -0.10843f, -0.24679f)) * x +
      vec3(1.78552f, 1.52608f, 0.45484f)) * x +
      vec3(-1.61395f, -0.68196f, 0.31356f));
  fit.fresnel_lift = fit.fresnel_lift * y +
      ((((vec3(1.77961f, -0.92150f, -0.60543f) * x +
      vec3(-0.00050f, -0.08116f, 0.62243f)) * x +
      vec3(-0.35989f, -0.69862f, -2.74053f)) * x +
      vec3(2.67424f, -0.56879f, 3.37412f)) * x +
      vec3(0.57177f, 0.49720f, -1.73901f));
  fit.fresnel_lift = fit.fresnel_lift * y +
      (((((vec3(-0.33672f, -0.58509f, -0.08433f) * x +
      vec3(0.07415f, 1.15352f, 1.15859f)) * x +
      vec3(1.14135f, -0.84943f, -1.94052f)) * x +
      vec3(0.16033f, 0.30037f, 1.06278f)) * x +
      vec3(-0.26419f, 1.14068f, -0.71189f)) * x +
      vec3(0.58008f, -0.03833f, 0.40707f));

  fit.fresnel_tilt = vec2(0.50004f, 1.25521f);
  fit.fresnel_tilt = fit.fresnel_tilt * y +
      (vec2(0.40219f, 3.51278f) * x +
      vec2(-3.36772f, -4.10075f));
  fit.fresnel_tilt = fit.fresnel_tilt * y +
      ((vec2(-1.21314f, 1.12131f) * x +
      vec2(0.29480f, -3.29512f)) * x +
      vec2(1.41460f, 1.72597f));
  return fit;
}
// clang-format on

#endif
