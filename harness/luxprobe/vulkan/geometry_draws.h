// What the geometry pass draws for one tile.
#pragma once

#include <glm/mat4x4.hpp>
#include <map>
#include <span>
#include <tuple>
#include <vector>

#include "luxprobe/scene/hit.h"
#include "luxprobe/vulkan/descriptors.h"
#include "luxprobe/vulkan/triangle_buffer.h"

namespace lux::vk {

using glm::mat4;
#include "luxprobe/vulkan/shaders/geometry_layout.glsl"

// The alpha of each texture that cuts holes. It has no smaller levels, in which leaves and fences would fade away.
class Masks {
 public:
  // When peeling, each set of descriptors also has `slabs`.
  Masks(const Device& device, const Layout& layout, const Buffer* slabs = nullptr)
      : device_(device), layout_(layout), slabs_(slabs) {}

  // `maps` is null for an object with no holes. The result is null if its draws read nothing.
  const DescriptorSet* descriptors_for(const MaterialMaps* maps);

 private:
  struct Mask {
    Mask(const Device& device, const Layout& layout) : descriptors(device, layout) {}
    Texture texture;
    DescriptorSet descriptors;
  };

  const Device& device_;
  const Layout& layout_;
  const Buffer* slabs_;
  std::map<std::tuple<const MaterialTexture*, Filter, Wrap, Wrap>, Mask> masks_;
};

struct PlannedDraw {
  Draw constants;
  int object = no_object;
  const TriangleBatch* batch = nullptr;
  const DescriptorSet* descriptors = nullptr;
  bool masked = false;
  VkCullModeFlags cull_mode = VK_CULL_MODE_NONE;
};

// The batches of `objects`, in that order, that reach a target of `size` whose corner is the tile's.
std::vector<PlannedDraw> plan_draws(const Scene& scene, std::span<const int> objects, const HitTile& tile,
                                    VkExtent2D size, const TriangleBuffer& triangles, Masks& masks);

}  // namespace lux::vk
