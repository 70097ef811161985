// What the host and the geometry pass agree on; C++ includes this file too.

#define LUX_MASK_BINDING 0
#define LUX_SLABS_BINDING 1

struct Draw {
  mat4 to_clip;
  int index;
  float alpha_cutoff;
  int row_length;  // Of the slabs.
};

// The depths at which a pixel has yet to be peeled: behind the last fragment that it took, and not behind what is
// opaque. Depth runs from 1 (near) to 0 (far).
struct Slab {
  float near_depth;
  int near_draw;
  int near_triangle;
  float far_depth;
};
