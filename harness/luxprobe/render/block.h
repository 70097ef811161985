// A square of a tile, made ready to shade.
#pragma once

#include <span>
#include <vector>

#include "luxprobe/model/box.h"
#include "luxprobe/model/gpu_types.h"
#include "luxprobe/scene/hit.h"
#include "luxprobe/vulkan/shading.h"

namespace lux {

// Each material is split into plain surfaces here, on the host. Every lobe then runs in a lean pipeline of its own, and
// a user's shader, which knows nothing of materials, serves them all.
class Block {
 public:
  // Small enough that most lights with a range or a cone miss it, and large enough to keep a GPU busy.
  static constexpr int side = tile_side / 8;

  // `corner` is its top left place in the tile, whose edges may cut it short.
  Block(const Scene& scene, const HitTile& tile, const glm::ivec2& corner);

  const glm::ivec2& size() const { return size_; }

  // The samples that show something, as places in the tile. The first lit() of them take light.
  const std::vector<glm::ivec2>& places() const { return places_; }
  std::size_t lit() const { return lit_; }
  // The nits that each shows in the dark.
  const std::vector<glm::vec3>& glow() const { return glow_; }
  // The share of its pixel that each covers, and the share of the light from behind it that gets past it.
  const std::vector<float>& coverage() const { return coverage_; }
  const std::vector<glm::vec3>& passed() const { return passed_; }

  // The base layer of each lit sample, in order, and then all further layers.
  const std::vector<gpu::LuxSurface>& surfaces() const { return surfaces_; }
  const Box& bounds() const { return bounds_; }  // Of the surfaces.
  const std::vector<Dielectric>& dielectrics() const { return dielectrics_; }

  // From the light on each surface to that of each lit sample, with its material's colours applied.
  std::vector<gpu::LuxLighting> combine(std::span<const gpu::LuxLighting> on_surfaces) const;

 private:
  struct Weight {
    glm::vec3 diffuse;
    float specular;
    std::size_t sample;
  };

  void find_places(const Scene& scene, const HitTile& tile, const glm::ivec2& corner);

  glm::ivec2 size_;
  std::vector<glm::ivec2> places_;
  std::size_t lit_ = 0;
  std::vector<glm::vec3> glow_;
  std::vector<float> coverage_;
  std::vector<glm::vec3> passed_;
  std::vector<gpu::LuxSurface> surfaces_;
  std::vector<Weight> weights_;  // One for each surface.
  std::vector<Dielectric> dielectrics_;
  Box bounds_;
};

}  // namespace lux
