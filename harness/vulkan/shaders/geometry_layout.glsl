// What the host and the geometry pass agree on; C++ includes this file too.

#define LUX_MASK_BINDING 0

struct Draw {
  mat4 to_clip;
  int index;
  int hidden_side;  // 1 hides triangles that run anticlockwise on the screen, -1 the others, and 0 none.
  float alpha_cutoff;
};
