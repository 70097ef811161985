// Written by luxfit; do not edit. To rebuild it: cmake --build build --target specular_table
#ifndef LUXPROBE_PHYSICAL_TABLE_GLSL
#define LUXPROBE_PHYSICAL_TABLE_GLSL

#include "luxprobe/physical/fit.glsl"

// clang-format off
LuxFit lux_table(vec2 position) {  // NOLINT(readability-function-size)
  float x = position.x;
  float y = position.y;
  LuxFit fit;

  fit.core_shape = vec3(-2.01297f, 0.34990f, -0.68228f);
  fit.core_shape = fit.core_shape * y +
      (vec3(-2.03623f, 0.74872f, -0.43734f) * x +
      vec3(-0.56604f, -0.61750f, 1.55525f));
  fit.core_shape = fit.core_shape * y +
      ((vec3(-1.12845f, 0.58427f, -1.88510f) * x +
      vec3(-0.77068f, 1.23914f, -0.16294f)) * x +
      vec3(0.45260f, -0.69006f, -0.34865f));
  fit.core_shape = fit.core_shape * y +
      (((vec3(-1.29284f, -0.10211f, -1.46346f) * x +
      vec3(0.15499f, 0.32553f, -0.95646f)) * x +
      vec3(0.82149f, 0.73692f, 1.29738f)) * x +
      vec3(-1.93056f, 0.08137f, -1.17514f));
  fit.core_shape = fit.core_shape * y +
      ((((vec3(1.43370f, 0.45812f, -1.26658f) * x +
      vec3(-1.23888f, -0.18586f, 0.29039f)) * x +
      vec3(-1.56447f, -0.73600f, 1.39883f)) * x +
      vec3(1.71818f, 0.52525f, -0.73781f)) * x +
      vec3(-0.92205f, 0.40971f, -0.28780f));

  fit.skirt_shape = vec3(-1.02099f, 1.43027f, -2.98400f);
  fit.skirt_shape = fit.skirt_shape * y +
      (vec3(-2.30042f, 1.31725f, -1.09547f) * x +
      vec3(0.48414f, -0.50445f, 1.57717f));
  fit.skirt_shape = fit.skirt_shape * y +
      ((vec3(-0.67062f, -1.37810f, 3.79868f) * x +
      vec3(-0.01680f, 0.15571f, -0.73539f)) * x +
      vec3(1.19824f, -1.27837f, 1.42028f));
  fit.skirt_shape = fit.skirt_shape * y +
      (((vec3(0.13664f, -0.22525f, 0.26682f) * x +
      vec3(0.65323f, -0.92305f, 1.00986f)) * x +
      vec3(-1.55656f, -0.74591f, 1.81165f)) * x +
      vec3(-1.05605f, -0.24595f, 0.41132f));
  fit.skirt_shape = fit.skirt_shape * y +
      ((((vec3(0.17773f, 0.26142f, -0.30606f) * x +
      vec3(-0.57381f, -0.60512f, 0.71605f)) * x +
      vec3(0.30396f, -0.19421f, -0.28656f)) * x +
      vec3(0.08965f, 0.32752f, -0.34865f)) * x +
      vec3(0.79598f, 0.44267f, -1.10061f));

  fit.weight = vec3(0.19673f, -0.30988f, -0.55437f);
  fit.weight = fit.weight * y +
      (vec3(0.80265f, -0.99279f, -1.23415f) * x +
      vec3(-0.69588f, 0.26340f, 0.29386f));
  fit.weight = fit.weight * y +
      ((vec3(0.38357f, -0.31388f, -1.17617f) * x +
      vec3(0.26859f, -0.07248f, 0.74298f)) * x +
      vec3(-0.89886f, 0.51988f, 0.49835f));
  fit.weight = fit.weight * y +
      (((vec3(0.20270f, -0.19992f, 0.44526f) * x +
      vec3(0.20532f, -0.04412f, -0.96807f)) * x +
      vec3(-0.68350f, 0.91016f, 0.77007f)) * x +
      vec3(0.22729f, -0.65111f, -0.19022f));
  fit.weight = fit.weight * y +
      ((((vec3(-0.26021f, -0.21311f, -1.41423f) * x +
      vec3(0.23635f, 0.29311f, 1.51668f)) * x +
      vec3(0.70729f, -0.04008f, 1.17050f)) * x +
      vec3(-0.71271f, -0.05270f, -1.35452f)) * x +
      vec3(-0.28849f, -0.29482f, -0.36934f));
  fit.weight = fit.weight * y +
      (((((vec3(0.11141f, -0.20325f, 0.05176f) * x +
      vec3(-0.29203f, -0.04259f, 0.24697f)) * x +
      vec3(-0.06124f, 0.60466f, -0.11544f)) * x +
      vec3(0.56328f, -0.18462f, -0.37810f)) * x +
      vec3(-0.15063f, -0.45280f, 0.01371f)) * x +
      vec3(-0.66216f, 0.79118f, 1.03536f));

  fit.growth = vec3(-0.15069f, 0.53522f, -0.11070f);
  fit.growth = fit.growth * y +
      (vec3(-0.06273f, 0.65641f, 0.55087f) * x +
      vec3(-0.23132f, 0.43920f, -0.17602f));
  fit.growth = fit.growth * y +
      ((vec3(-0.17987f, 0.30419f, -0.20543f) * x +
      vec3(-0.01512f, 0.50894f, 0.09279f)) * x +
      vec3(-0.00513f, -0.28703f, -0.05422f));
  fit.growth = fit.growth * y +
      (((vec3(-0.04800f, 0.24856f, -0.88787f) * x +
      vec3(0.00703f, -0.20554f, 2.04902f)) * x +
      vec3(-0.01566f, 0.09402f, -1.39749f)) * x +
      vec3(0.02505f, -0.17394f, 0.29010f));

  fit.tilt = vec2(0.78798f, -0.77065f);
  fit.tilt = fit.tilt * y +
      (vec2(-1.06558f, -1.12230f) * x +
      vec2(0.20210f, -2.27046f));
  fit.tilt = fit.tilt * y +
      ((vec2(-0.12175f, 0.24543f) * x +
      vec2(-0.90909f, 0.19312f)) * x +
      vec2(-0.06123f, 1.28480f));
  fit.tilt = fit.tilt * y +
      (((vec2(-0.79487f, -0.12075f) * x +
      vec2(-0.27637f, 1.34445f)) * x +
      vec2(1.64420f, 0.10988f)) * x +
      vec2(0.13104f, 0.48412f));
  fit.tilt = fit.tilt * y +
      ((((vec2(-0.27225f, -0.06871f) * x +
      vec2(-0.91786f, 0.41555f)) * x +
      vec2(0.64528f, 0.04405f)) * x +
      vec2(0.92529f, -0.72801f)) * x +
      vec2(0.08490f, 0.78418f));

  fit.reach = vec3(-0.70413f, -0.91804f, 0.48403f);
  fit.reach = fit.reach * y +
      (vec3(0.10457f, 0.25937f, -0.60539f) * x +
      vec3(0.98153f, -1.01629f, 0.85306f));
  fit.reach = fit.reach * y +
      ((vec3(0.13306f, -0.36505f, 0.25285f) * x +
      vec3(0.55102f, 0.05981f, -0.29450f)) * x +
      vec3(1.22878f, 1.19018f, 0.33525f));

  fit.blur = vec2(-0.37812f, -0.31856f);
  fit.blur = fit.blur * y +
      (vec2(0.06792f, 0.62866f) * x +
      vec2(-0.50958f, -0.40418f));
  fit.blur = fit.blur * y +
      ((vec2(-0.14740f, 0.27695f) * x +
      vec2(0.09085f, 0.36552f)) * x +
      vec2(0.39222f, 0.05382f));

  fit.shadow = vec3(0.33803f, -0.57843f, -0.76483f);
  fit.shadow = fit.shadow * y +
      (vec3(1.11175f, 0.91070f, 1.65286f) * x +
      vec3(0.08846f, 0.69174f, 0.45714f));
  fit.shadow = fit.shadow * y +
      ((vec3(0.26605f, -0.73678f, -0.72253f) * x +
      vec3(-0.36355f, -0.31338f, 0.51528f)) * x +
      vec3(-0.23667f, -1.19878f, 0.44889f));
  fit.shadow = fit.shadow * y +
      (((vec3(-0.28309f, 0.86404f, -0.76495f) * x +
      vec3(0.50278f, -1.74696f, 0.00803f)) * x +
      vec3(-0.22634f, 0.32443f, -0.06590f)) * x +
      vec3(0.85220f, 0.85448f, 0.02173f));

  fit.fresnel_gain = vec3(0.08699f, 0.65793f, -0.59235f);
  fit.fresnel_gain = fit.fresnel_gain * y +
      (vec3(-0.36180f, -1.61084f, 0.09763f) * x +
      vec3(-0.15797f, 1.24299f, -0.68430f));
  fit.fresnel_gain = fit.fresnel_gain * y +
      ((vec3(-0.31458f, -1.09341f, 0.13232f) * x +
      vec3(-0.88399f, -3.04631f, -0.41834f)) * x +
      vec3(-0.44510f, 0.75123f, 0.35827f));
  fit.fresnel_gain = fit.fresnel_gain * y +
      (((vec3(-0.07142f, -0.16672f, -0.70859f) * x +
      vec3(-0.47669f, -1.88453f, 1.37287f)) * x +
      vec3(-0.66841f, -0.95177f, 0.00269f)) * x +
      vec3(-0.23998f, 0.08764f, -0.90279f));
  fit.fresnel_gain = fit.fresnel_gain * y +
      ((((vec3(0.00656f, 0.00447f, -1.64379f) * x +
      vec3(-0.01254f, -0.61135f, 0.53406f)) * x +
      vec3(-0.16139f, -0.58720f, 0.29203f)) * x +
      vec3(-0.19177f, 0.49370f, -0.00821f)) * x +
      vec3(-0.04934f, -0.24814f, -0.79066f));

  fit.fresnel_lift = vec3(0.24158f, -0.18387f, -0.69957f);
  fit.fresnel_lift = fit.fresnel_lift * y +
      (vec3(1.14298f, -0.59325f, 1.23063f) * x +
      vec3(-0.67204f, -1.45538f, 0.37659f));
  fit.fresnel_lift = fit.fresnel_lift * y +
      ((vec3(1.40792f, 1.19039f, 7.35779f) * x +
      vec3(0.07313f, -2.74857f, -5.09923f)) * x +
      vec3(0.12514f, 2.88703f, 1.80048f));
  fit.fresnel_lift = fit.fresnel_lift * y +
      (((vec3(0.85004f, -3.90050f, 0.81200f) * x +
      vec3(1.66602f, 1.23114f, 1.29441f)) * x +
      vec3(0.73767f, 2.72274f, -0.35297f)) * x +
      vec3(-1.05135f, -2.44893f, 0.23770f));
  fit.fresnel_lift = fit.fresnel_lift * y +
      ((((vec3(0.96189f, -0.68017f, -1.80529f) * x +
      vec3(-0.79235f, -0.44212f, 1.80586f)) * x +
      vec3(-0.34989f, -0.90046f, -1.86733f)) * x +
      vec3(2.57720f, 0.12840f, 2.35687f)) * x +
      vec3(0.32922f, 0.90746f, -1.69814f));
  fit.fresnel_lift = fit.fresnel_lift * y +
      (((((vec3(-0.24430f, -0.49347f, 0.37966f) * x +
      vec3(0.21283f, 1.11512f, 0.51331f)) * x +
      vec3(1.16750f, -1.21568f, -2.09712f)) * x +
      vec3(0.13284f, 0.16814f, 0.96546f)) * x +
      vec3(-0.29637f, 1.21056f, -0.44250f)) * x +
      vec3(0.53973f, 0.05810f, 0.35991f));

  fit.fresnel_tilt = vec2(0.03730f, 3.35690f);
  fit.fresnel_tilt = fit.fresnel_tilt * y +
      (vec2(0.57781f, 2.58141f) * x +
      vec2(-3.20036f, -4.84224f));
  fit.fresnel_tilt = fit.fresnel_tilt * y +
      ((vec2(-1.22815f, 1.29668f) * x +
      vec2(0.17536f, -2.95388f)) * x +
      vec2(1.43895f, 1.50138f));
  return fit;
}
// clang-format on

#endif
