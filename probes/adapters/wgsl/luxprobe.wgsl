// luxprobe's structs and pass in WGSL. Put this after your own code, which defines
//   fn lux_shade(light: LuxLight, surface: LuxSurface) -> LuxLighting
// types.glsl gives each field's unit. `type` is reserved here, so a light has a `kind`.

const LUX_PI = 3.14159265358979;
const LUX_NO_RANGE = 1e18;
const LUX_MIN_AREA = 1e-20;
const LUX_MIN_ROUGHNESS = 0.045;
const LUX_MIN_COS_VIEW = 1e-4;

// LuxLight.kind
const LUX_POINT = 0;
const LUX_SPHERE = 1;
const LUX_RECT = 2;
const LUX_DISK = 3;
const LUX_TUBE = 4;
const LUX_SPOT = 5;
const LUX_DIRECTIONAL = 6;
const LUX_AMBIENT = 7;
const LUX_ENVIRONMENT = 8;

// LuxLight.falloff
const LUX_FALLOFF_WINDOWED = 0;
const LUX_FALLOFF_GLTF = 1;
const LUX_FALLOFF_CLASSIC = 2;

// LuxLight.cone
const LUX_CONE_SQUARED = 0;
const LUX_CONE_LINEAR = 1;
const LUX_CONE_SMOOTHSTEP = 2;

struct LuxLight {
  position: vec3f,
  kind: i32,
  direction: vec3f,
  range: f32,
  right: vec3f,
  two_sided: i32,
  intensity: vec3f,
  width: f32,
  peak_candela: vec3f,
  height: f32,
  attenuation: vec3f,
  radius: f32,
  tube_length: f32,
  cos_inner: f32,
  cos_outer: f32,
  falloff: i32,
  cone: i32,
  model: i32,
  samples: i32,
}

struct LuxSurface {
  position: vec3f,
  roughness: f32,
  normal: vec3f,
  lobe: i32,
  view: vec3f,
  anisotropy: f32,
  f0: vec3f,
  shininess: f32,
  tangent: vec3f,
  extinction: f32,
}

struct LuxLighting {
  diffuse: vec3f,
  specular: vec3f,
}

// What `luxprobe pack` writes for each case.
struct LuxCase {
  light: LuxLight,
  surface: LuxSurface,
}

struct LuxOutputs {
  @location(0) diffuse: vec4f,
  @location(1) specular: vec4f,
}

@group(0) @binding(101) var<storage, read> lux_cases: array<LuxCase>;

// One triangle that covers the target.
@vertex
fn lux_vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
  return vec4f(select(-1.0, 3.0, index == 1), select(-1.0, 3.0, index == 2), 0, 1);
}

// The target is one row, in which pixel i is case i.
@fragment
fn lux_fragment(@builtin(position) pixel: vec4f) -> LuxOutputs {
  let asked = lux_cases[u32(pixel.x)];
  let lighting = lux_shade(asked.light, asked.surface);
  return LuxOutputs(vec4f(lighting.diffuse, 1), vec4f(lighting.specular, 1));
}
