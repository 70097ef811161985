// What an image does to an emitter's light: it multiplies each lobe by its own mean, weighted as that lobe weighs it.
#pragma once

#include "luxprobe/reference/reference.h"
#include "luxprobe/reference/sight.h"

namespace lux::reference {

// Over the whole of the emitter's face. White if it has no image, here and below.
Rgb image_mean(const Light& light);

// Where a ray meets it. The unit direction must lie within its outline.
Rgb image_toward(const Source& source, const Vec3& point, const Vec3& direction);

// From the light of the plain emitter within `outline`, which may be any convex part of it, to that of the textured.
Estimate tinted(Estimate plain, const Source& source, const Outline& outline, const Surface& surface,
                const Request& request);

}  // namespace lux::reference
