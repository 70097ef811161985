#include "luxprobe/render/reference_block.h"

#include "luxprobe/base/parallel.h"
#include "luxprobe/reference/material.h"

namespace lux {
namespace {

constexpr double picture_error = 3e-4;  // Below a step of a half float, and of any display.

std::vector<gpu::LuxLighting> values_of(std::span<const reference::Estimate> estimates) {
  std::vector<gpu::LuxLighting> values;
  values.reserve(estimates.size());
  for (const reference::Estimate& each : estimates) values.push_back({each.value.diffuse, each.value.specular});
  return values;
}

}  // namespace

Rgb passed_by(const Camera& camera, const TexturedPoint& seen) {
  const Rgb passed(1 - seen.coverage);
  if (seen.transmission == 0) return passed;
  const Surface surface = surface_at(camera, seen.point, seen.material);
  return passed + seen.coverage * seen.transmission * reference::transmitted(surface, seen.material);
}

ReferenceBlock::ReferenceBlock(const Scene& scene, const HitTile& tile, const Block& block, const Laws& laws)
    : laws_(laws),
      glow_(block.places().size()),
      passed_(glow_.size()),
      surfaces_(block.lit()),
      materials_(block.lit()) {
  parallel_for(glow_.size(), [&](std::size_t i) {
    const glm::ivec2 place = block.places()[i];
    const TexturedPoint seen = resolve(scene, tile.at(place.x, place.y), tile.pixel(place.x, place.y));
    const Surface surface = surface_at(scene.camera, seen.point, seen.material);
    glow_[i] = reference::emitted(surface, seen.material);
    passed_[i] = passed_by(scene.camera, seen);
    if (i >= block.lit()) return;
    surfaces_[i] = surface;
    materials_[i] = seen.material;
  });
}

std::vector<gpu::LuxLighting> ReferenceBlock::shade(std::span<const Light> lights, Rgb& doubt_nits) const {
  const auto lit = reference::evaluate(lights, surfaces_, materials_, {.relative_error = picture_error, .laws = laws_});
  for (const reference::Estimate& each : lit) doubt_nits += each.error.diffuse + each.error.specular;
  return values_of(lit);
}

std::vector<gpu::LuxLighting> ReferenceBlock::shade_white(std::span<const Light> lights) const {
  Laws laws = laws_;
  laws.diffuse = DiffuseLaw::lambert;  // As a light meter is.
  return values_of(
      reference::evaluate(lights, surfaces_, {.specular = false, .relative_error = picture_error, .laws = laws}));
}

}  // namespace lux
