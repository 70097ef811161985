// The parameters of the shaders that follow rays from an eye; C++ includes this file too.

struct LuxRays {
  LuxFog fog;
  vec3 eye;
  float ball_radius;  // Of the distance field's ball, which is at the origin.
};
