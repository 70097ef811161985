#include "luxprobe/vulkan/geometry_draws.h"

#include <cstdint>
#include <glm/matrix.hpp>

namespace lux::vk {
namespace {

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

}  // namespace

const DescriptorSet* Masks::descriptors_for(const MaterialMaps* maps) {
  if (maps == nullptr && slabs_ == nullptr) return nullptr;
  const TextureMap* map = maps != nullptr ? maps->find(MapRole::base_color) : nullptr;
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
    if (slabs_ != nullptr) mask.descriptors.write(LUX_SLABS_BINDING, *slabs_);
  }
  return &mask.descriptors;
}

std::vector<PlannedDraw> plan_draws(const Scene& scene, std::span<const int> objects, const HitTile& tile,
                                    VkExtent2D size, const TriangleBuffer& triangles, Masks& masks) {
  const Mat4 world_to_clip = world_to_tile(scene.camera, tile, size);
  std::vector<PlannedDraw> draws;
  for (const int index : objects) {
    const Object& object = scene.objects[static_cast<std::size_t>(index)];
    const Mat4 to_clip = world_to_clip * object.transform;
    const MaterialMaps* mask = mask_of(object);
    const auto cutoff = static_cast<float>(mask != nullptr ? *mask->alpha_cutoff : 0);
    for (const TriangleBatch& batch : triangles.batches(object)) {
      if (is_out_of_view(batch.bounds, to_clip)) continue;
      draws.push_back({{to_clip, static_cast<int>(draws.size()), cutoff, static_cast<int>(size.width)},
                       index,
                       &batch,
                       masks.descriptors_for(mask),
                       mask != nullptr,
                       cull_mode_of(object)});
    }
  }
  return draws;
}

}  // namespace lux::vk
