// The stock scenes of probes. Each is off centre, so that a flipped image cannot pass.
#pragma once

#include "luxprobe/judge/frame.h"

namespace lux {

// `light`, moved, and shaded by `model`.
Light placed(Light light, const Vec3& position, Model model = Model::physical);

// A metal that reflects everything, which isolates the specular lobe.
Material mirror_metal(double roughness);

// The plane z = 0, seen square on from +Z without perspective. A pixel's centre lies at the origin and at every
// multiple of `metres_per_pixel` from it, 39 pixels to the left, 56 to the right, 27 up and 36 down.
Scene wall_lit_by(const Light& light, double metres_per_pixel, const Material& material = {});

// A ball at the origin, seen in perspective from the +Z side. It shows a light's effect on every normal at once.
Scene ball_lit_by(const Light& light, double radius, const Material& material = {});

// Where a ray meets a true ball, as object 0; no object if it misses, or grazes the outer 2% of the radius.
VisiblePoint hit_on_ball(const Ray& ray, const Vec3& centre, double radius);

// The judged pixels in the row of the one that shows `point`.
std::vector<std::size_t> row_through(const Frame& frame, const Vec3& point);

// The luminance that a frame's `values` have in the pixel that shows `point`.
double luminance_at(const Frame& frame, const Values& values, const Vec3& point);

}  // namespace lux
