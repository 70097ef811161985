// Where a rasteriser's rounding decides which side of an edge a pixel shows.
#pragma once

#include "luxprobe/judge/truth.h"

namespace lux {

inline constexpr float vertex_drift = 1.0F / 16;  // In pixels, each way: Vulkan promises 4 bits of sub-pixel precision.

// The pixels whose centres are within that drift of a mesh's silhouette, border or crease, even one that is hidden.
// They follow from the scene alone, and so are the same on every driver.
Pixels pixels_on_outlines(const Scene& scene);

// The pixels within that drift of an edge in the true light that is sharper than a pixel: that of a hard shadow, or of
// a cone at a grazing view. The step to the next pixel says nothing of the slope there. Only lights of no size have
// any.
Pixels pixels_on_edges_of_light(const Question& view, const Truth& truth);

}  // namespace lux
