// Rasterises a scene's meshes into a visibility buffer (Burns and Hunt 2013): the triangle that each pixel sees.
#pragma once

#include <map>
#include <tuple>

#include "luxprobe/scene/hit.h"
#include "luxprobe/vulkan/geometry_draws.h"
#include "luxprobe/vulkan/pipeline.h"

namespace lux::vk {

class GeometryPass {
 public:
  explicit GeometryPass(const Device& device);

  // The nearest surfaces, see-through or not.
  void rasterise(const Scene& scene, const std::function<void(const HitTile&)>& visit);

  // Every surface that shows, by depth peeling (Everitt 2001), which orders them in each pixel and keeps none.
  void peel(const Scene& scene, const std::function<void(const DepthLayer&)>& visit);

 private:
  void draw(const Target& target, bool peeled, const TriangleBuffer& triangles, std::span<const PlannedDraw> draws,
            HitTile& tile);
  // Each is compiled when it is first wanted.
  VkPipeline pipeline(bool peeled, bool masked, VkCullModeFlags cull_mode);

  const Device& device_;
  RenderPass pass_;
  RenderPass peeling_pass_;  // It also records depth.
  Layout layout_;
  std::map<std::tuple<bool, bool, VkCullModeFlags>, Owned<VkPipeline>> pipelines_;
};

}  // namespace lux::vk
