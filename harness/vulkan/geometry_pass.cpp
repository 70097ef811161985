#include "luxprobe/vulkan/geometry_pass.h"

#include <glm/matrix.hpp>
#include <map>

#include "geometry_frag.h"
#include "geometry_vert.h"

namespace lux::vk {
namespace {

using glm::mat4;
#include "shaders/geometry_layout.glsl"

constexpr std::uint32_t placements_binding = 0;

// Vulkan's +Y is down. Depth is reversed, which spreads a float's precision evenly over distance.
constexpr Mat4 gl_to_vulkan_clip{1, 0, 0, 0, 0, -1, 0, 0, 0, 0, -0.5, 0, 0, 0, 0.5, 1};

struct MeshRange {
  std::uint32_t first_index = 0;
  std::int32_t first_vertex = 0;
};

// Every mesh of a scene, once, in one pair of arrays.
struct MergedMeshes {
  Mesh all;
  std::map<const Mesh*, MeshRange> ranges;
};

MergedMeshes merge_meshes(const Scene& scene) {
  MergedMeshes merged;
  Mesh& all = merged.all;
  for (const Object& object : scene.objects) {
    const MeshRange range{count_of(all.indices), static_cast<std::int32_t>(all.vertices.size())};
    if (!merged.ranges.try_emplace(object.mesh.get(), range).second) continue;
    all.vertices.insert(all.vertices.end(), object.mesh->vertices.begin(), object.mesh->vertices.end());
    all.indices.insert(all.indices.end(), object.mesh->indices.begin(), object.mesh->indices.end());
  }
  return merged;
}

std::vector<Placement> placements_of(const Scene& scene) {
  const Mat4 world_to_clip = gl_to_vulkan_clip * projection_matrix(scene.camera) * view_matrix(scene.camera);
  std::vector<Placement> placements;
  for (const Object& object : scene.objects) {
    placements.push_back({.to_clip = world_to_clip * object.transform,
                          .to_world = object.transform,
                          .normal_to_world = glm::transpose(glm::inverse(object.transform))});
  }
  return placements;
}

}  // namespace

GeometryPass::GeometryPass(const Device& device)
    : device_(device),
      pass_(create_render_pass(device, 3, /*has_depth=*/true)),
      layout_(create_layout(device, {{placements_binding}})) {
  const VkVertexInputAttributeDescription attributes[] = {
      {0, 0, VK_FORMAT_R32G32B32_SFLOAT, offsetof(Vertex, position)},
      {1, 0, VK_FORMAT_R32G32B32_SFLOAT, offsetof(Vertex, normal)},
      {2, 0, VK_FORMAT_R32G32B32A32_SFLOAT, offsetof(Vertex, tangent)}};
  const auto vertex = create_shader(device, embedded::geometry_vert);
  const auto fragment = create_shader(device, embedded::geometry_frag);
  pipeline_ = create_graphics_pipeline(
      device, layout_, pass_,
      {.vertex = vertex.get(), .fragment = fragment.get(), .vertex_stride = sizeof(Vertex), .attributes = attributes});
}

std::vector<VisiblePoint> GeometryPass::rasterise(const Scene& scene) const {
  const VkExtent2D size{static_cast<std::uint32_t>(scene.camera.width),
                        static_cast<std::uint32_t>(scene.camera.height)};
  std::vector<VisiblePoint> points(std::size_t{size.width} * size.height);
  const MergedMeshes meshes = merge_meshes(scene);
  if (meshes.all.indices.empty()) return points;

  const Buffer vertices = upload(device_, as_bytes(std::span(meshes.all.vertices)), VK_BUFFER_USAGE_VERTEX_BUFFER_BIT);
  const Buffer indices = upload(device_, as_bytes(std::span(meshes.all.indices)), VK_BUFFER_USAGE_INDEX_BUFFER_BIT);
  const std::vector<Placement> placements = placements_of(scene);
  const Buffer placement_buffer = upload(device_, as_bytes(std::span(placements)), VK_BUFFER_USAGE_STORAGE_BUFFER_BIT);
  const DescriptorSet descriptors(device_, layout_);
  descriptors.write(placements_binding, placement_buffer);

  const Target target(device_, pass_, size);
  target.draw(size.height, no_object, [&](VkCommandBuffer commands) {
    VkBuffer vertex_buffer = vertices.handle.get();
    const VkDeviceSize start = 0;
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline_.get());
    descriptors.bind(commands, VK_PIPELINE_BIND_POINT_GRAPHICS);
    vkCmdBindVertexBuffers(commands, 0, 1, &vertex_buffer, &start);
    vkCmdBindIndexBuffer(commands, indices.handle.get(), 0, VK_INDEX_TYPE_UINT32);
    for (std::uint32_t object = 0; object < scene.objects.size(); ++object) {
      const Mesh* mesh = scene.objects[object].mesh.get();
      const MeshRange range = meshes.ranges.at(mesh);
      vkCmdDrawIndexed(commands, count_of(mesh->indices), 1, range.first_index, range.first_vertex, object);
    }
  });

  for (std::size_t i = 0; i < points.size(); ++i) {
    const glm::vec4 position = target.pixels(0)[i];
    const auto object = static_cast<int>(position.w);
    if (object != no_object) points[i] = {position, target.pixels(1)[i], target.pixels(2)[i], object};
  }
  return points;
}

}  // namespace lux::vk
