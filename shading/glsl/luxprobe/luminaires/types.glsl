// What the host works out from an emitter's image. C++ includes this same file; the layout is std140's.
#ifndef LUXPROBE_LUMINAIRES_TYPES_GLSL
#define LUXPROBE_LUMINAIRES_TYPES_GLSL

// An image has two quadrature rules. The first has a few nodes, for distant surfaces. The second has more, and after
// them one for each spark: a small, bright spot, such as a bare bulb, which has no area and which the others leave out.
const int LUX_DISTANT_NODES = 8;
const int LUX_NEAR_NODES = 32;
const int LUX_IMAGE_SPARKS = 8;  // At most.

// A node of a quadrature rule: the sum of `light` f(`place`) over the nodes is the integral of the image times any
// smooth f, and with `area` that of f alone. Places run from -1 to 1, along `right` and down the image.
struct LuxImageNode {
  vec3 light;
  float area;
  vec2 place;
  vec2 padding;
};

struct LuxImage {
  vec2 texels;           // The size of the texture's first level.
  float spark_variance;  // Of the sparks' light about their places, along one axis.
  int node_count;
  LuxImageNode nodes[LUX_DISTANT_NODES + LUX_NEAR_NODES + LUX_IMAGE_SPARKS];
};

// The words of the luminaires' buffer. It starts with one for each light's `record`, which is one of these two or else
// the index of a profile's header.
const int LUX_PLAIN_RECORD = 0;
const int LUX_TEXTURED_RECORD = -1;

// A profile's header. Floats follow it: the vertical angles in radians, the horizontal ones, and for each of those the
// candela at every vertical angle, over the peak.
const int LUX_PROFILE_IS_TYPE_B = 0;
const int LUX_PROFILE_VERTICALS = 1;
const int LUX_PROFILE_HORIZONTALS = 2;
const int LUX_PROFILE_PEAK = 3;  // In candela, as a float.
const int LUX_PROFILE_HEADER = 4;

#endif
