// The structs and constants of the core. C++ includes this same file, so the two cannot drift apart. Every vec3 is
// followed by a scalar, which makes the layout the same in std140, std430 and C++.
//
// Metres; right-handed; linear Rec. 709.
#ifndef LUXPROBE_TYPES_GLSL
#define LUXPROBE_TYPES_GLSL

#ifdef __cplusplus
#define LUX_BOOL int  // A bool takes four bytes in a buffer.
#else
#define LUX_BOOL bool
#endif

const float LUX_PI = 3.14159265358979f;

// LuxLight.type
const int LUX_POINT = 0;
const int LUX_SPHERE = 1;
const int LUX_RECT = 2;
const int LUX_DISK = 3;
const int LUX_TUBE = 4;
const int LUX_SPOT = 5;
const int LUX_DIRECTIONAL = 6;
const int LUX_AMBIENT = 7;
const int LUX_ENVIRONMENT = 8;

// LuxLight.model
const int LUX_PHYSICAL = 0;
const int LUX_SAMPLED = 1;
const int LUX_WRAP = 2;

// LuxLight.falloff
const int LUX_FALLOFF_WINDOWED = 0;
const int LUX_FALLOFF_GLTF = 1;
const int LUX_FALLOFF_CLASSIC = 2;

// LuxLight.cone
const int LUX_CONE_SQUARED = 0;
const int LUX_CONE_LINEAR = 1;
const int LUX_CONE_SMOOTHSTEP = 2;

// LuxSurface.lobe: what LuxLighting.specular holds.
const int LUX_GGX = 0;
const int LUX_ANISOTROPIC_GGX = 1;
const int LUX_SHEEN = 2;
const int LUX_PHONG = 3;
const int LUX_BLINN_PHONG = 4;
const int LUX_MEDIUM = 5;  // A point in the air, which has no normal.
// No highlight; LuxLighting.diffuse is weighted by 1 - (1 - v.h)^5, as under glTF's dielectric.
const int LUX_FRESNEL_DIFFUSE = 6;

// LuxMaterial.shading
const int LUX_SHADING_METALLIC_ROUGHNESS = 0;
const int LUX_SHADING_UNLIT = 1;
const int LUX_SHADING_PHONG = 2;
const int LUX_SHADING_BLINN_PHONG = 3;

// LuxLight.range of a light without one: so far that any window is 1, yet its square is still finite.
const float LUX_NO_RANGE = 1e18f;

// An emitter that shows less than this many square metres shines by its peak_candela, not by its intensity.
const float LUX_MIN_AREA = 1e-20f;

const float LUX_MIN_ROUGHNESS = 0.045f;

// A view nearer the horizon than this, or below it, is raised to it.
const float LUX_MIN_COS_VIEW = 1e-4f;

struct LuxLight {
  vec3 position;
  int type;
  vec3 direction;  // Unit; the way the light travels. Of an environment: its `forward`; `right` is forward x up.
  float range;
  vec3 right;  // Unit; along a rect's width, or a tube's axis. Square to `direction`.
  LUX_BOOL two_sided;
  vec3 intensity;  // Colour included. Directional: lux. Point and spot: candela. Ambient and emitters: nits.
  float width;
  vec3 peak_candela;  // Luminance times the greatest area that an emitter shows; finite at zero size.
  float height;
  vec3 attenuation;   // Kc, Kl and Kq of the classic falloff.
  float radius;       // Of a sphere, a disk or a tube. Of a directional light: the sine of half its width.
  float tube_length;  // Between the centres of its round ends.
  float cos_inner;
  float cos_outer;
  int falloff;
  int cone;
  int model;
  int samples;  // 16, 64 or 256, for the sampled model and for lobes that have no analytic form.
  int record;   // Its index in the buffers that describe its image, its profile or its occluders.
};

struct LuxSurface {
  vec3 position;
  float roughness;  // Perceptual: alpha is its square.
  vec3 normal;      // Unit.
  int lobe;
  vec3 view;         // Unit; from the surface to the eye.
  float anisotropy;  // 0 to 1, along `tangent`. Of a medium: Henyey and Greenstein's g, between -1 and 1.
  vec3 f0;
  float shininess;  // Phong's exponent.
  vec3 tangent;
  float extinction;  // Of a medium, per metre: it dims the light on its way here.
};

// In nits.
struct LuxLighting {
  vec3 diffuse;   // The luminance of a white Lambertian surface: illuminance / pi.
  vec3 specular;  // The luminance of the surface's lobe.
};

// glTF's metallic-roughness material with its layers, or one of the classic ones.
struct LuxMaterial {
  vec3 base_color;
  int shading;
  vec3 f0;  // Of the dielectric.
  float metallic;
  vec3 emissive;  // Nits.
  float roughness;
  vec3 sheen_color;
  float sheen_roughness;
  vec3 diffuse_transmission_color;
  float diffuse_transmission;
  float clearcoat;
  float clearcoat_roughness;
  float anisotropy;
  float shininess;
  float ambient;  // The weights of the three terms.
  float diffuse;
  float specular;
  LUX_BOOL multiple_scattering;
};

// One of the plain surfaces that a material is the sum of, and the weights of its two lobes.
struct LuxLayer {
  LuxSurface surface;
  vec3 diffuse;
  float specular;
};

// A uniform medium.
struct LuxFog {
  vec3 albedo;       // The share of what it takes from a beam that it scatters, not absorbs.
  float extinction;  // Per metre.
  vec3 padding;
  float anisotropy;  // Henyey and Greenstein's g: above 0 it scatters forward.
};

#endif
