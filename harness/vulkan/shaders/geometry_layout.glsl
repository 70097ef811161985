// What the host and the geometry pass agree on; C++ includes this file too.

struct Placement {
  mat4 to_clip;
  mat4 to_world;
  mat4 normal_to_world;
};
