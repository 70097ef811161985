// Rasterises a scene's meshes into a visibility buffer (Burns and Hunt 2013): the triangle that each pixel sees.
#pragma once

#include <map>

#include "luxprobe/scene/hit.h"
#include "luxprobe/vulkan/pipeline.h"

namespace lux::vk {

class GeometryPass {
 public:
  explicit GeometryPass(const Device& device);

  void rasterise(const Scene& scene, const std::function<void(const HitTile&)>& visit);

 private:
  // Each is compiled when it is first wanted.
  VkPipeline pipeline(bool masked, VkCullModeFlags cull_mode);

  const Device& device_;
  RenderPass pass_;
  Layout layout_;
  std::map<std::pair<bool, VkCullModeFlags>, Owned<VkPipeline>> pipelines_;
};

}  // namespace lux::vk
