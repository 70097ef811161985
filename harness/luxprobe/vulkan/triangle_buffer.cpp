#include "luxprobe/vulkan/triangle_buffer.h"

#include <algorithm>
#include <cstring>

namespace lux::vk {
namespace {

constexpr std::uint32_t triangles_a_batch = 4096;

std::size_t vertex_bytes(const MaterialMaps* mask) {
  return mask != nullptr ? sizeof(MaskedVertex) : sizeof(glm::vec3);
}

glm::vec3 uv_and_alpha(const Mesh& mesh, const MaterialMaps& mask, std::uint32_t vertex) {
  const TextureMap* map = mask.find(MapRole::base_color);
  return {map != nullptr ? texture_place(mesh, *map, vertex) : Vec2(0),
          mask.alpha * (mesh.colors.empty() ? 1 : mesh.colors[vertex].a)};
}

void fill(TriangleBatch& batch, const Mesh& mesh, const MaterialMaps* mask, std::byte* next) {
  for (const std::uint32_t index :
       std::span(mesh.indices).subspan(std::size_t{3} * batch.first_triangle, std::size_t{3} * batch.triangles)) {
    const MaskedVertex vertex{mesh.vertices[index].position,
                              mask != nullptr ? uv_and_alpha(mesh, *mask, index) : glm::vec3(0)};
    batch.bounds.add(vertex.position);
    std::memcpy(next, &vertex, vertex_bytes(mask));
    next += vertex_bytes(mask);
  }
}

}  // namespace

const MaterialMaps* mask_of(const Object& object) {
  return object.maps && object.maps->alpha_cutoff ? object.maps.get() : nullptr;
}

TriangleBuffer::TriangleBuffer(const Device& device, std::span<const Object> objects) {
  VkDeviceSize bytes = 0;
  for (const Object& object : objects) {
    const auto [entry, is_new] = batches_.try_emplace({object.mesh.get(), mask_of(object)});
    const std::uint32_t triangles = is_new ? count_of(object.mesh->indices) / 3 : 0;
    for (std::uint32_t first = 0; first < triangles; first += triangles_a_batch) {
      const std::uint32_t count = std::min(triangles_a_batch, triangles - first);
      entry->second.push_back({bytes, first, count});
      bytes += vertex_bytes(mask_of(object)) * 3 * count;
    }
  }
  if (bytes == 0) return;

  buffer_ = host_buffer(device, bytes, VK_BUFFER_USAGE_VERTEX_BUFFER_BIT);
  for (auto& [key, batches] : batches_) {
    for (TriangleBatch& batch : batches) fill(batch, *key.first, key.second, &buffer_.mapped[batch.offset]);
  }
}

}  // namespace lux::vk
