// Rasterises a scene's meshes into the points that each pixel sees.
#pragma once

#include "luxprobe/scene/scene.h"
#include "luxprobe/vulkan/pipeline.h"

namespace lux::vk {

class GeometryPass {
 public:
  explicit GeometryPass(const Device& device);

  std::vector<VisiblePoint> rasterise(const Scene& scene) const;

 private:
  const Device& device_;
  RenderPass pass_;
  Layout layout_;
  Owned<VkPipeline> pipeline_;
};

}  // namespace lux::vk
