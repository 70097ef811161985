// What the host and the shadows agree on; C++ includes this file too. An engine may define the first two itself.
#ifndef LUXPROBE_SHADOWS_LAYOUT_GLSL
#define LUXPROBE_SHADOWS_LAYOUT_GLSL

#ifndef LUX_SHADOW_SET
#define LUX_SHADOW_SET 0
#endif
#ifndef LUX_SHADOW_TREE_BINDING
#define LUX_SHADOW_TREE_BINDING 130
#endif

#define LUX_SHADOW_TREE_WIDTH 4096  // Of its texture.

// In place of a count of faces: the node holds one closed surface, whose normals point out.
#define LUX_SHELL_NODE (-1)

// A surface or a light lies on a triangle, and is not hidden by it, if it is nearer to its plane than this share of the
// triangle's largest coordinate. That is 16 roundings of a float, where placing both and measuring the gap can take 10.
#define LUX_CONTACT_SHARE (1.0f / 1048576.0f)

#endif
