#include "luxprobe/vulkan/geometry_pass.h"

#include <algorithm>
#include <glm/matrix.hpp>
#include <tuple>

#include "geometry_frag.h"
#include "geometry_masked_frag.h"
#include "geometry_masked_vert.h"
#include "geometry_vert.h"
#include "luxprobe/vulkan/triangle_buffer.h"

namespace lux::vk {
namespace {

using glm::mat4;
#include "shaders/geometry_layout.glsl"

constexpr float no_draw = -1;

// Vulkan's +Y is down. Depth is reversed, which spreads a float's precision evenly over distance.
constexpr Mat4 gl_to_vulkan_clip{1, 0, 0, 0, 0, -1, 0, 0, 0, 0, -0.5, 0, 0, 0, 0.5, 1};

// Fills a target of `size` with the part of the image that starts at the tile's corner.
Mat4 world_to_tile(const Camera& camera, const HitTile& tile, VkExtent2D size) {
  const Vec2 target(size.width, size.height);
  const Vec2 scale = Vec2(camera.width, camera.height) / target;
  const Vec2 shift = scale - 1.0 - 2.0 * Vec2(tile.left, tile.top) / target;
  const Mat4 crop{scale.x, 0, 0, 0, 0, scale.y, 0, 0, 0, 0, 1, 0, shift.x, shift.y, 0, 1};
  return crop * gl_to_vulkan_clip * projection_matrix(camera) * view_matrix(camera);
}

bool is_out_of_view(const Box& box, const Mat4& to_clip) {
  glm::bvec3 all_below(true);
  glm::bvec3 all_above(true);
  for (const Vec3& corner : box.corners()) {
    const glm::dvec4 clip = to_clip * glm::dvec4(corner, 1);
    all_below = all_below && lessThan(Vec3(clip), Vec3(-clip.w, -clip.w, 0));
    all_above = all_above && greaterThan(Vec3(clip), Vec3(clip.w));
  }
  return any(all_below || all_above);
}

VkCullModeFlags cull_mode_of(const Object& object) {
  if (object.back != Back::hidden) return VK_CULL_MODE_NONE;
  // A mirror reverses the winding.
  return determinant(glm::dmat3(object.transform)) < 0 ? VK_CULL_MODE_FRONT_BIT : VK_CULL_MODE_BACK_BIT;
}

VkSamplerAddressMode address_mode(Wrap wrap) {
  if (wrap == Wrap::clamp) return VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
  return wrap == Wrap::mirror ? VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT : VK_SAMPLER_ADDRESS_MODE_REPEAT;
}

// The alpha of each texture that cuts holes. It has no smaller levels, in which leaves and fences would fade away.
class Masks {
 public:
  Masks(const Device& device, const Layout& layout) : device_(device), layout_(layout) {}

  const DescriptorSet& descriptors_for(const MaterialMaps& maps) {
    const TextureMap* map = maps.find(MapRole::base_color);
    const MaterialTexture* texture = map != nullptr ? map->texture.get() : nullptr;
    const Sampler sampler = map != nullptr ? map->sampler : Sampler{};
    const auto [entry, is_new] =
        masks_.try_emplace({texture, sampler.magnify, sampler.wrap_u, sampler.wrap_v}, device_, layout_);
    Mask& mask = entry->second;
    if (is_new) {
      const std::vector<std::uint8_t> alpha =
          texture != nullptr ? texture->alpha_bytes() : std::vector<std::uint8_t>{255};
      const glm::uvec2 size = texture != nullptr ? glm::uvec2(texture->width(), texture->height()) : glm::uvec2(1);
      mask.texture = upload_texture(device_, flat({size.x, size.y}), VK_FORMAT_R8_UNORM, as_bytes(std::span(alpha)),
                                    {sampler.magnify == Filter::linear ? VK_FILTER_LINEAR : VK_FILTER_NEAREST,
                                     address_mode(sampler.wrap_u), address_mode(sampler.wrap_v)});
      mask.descriptors.write(LUX_MASK_BINDING, mask.texture);
    }
    return mask.descriptors;
  }

 private:
  struct Mask {
    Mask(const Device& device, const Layout& layout) : descriptors(device, layout) {}
    Texture texture;
    DescriptorSet descriptors;
  };

