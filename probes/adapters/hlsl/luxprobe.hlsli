// luxprobe's fragment shader in HLSL. Include this, and define lux_shade. For whole materials, define
// LUX_HAS_MATERIAL before it, and lux_material_color too.

#define vec3 float3
#define const static const
#include "luxprobe/types.glsl"
#undef const
#undef vec3

struct LuxPass {
  int row_length;
  int surface_count;
  int first_light;
  int light_count;
  int light_stride;
};

[[vk::push_constant]] ConstantBuffer<LuxPass> lux_pass;
[[vk::binding(101, 0)]] StructuredBuffer<LuxLight> lux_lights;
[[vk::binding(102, 0)]] StructuredBuffer<LuxSurface> lux_surfaces;
// The type that the pass's lights share, or -1. Knowing it, a driver drops the code of the others.
[[vk::constant_id(2000)]] const int lux_pass_type = -1;

LuxLighting lux_shade(LuxLight light, LuxSurface surface);

#ifdef LUX_HAS_MATERIAL
[[vk::constant_id(2003)]] const int lux_pass_material = 0;
[[vk::binding(104, 0)]] StructuredBuffer<LuxMaterial> lux_materials;
float3 lux_material_color(LuxLight light, LuxSurface surface, LuxMaterial material);
#endif

void main(float4 pixel : SV_Position, out float4 diffuse : SV_Target0, out float4 specular : SV_Target1) {
  int index = min(int(pixel.y) * lux_pass.row_length + int(pixel.x), lux_pass.surface_count - 1);
  // luxprobe ignores alpha. With the constant there no optimiser drops it, which would give away your constants 0 to 2.
  diffuse = specular = float4(0, 0, 0, lux_pass_type);
  for (int i = 0; i < lux_pass.light_count; ++i) {
    LuxLight light = lux_lights[lux_pass.first_light + index * lux_pass.light_stride + i];
    if (lux_pass_type >= 0) light.type = lux_pass_type;
#ifdef LUX_HAS_MATERIAL
    if (lux_pass_material != 0) {
      diffuse.rgb += lux_material_color(light, lux_surfaces[index], lux_materials[0]);
      continue;
    }
#endif
    LuxLighting lighting = lux_shade(light, lux_surfaces[index]);
    diffuse.rgb += lighting.diffuse;
    specular.rgb += lighting.specular;
  }
}
