#include "luxprobe/render/block.h"

#include <algorithm>
#include <optional>

#include "luxprobe/base/parallel.h"
#include "luxprobe/lights/layers.h"
#include "luxprobe/lights/packing.h"

namespace lux {

Block::Block(const Scene& scene, const HitTile& tile, const glm::ivec2& corner)
    : size_(min(glm::ivec2(tile.width, tile.height) - corner, side)) {
  find_places(scene, tile, corner);
  glow_.resize(places_.size());
  coverage_.resize(places_.size());
  passed_.resize(places_.size());
  surfaces_.resize(lit_);
  weights_.resize(lit_);

  constexpr std::size_t run = 1024;
  std::vector<std::vector<std::pair<gpu::LuxLayer, std::size_t>>> further((places_.size() + run - 1) / run);
  parallel_for(further.size(), [&](std::size_t part) {
    Material last_material;  // Neighbours mostly share theirs, and packing one takes as long as lighting it.
    gpu::LuxMaterial material = pack(last_material);
    for (std::size_t i = part * run; i < std::min((part + 1) * run, places_.size()); ++i) {
      const glm::ivec2 place = places_[i];
      const TexturedPoint seen = resolve(scene, tile.at(place.x, place.y), tile.pixel(place.x, place.y));
      coverage_[i] = static_cast<float>(seen.coverage);
      passed_[i] = glm::vec3(1 - coverage_[i]);
      if (i >= lit_) {
        glow_[i] = seen.material.base_color;
        continue;
      }
      const gpu::LuxSurface surface = pack(surface_at(scene.camera, seen.point, seen.material));
      if (seen.material != last_material) material = pack(last_material = seen.material);
      const std::optional<Vec3>& coat_normal = seen.material.clearcoat_normal;
      const gpu::LuxLayer base = layer_of(0, surface, material, coat_normal);
      glow_[i] = emitted(surface, material, coat_normal);
      if (seen.transmission > 0) {
        passed_[i] +=
            static_cast<float>(seen.coverage * seen.transmission) * transmitted(surface, material, coat_normal);
      }
      surfaces_[i] = base.surface;
      weights_[i] = {base.diffuse, base.specular, i};
      for (int layer = 1; layer < layer_count(material); ++layer) {
        further[part].emplace_back(layer_of(layer, surface, material, coat_normal), i);
      }
    }
  });

  for (const gpu::LuxSurface& surface : surfaces_) bounds_.add(surface.position);
  for (const auto& layers : further) {
    for (const auto& [layer, sample] : layers) {
      const gpu::LuxSurface& base = surfaces_[sample];
      if (layer.surface.lobe == gpu::LUX_FRESNEL_DIFFUSE && layer.surface.normal == base.normal &&
          base.lobe == gpu::LUX_GGX && weights_[sample].diffuse == glm::vec3(0)) {
        dielectrics_.push_back({sample, surfaces_.size()});
      }
      surfaces_.push_back(layer.surface);
      weights_.push_back({layer.diffuse, layer.specular, sample});
    }
  }
}

std::vector<gpu::LuxLighting> Block::combine(std::span<const gpu::LuxLighting> on_surfaces) const {
  std::vector sums(lit_, gpu::LuxLighting{glm::vec3(0), glm::vec3(0)});
  for (std::size_t i = 0; i < weights_.size(); ++i) {
    const Weight& weight = weights_[i];
    sums[weight.sample].diffuse += weight.diffuse * on_surfaces[i].diffuse;
    sums[weight.sample].specular += weight.specular * on_surfaces[i].specular;
  }
  return sums;
}

void Block::find_places(const Scene& scene, const HitTile& tile, const glm::ivec2& corner) {
  std::vector<glm::ivec2> unlit;
  for (int y = corner.y; y < corner.y + size_.y; ++y) {
    for (int x = corner.x; x < corner.x + size_.x; ++x) {
      const int object = tile.at(x, y).object;
      if (object == no_object) continue;
      const bool is_lit = scene.objects[static_cast<std::size_t>(object)].material.shading != Shading::unlit;
      (is_lit ? places_ : unlit).emplace_back(x, y);
    }
  }
  lit_ = places_.size();
  places_.insert(places_.end(), unlit.begin(), unlit.end());
}

}  // namespace lux
