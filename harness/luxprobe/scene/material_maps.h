// How a material varies over a surface. Channels mean what they do in glTF and its KHR_materials extensions.
#pragma once

#include <glm/mat3x2.hpp>
#include <memory>
#include <optional>
#include <vector>

#include "luxprobe/scene/texture.h"

namespace lux {

enum class MapRole {
  base_color,
  metallic_roughness,
  normal,
  emissive,
  specular,
  specular_color,
  clearcoat,
  clearcoat_roughness,
  clearcoat_normal,
  anisotropy,
  sheen_color,
  sheen_roughness,
  diffuse_transmission,
  diffuse_transmission_color,
  transmission,
  specular_glossiness,
};

struct TextureMap {
  MapRole role = MapRole::base_color;
  std::shared_ptr<const MaterialTexture> texture;
  Sampler sampler;
  std::size_t uv_set = 0;
  glm::dmat3x2 uv_transform{1};  // Takes (u, v, 1).
};

struct MaterialMaps {
  std::vector<TextureMap> maps;
  double normal_scale = 1;
  double clearcoat_normal_scale = 1;
  double anisotropy_radians = 0;  // From the tangent toward the bitangent.

  // With a cutoff, there are holes where `alpha`, times that of the base colour's map and of the vertices, is below it.
  double alpha = 1;
  std::optional<double> alpha_cutoff;
  bool blended = false;  // That product is then the share of a pixel that the surface covers.

  double transmission = 0;  // The share of a dielectric's diffuse light that goes straight through instead.

  const TextureMap* find(MapRole role) const {
    for (const TextureMap& map : maps) {
      if (map.role == role) return &map;
    }
    return nullptr;
  }

  // The map along whose right the tangents run, in a mesh that has none.
  const TextureMap* tangent_guide() const {
    for (const MapRole role : {MapRole::normal, MapRole::clearcoat_normal, MapRole::anisotropy}) {
      if (const TextureMap* map = find(role)) return map;
    }
    return nullptr;
  }
};

}  // namespace lux
