// Frames by the core's other routes. With a source that lacks the route, each skips the section that asks for it.
#pragma once

#include "luxprobe/model/fog.h"
#include "luxprobe/probe/probe.h"

namespace lux {

// The scene as it would be seen: every lobe of each object's material with its colours, and its emission.
const Frame& render_materials(Probe& probe, std::string_view name, const Scene& scene);

// The glow of one light in empty fog, out to the far distance of a perspective camera.
const Frame& render_fog(Probe& probe, std::string_view name, const Light& light, const Fog& fog, const Camera& camera);

// The scene's lights and first material on a ball at the origin, which is ray-marched as a distance field. The
// reference is the true ball; a thin rim, where a march may run out of steps, is left out.
const Frame& render_marched_ball(Probe& probe, std::string_view name, const Scene& scene, double radius, Output output);

// What each pixel of such a frame sees.
std::vector<VisiblePoint> marched_hits(const Camera& camera, double radius);

// A frame of Probe::render, shaded again in the compute stage.
const Frame& shade_by_compute(Probe& probe, std::string_view name, const Frame& frame);

}  // namespace lux