  const Device& device_;
  const Layout& layout_;
  std::map<std::tuple<const MaterialTexture*, Filter, Wrap, Wrap>, Mask> masks_;
};

struct PlannedDraw {
  Draw constants;
  int object = no_object;
  const TriangleBatch* batch = nullptr;
  const DescriptorSet* mask = nullptr;
  VkCullModeFlags cull_mode = VK_CULL_MODE_NONE;
};

std::vector<PlannedDraw> plan_draws(const Scene& scene, const Mat4& world_to_clip, const TriangleBuffer& triangles,
                                    Masks& masks) {
  std::vector<PlannedDraw> draws;
  int index = 0;
  for (const Object& object : scene.objects) {
    const Mat4 to_clip = world_to_clip * object.transform;
    const MaterialMaps* mask = mask_of(object);
    const auto cutoff = static_cast<float>(mask != nullptr ? *mask->alpha_cutoff : 0);
    for (const TriangleBatch& batch : triangles.batches(object)) {
      if (is_out_of_view(batch.bounds, to_clip)) continue;
      draws.push_back({{to_clip, static_cast<int>(draws.size()), cutoff},
                       index,
                       &batch,
                       mask != nullptr ? &masks.descriptors_for(*mask) : nullptr,
                       cull_mode_of(object)});
    }
    ++index;
  }
  return draws;
}

// A device in trouble may leave anything in its target.
std::uint32_t index_below(std::size_t count, float index) {
  if (index >= 0 && index < static_cast<float>(count)) return static_cast<std::uint32_t>(index);
  throw DeviceLost("the device returned a triangle that was never drawn; it was probably lost");
}

void read_hits(const Target& target, std::size_t row_length, std::span<const PlannedDraw> draws, HitTile& tile) {
  const auto width = static_cast<std::size_t>(tile.width);
  tile.hits.clear();
  tile.hits.reserve(width * static_cast<std::size_t>(tile.height));
  for (int y = 0; y < tile.height; ++y) {
    for (const glm::vec4& pixel : target.pixels(0).subspan(static_cast<std::size_t>(y) * row_length, width)) {
      Hit& hit = tile.hits.emplace_back();
      if (pixel.x == no_draw) continue;
      const PlannedDraw& draw = draws[index_below(draws.size(), pixel.x)];
      hit = {draw.object, draw.batch->first_triangle + index_below(draw.batch->triangles, pixel.y), {pixel.z, pixel.w}};
    }
  }
}

}  // namespace

GeometryPass::GeometryPass(const Device& device)
    : device_(device),
      pass_(create_render_pass(device, 1, /*has_depth=*/true)),
      layout_(create_layout(device, {{LUX_MASK_BINDING, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER}})) {}

void GeometryPass::rasterise(const Scene& scene, const std::function<void(const HitTile&)>& visit) {
  const Camera& camera = scene.camera;
  const VkExtent2D size{static_cast<std::uint32_t>(std::min(camera.width, tile_side)),
                        static_cast<std::uint32_t>(std::min(camera.height, tile_side))};
  const Target target(device_, pass_, size);
  const TriangleBuffer triangles(device_, scene.objects);
  Masks masks(device_, layout_);

  HitTile tile;
  for (tile.top = 0; tile.top < camera.height; tile.top += tile_side) {
    for (tile.left = 0; tile.left < camera.width; tile.left += tile_side) {
      tile.width = std::min(camera.width - tile.left, tile_side);
      tile.height = std::min(camera.height - tile.top, tile_side);
      const std::vector<PlannedDraw> draws = plan_draws(scene, world_to_tile(camera, tile, size), triangles, masks);
      target.draw(static_cast<std::uint32_t>(tile.height), no_draw, [&](VkCommandBuffer commands) {
        VkBuffer vertices = triangles.handle();
        VkPipeline bound = VK_NULL_HANDLE;
        for (const PlannedDraw& draw : draws) {
          VkPipeline wanted = pipeline(draw.mask != nullptr, draw.cull_mode);
          if (wanted != bound) vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, bound = wanted);
          if (draw.mask != nullptr) draw.mask->bind(commands, VK_PIPELINE_BIND_POINT_GRAPHICS);
          vkCmdBindVertexBuffers(commands, 0, 1, &vertices, &draw.batch->offset);
          push_constants(commands, layout_, draw.constants);
          vkCmdDraw(commands, 3 * draw.batch->triangles, 1, 0, 0);
        }
      });
      read_hits(target, size.width, draws, tile);
      visit(tile);
    }
  }
}

VkPipeline GeometryPass::pipeline(bool masked, VkCullModeFlags cull_mode) {
  Owned<VkPipeline>& pipeline = pipelines_[{masked, cull_mode}];
  if (pipeline) return pipeline.get();
  const VkVertexInputAttributeDescription attributes[] = {
      {0, 0, VK_FORMAT_R32G32B32_SFLOAT, offsetof(MaskedVertex, position)},
      {1, 0, VK_FORMAT_R32G32B32_SFLOAT, offsetof(MaskedVertex, uv_and_alpha)}};
  const auto vertex = create_shader(device_, masked ? embedded::geometry_masked_vert : embedded::geometry_vert);
  const auto fragment = create_shader(device_, masked ? embedded::geometry_masked_frag : embedded::geometry_frag);
  const std::uint32_t stride = masked ? sizeof(MaskedVertex) : sizeof(glm::vec3);
  pipeline = create_graphics_pipeline(device_, layout_, pass_,
                                      {.vertex = vertex.get(),
                                       .fragment = fragment.get(),
                                       .vertex_stride = stride,
                                       .attributes = std::span(attributes).first(masked ? 2 : 1),
                                       .cull_mode = cull_mode});
  return pipeline.get();
}

}  // namespace lux::vk
