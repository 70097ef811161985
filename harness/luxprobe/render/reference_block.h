// A block as the reference sees it, for a picture that owes nothing to the core.
#pragma once

#include "luxprobe/model/laws.h"
#include "luxprobe/render/block.h"

namespace lux {

// The share of the light from behind a surface that gets past it.
Rgb passed_by(const Camera& camera, const TexturedPoint& seen);

// Its members mean what their namesakes in Block do.
class ReferenceBlock {
 public:
  ReferenceBlock(const Scene& scene, const HitTile& tile, const Block& block, const Laws& laws);

  const std::vector<glm::vec3>& glow() const { return glow_; }
  const std::vector<glm::vec3>& passed() const { return passed_; }

  // Of each lit sample, with its material's colours applied. Adds the integrator's estimate of its error to
  // `doubt_nits`.
  std::vector<gpu::LuxLighting> shade(std::span<const Light> lights, Rgb& doubt_nits) const;
  // The same in white, with no highlight.
  std::vector<gpu::LuxLighting> shade_white(std::span<const Light> lights) const;

 private:
  const Laws& laws_;
  std::vector<glm::vec3> glow_;
  std::vector<glm::vec3> passed_;
  std::vector<Surface> surfaces_;
  std::vector<Material> materials_;
};

}  // namespace lux
