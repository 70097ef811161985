#include "luxprobe/scene/casters.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <memory>
#include <vector>

#include "luxprobe/base/parallel.h"

namespace lux {
namespace {

constexpr std::size_t most_cut_triangles = 1'000'000;
constexpr double most_cells = 1 << 23;  // Each takes a few readings of a texture.

Triangle corners_of(const Object& object, std::size_t first_index) {
  Triangle corners{};
  for (std::size_t i = 0; i < 3; ++i) {
    corners[i] =
        object.transform * glm::dvec4(object.mesh->vertices[object.mesh->indices[first_index + i]].position, 1);
  }
  return corners;
}

bool may_have_holes(const Object& object) {
  return is_see_through(object) || (object.maps && object.maps->alpha_cutoff);
}

// The opaque part of one triangle. Places on it are the weights of its three corners.
class Stencil {
 public:
  Stencil(const Object& object, std::size_t first_index)
      : object_(object),
        maps_(*object.maps),
        indices_(&object.mesh->indices[first_index]),
        corners_(corners_of(object, first_index)) {}

  std::vector<Triangle> cut(int most_halvings) const {
    std::vector<Triangle> kept;
    const Cell whole{corner_at({1, 0, 0}), corner_at({0, 1, 0}), corner_at({0, 0, 1})};
    if (is_solid(whole, std::min(halvings_wanted(), most_halvings), kept)) kept.push_back(corners_);
    return kept;
  }

 private:
  struct Corner {
    Vec3 weights;
    bool opaque;
  };
  using Cell = std::array<Corner, 3>;

  // A hole's outline curves even within one texel, or between two vertices' alphas.
  int halvings_wanted() const {
    double across = object_.mesh->colors.empty() ? 1 : 8;
    for (const MapRole role : {MapRole::base_color, MapRole::transmission}) {
      const TextureMap* map = maps_.find(role);
      for (std::size_t i = 0; map != nullptr && i < 3; ++i) {
        const Vec2 texels =
            (place_in(*map, i) - place_in(*map, (i + 1) % 3)) * Vec2(map->texture->width(), map->texture->height());
        across = std::max(across, std::min(std::max(length(texels), std::min(16 * length(texels), 32.0)), 1024.0));
      }
    }
    return static_cast<int>(std::ceil(std::log2(across)));
  }

  Vec2 place_in(const TextureMap& map, std::size_t corner) const {
    return texture_place(*object_.mesh, map, indices_[corner]);
  }

  Rgba texel(MapRole role, const Vec3& weights) const {
    const TextureMap* map = maps_.find(role);
    if (map == nullptr) return Rgba(1);
    const Vec2 place = weights.x * place_in(*map, 0) + weights.y * place_in(*map, 1) + weights.z * place_in(*map, 2);
    return map->texture->sample(map->sampler, {place});
  }

  Corner corner_at(const Vec3& weights) const {
    double alpha = maps_.alpha * texel(MapRole::base_color, weights).a;
    if (const auto& colors = object_.mesh->colors; !colors.empty()) {
      alpha *= dot(weights, Vec3(colors[indices_[0]].a, colors[indices_[1]].a, colors[indices_[2]].a));
    }
    double opacity = maps_.blended ? alpha : 1;
    if (maps_.transmission > 0) {  // A metal lets nothing through.
      opacity *= 1 - maps_.transmission * texel(MapRole::transmission, weights).r *
                         (1 - object_.material.metallic * texel(MapRole::metallic_roughness, weights).b);
    }
    return {weights, alpha >= maps_.alpha_cutoff.value_or(0) && opacity >= least_casting_opacity};
  }

  Vec3 point_at(const Vec3& weights) const {
    return weights.x * corners_[0] + weights.y * corners_[1] + weights.z * corners_[2];
  }

  // Where the opaque part ends, between two corners of which it holds one.
  Vec3 rim_between(Corner inside, Corner outside) const {
    if (!inside.opaque) std::swap(inside, outside);
    for (int step = 0; step < 6; ++step) {
      const Corner middle = corner_at((inside.weights + outside.weights) / 2.0);
      (middle.opaque ? inside : outside) = middle;
    }
    return point_at((inside.weights + outside.weights) / 2.0);
  }

  void keep_opaque_part(const Cell& cell, std::vector<Triangle>& kept) const {
    std::vector<Vec3> polygon;
    for (std::size_t i = 0; i < 3; ++i) {
      if (cell[i].opaque) polygon.push_back(point_at(cell[i].weights));
      if (cell[i].opaque != cell[(i + 1) % 3].opaque) polygon.push_back(rim_between(cell[i], cell[(i + 1) % 3]));
    }
    for (std::size_t i = 2; i < polygon.size(); ++i) kept.push_back({polygon[0], polygon[i - 1], polygon[i]});
  }

  // A cell that is opaque all over is left to the caller, who may join it to its neighbours. Of any other, this keeps
  // the opaque part.
  bool is_solid(const Cell& cell, int halvings, std::vector<Triangle>& kept) const {
    if (halvings == 0) {
      if (std::ranges::all_of(cell, &Corner::opaque)) return true;
      keep_opaque_part(cell, kept);
      return false;
    }
    const auto between = [&](std::size_t i, std::size_t j) {
      return corner_at((cell[i].weights + cell[j].weights) / 2.0);
    };
    const Cell middle{between(0, 1), between(1, 2), between(2, 0)};
    const std::array<Cell, 4> quarters{
        {{cell[0], middle[0], middle[2]}, {middle[0], cell[1], middle[1]}, {middle[2], middle[1], cell[2]}, middle}};
    std::array<bool, 4> solid{};
    for (std::size_t i = 0; i < 4; ++i) solid[i] = is_solid(quarters[i], halvings - 1, kept);
    if (std::ranges::count(solid, true) == 4) return true;
    for (std::size_t i = 0; i < 4; ++i) {
      if (solid[i]) keep_opaque_part(quarters[i], kept);
    }
    return false;
  }

  const Object& object_;
  const MaterialMaps& maps_;
  const std::uint32_t* indices_;
  Triangle corners_;
};

void add_cut_triangles(std::span<const Stencil> stencils, std::vector<Triangle>& triangles) {
  std::vector<std::vector<Triangle>> parts(stencils.size());
  for (int halvings = static_cast<int>(std::log2(most_cells / static_cast<double>(stencils.size())) / 2);; --halvings) {
    parallel_for(stencils.size(), [&](std::size_t i) { parts[i] = stencils[i].cut(std::max(halvings, 0)); });
    std::size_t count = 0;
    for (const std::vector<Triangle>& part : parts) count += part.size();
    if (count <= most_cut_triangles || halvings <= 0) break;
  }
  for (const std::vector<Triangle>& part : parts) triangles.insert(triangles.end(), part.begin(), part.end());
}

}  // namespace

Occluders occluders_of(std::span<const Object> objects) {
  Occluders occluders;
  std::vector<Stencil> stencils;
  for (const Object& object : objects) {
    for (std::size_t first = 0; first + 2 < object.mesh->indices.size(); first += 3) {
      if (may_have_holes(object)) {
        stencils.emplace_back(object, first);
      } else {
        occluders.triangles.push_back(corners_of(object, first));
      }
    }
  }
  if (!stencils.empty()) add_cut_triangles(stencils, occluders.triangles);
  return occluders;
}

void cast_shadows(std::span<const Object> objects, std::span<Light> lights) {
  const auto occluders = std::make_shared<const Occluders>(occluders_of(objects));
  for (Light& light : lights) {
    if (can_be_shadowed(light)) light.occluders = occluders;
  }
}

}  // namespace lux
