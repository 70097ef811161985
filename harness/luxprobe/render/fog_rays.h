// The fog between the eye and what a block of pixels sees.
#pragma once

#include <span>
#include <vector>

#include "luxprobe/model/fog.h"
#include "luxprobe/scene/hit.h"
#include "luxprobe/vulkan/gpu.h"

namespace lux {

// Where a pixel's ray meets its surface, or else the camera's far distance.
Vec3 end_of_ray(const Scene& scene, const HitTile& tile, const glm::ivec2& place);

// The nits that the fog scatters to the eye from the scene's lights, along the ray to each end.
std::vector<glm::vec3> glow_by_device(Gpu& gpu, const Scene& scene, const Fog& fog, std::span<const Vec3> ends,
                                      int row_length);
std::vector<glm::vec3> glow_by_reference(const Scene& scene, const Fog& fog, std::span<const Vec3> ends);

}  // namespace lux
