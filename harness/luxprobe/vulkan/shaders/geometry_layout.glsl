// What the host and the geometry pass agree on; C++ includes this file too.

#define LUX_MASK_BINDING 0

struct Draw {
  mat4 to_clip;
  int index;
  float alpha_cutoff;
};
