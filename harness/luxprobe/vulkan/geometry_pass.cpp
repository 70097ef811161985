#include "luxprobe/vulkan/geometry_pass.h"

#include <algorithm>
#include <numeric>
#include <vector>

#include "geometry_frag.h"
#include "geometry_masked_frag.h"
#include "geometry_masked_peeled_frag.h"
#include "geometry_masked_vert.h"
#include "geometry_peeled_frag.h"
#include "geometry_vert.h"
#include "luxprobe/base/error.h"

namespace lux::vk {
namespace {

constexpr float no_draw = -1;

// A device in trouble may leave anything in its target.
std::uint32_t index_below(std::size_t count, float index) {
  if (index >= 0 && index < static_cast<float>(count)) return static_cast<std::uint32_t>(index);
  throw DeviceLost("the device returned a triangle that was never drawn; it was probably lost");
}

void read_hits(const Target& target, std::span<const PlannedDraw> draws, HitTile& tile) {
  tile.hits.assign(pixel_index(0, tile.height, tile.width), Hit{});
  if (draws.empty()) return;
  const std::span<const glm::vec4> pixels = target.pixels(0);
  for (int y = 0; y < tile.height; ++y) {
    for (int x = 0; x < tile.width; ++x) {
      const glm::vec4& pixel = pixels[pixel_index(x, y, draws[0].constants.row_length)];
      if (pixel.x == no_draw) continue;
      const PlannedDraw& draw = draws[index_below(draws.size(), pixel.x)];
      tile.hits[pixel_index(x, y, tile.width)] = {
          draw.object, draw.batch->first_triangle + index_below(draw.batch->triangles, pixel.y), {pixel.z, pixel.w}};
    }
  }
}

VkExtent2D target_size(const Camera& camera) {
  return {static_cast<std::uint32_t>(std::min(camera.width, tile_side)),
          static_cast<std::uint32_t>(std::min(camera.height, tile_side))};
}

// As yet with no hits.
std::vector<HitTile> tiles_of(const Camera& camera) {
  std::vector<HitTile> tiles;
  for (int top = 0; top < camera.height; top += tile_side) {
    for (int left = 0; left < camera.width; left += tile_side) {
      tiles.push_back({left, top, std::min(camera.width - left, tile_side), std::min(camera.height - top, tile_side)});
    }
  }
  return tiles;
}

constexpr Slab every_depth{.near_depth = 2, .far_depth = -1};
constexpr Slab no_depth{.near_depth = -1, .far_depth = 2};

// Moves each slab past the fragment that `target` took from it. False if nothing more can show in any.
bool advance_slabs(const Target& target, const DepthLayer& layer, int row_length, std::span<Slab> slabs) {
  bool any_open = false;
  for (int y = 0; y < layer.tile.height; ++y) {
    for (int x = 0; x < layer.tile.width; ++x) {
      const std::size_t pixel = pixel_index(x, y, row_length);
      const bool open = layer.tile.at(x, y).object != no_object && layer.visibility_at({x, y}) != glm::vec3(0);
      const glm::ivec2 fragment(target.pixels(0)[pixel]);
      slabs[pixel] = open ? Slab{target.pixels(1)[pixel].x, fragment.x, fragment.y, slabs[pixel].far_depth} : no_depth;
      any_open = any_open || open;
    }
  }
  return any_open;
}

}  // namespace

GeometryPass::GeometryPass(const Device& device)
    : device_(device),
      pass_(create_render_pass(device, 1, /*has_depth=*/true)),
      peeling_pass_(create_render_pass(device, 2, /*has_depth=*/true)),
      layout_(create_layout(device, {{LUX_MASK_BINDING, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER},
                                     {LUX_SLABS_BINDING, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER}})) {}

void GeometryPass::rasterise(const Scene& scene, const std::function<void(const HitTile&)>& visit) {
  const VkExtent2D size = target_size(scene.camera);
  const Target target(device_, pass_, size);
  const TriangleBuffer triangles(device_, scene.objects);
  Masks masks(device_, layout_);
  std::vector<int> objects(scene.objects.size());
  std::iota(objects.begin(), objects.end(), 0);
  for (const HitTile& place : tiles_of(scene.camera)) {
    HitTile tile = place;
    draw(target, /*peeled=*/false, triangles, plan_draws(scene, objects, tile, size, triangles, masks), tile);
    visit(tile);
  }
}

void GeometryPass::peel(const Scene& scene, const std::function<void(const DepthLayer&)>& visit) {
  std::vector<int> opaque;
  std::vector<int> see_through;
  for (int i = 0; const Object& object : scene.objects) (is_see_through(object) ? see_through : opaque).push_back(i++);
  std::ranges::reverse(see_through);  // Of two in one plane, the later lies on top, as if it were painted last.
  std::vector<glm::vec3> visibility;
  if (see_through.empty()) {
    return rasterise(scene, [&](const HitTile& tile) {
      visibility.assign(tile.hits.size(), glm::vec3(1));
      visit({tile, /*is_last=*/true, visibility});
    });
  }

  const VkExtent2D size = target_size(scene.camera);
  const Target target(device_, peeling_pass_, size);
  const TriangleBuffer triangles(device_, scene.objects);
  const Buffer slab_buffer =
      host_buffer(device_, sizeof(Slab) * size.width * size.height, VK_BUFFER_USAGE_STORAGE_BUFFER_BIT);
  const std::span<Slab> slabs = slab_buffer.as<Slab>();
  Masks masks(device_, layout_, &slab_buffer);
  for (const HitTile& place : tiles_of(scene.camera)) {
    // What is opaque is drawn once, and first, since it bounds the rest.
    HitTile backdrop = place;
    std::ranges::fill(slabs, every_depth);
    draw(target, /*peeled=*/true, triangles, plan_draws(scene, opaque, place, size, triangles, masks), backdrop);
    for (std::size_t i = 0; i < std::size_t{size.width} * static_cast<std::size_t>(place.height); ++i) {
      slabs[i].far_depth = target.pixels(1)[i].x;
    }

    visibility.assign(backdrop.hits.size(), glm::vec3(1));
    HitTile tile = place;
    const DepthLayer layer{tile, /*is_last=*/false, visibility};
    const std::vector<PlannedDraw> draws = plan_draws(scene, see_through, place, size, triangles, masks);
    for (int layers = 0; !draws.empty(); ++layers) {
      draw(target, /*peeled=*/true, triangles, draws, tile);
      if (std::ranges::all_of(tile.hits, [](const Hit& hit) { return hit.object == no_object; })) break;
      if (layers == max_depth_layers) fail("a pixel shows more see-through surfaces than the limit of {}", layers);
      visit(layer);
      if (!advance_slabs(target, layer, static_cast<int>(size.width), slabs)) break;
    }
    for (std::size_t i = 0; i < visibility.size(); ++i) {
      if (visibility[i] == glm::vec3(0)) backdrop.hits[i] = {};
    }
    visit({backdrop, /*is_last=*/true, visibility});
  }
}

void GeometryPass::draw(const Target& target, bool peeled, const TriangleBuffer& triangles,
                        std::span<const PlannedDraw> draws, HitTile& tile) {
  target.draw(static_cast<std::uint32_t>(tile.height), no_draw, [&](VkCommandBuffer commands) {
    VkBuffer vertices = triangles.handle();
    VkPipeline bound = VK_NULL_HANDLE;
    for (const PlannedDraw& each : draws) {
      VkPipeline wanted = pipeline(peeled, each.masked, each.cull_mode);
      if (wanted != bound) vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, bound = wanted);
      if (each.descriptors != nullptr) each.descriptors->bind(commands, VK_PIPELINE_BIND_POINT_GRAPHICS);
      vkCmdBindVertexBuffers(commands, 0, 1, &vertices, &each.batch->offset);
      push_constants(commands, layout_, each.constants);
      vkCmdDraw(commands, 3 * each.batch->triangles, 1, 0, 0);
    }
  });
  read_hits(target, draws, tile);
}

