// A scene's triangles as the geometry pass draws them: each with three vertices of its own, in batches that are small
// enough to be worth culling.
#pragma once

#include <map>

#include "luxprobe/model/box.h"
#include "luxprobe/scene/scene.h"
#include "luxprobe/vulkan/buffer.h"

namespace lux::vk {

// The vertices of an object without an alpha mask are positions alone.
struct MaskedVertex {
  glm::vec3 position;
  glm::vec3 uv_and_alpha;
};

// The object's maps if they cut holes in it, and otherwise null.
const MaterialMaps* mask_of(const Object& object);

struct TriangleBatch {
  VkDeviceSize offset = 0;  // In the buffer.
  std::uint32_t first_triangle = 0;
  std::uint32_t triangles = 0;
  Box bounds;  // In the mesh's own space.
};

class TriangleBuffer {
 public:
  TriangleBuffer(const Device& device, std::span<const Object> objects);

  VkBuffer handle() const { return buffer_.handle.get(); }
  const std::vector<TriangleBatch>& batches(const Object& object) const {
    return batches_.at({object.mesh.get(), mask_of(object)});
  }

 private:
  Buffer buffer_;
  std::map<std::pair<const Mesh*, const MaterialMaps*>, std::vector<TriangleBatch>> batches_;
};

}  // namespace lux::vk