VkPipeline GeometryPass::pipeline(bool peeled, bool masked, VkCullModeFlags cull_mode) {
  Owned<VkPipeline>& pipeline = pipelines_[{peeled, masked, cull_mode}];
  if (pipeline) return pipeline.get();
  const VkVertexInputAttributeDescription attributes[] = {
      {0, 0, VK_FORMAT_R32G32B32_SFLOAT, offsetof(MaskedVertex, position)},
      {1, 0, VK_FORMAT_R32G32B32_SFLOAT, offsetof(MaskedVertex, uv_and_alpha)}};
  const auto vertex = create_shader(device_, masked ? embedded::geometry_masked_vert : embedded::geometry_vert);
  const auto fragment =
      peeled ? create_shader(device_, masked ? embedded::geometry_masked_peeled_frag : embedded::geometry_peeled_frag)
             : create_shader(device_, masked ? embedded::geometry_masked_frag : embedded::geometry_frag);
  const std::uint32_t stride = masked ? sizeof(MaskedVertex) : sizeof(glm::vec3);
  pipeline = create_graphics_pipeline(device_, layout_, peeled ? peeling_pass_ : pass_,
                                      {.vertex = vertex.get(),
                                       .fragment = fragment.get(),
                                       .vertex_stride = stride,
                                       .attributes = std::span(attributes).first(masked ? 2 : 1),
                                       .cull_mode = cull_mode});
  return pipeline.get();
}

}  // namespace lux::vk
