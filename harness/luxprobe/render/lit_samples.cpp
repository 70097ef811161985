#include "luxprobe/render/lit_samples.h"

#include "luxprobe/model/luminaire.h"
#include "luxprobe/reference/reference.h"

namespace lux {

void LitSamples::offer(const Scene& scene, const HitTile& tile, const Block& block,
                       std::span<const std::uint64_t> ranks, int supersampling) {
  if (reach_.at_best(block.bounds()) != Reach::reaches) return;
  for (std::size_t i = 0; i < ranks.size(); ++i) {
    const std::uint64_t to_beat = by_rank_.size() < most ? 0 : by_rank_.begin()->first;
    if (ranks[i] <= to_beat || !falls_on(block.surfaces()[i])) continue;
    const glm::ivec2 place = block.places()[i];
    const Vec2 pixel = tile.pixel(place.x, place.y);
    by_rank_.emplace(ranks[i],
                     PixelSample{glm::ivec2(pixel) / supersampling, resolve(scene, tile.at(place.x, place.y), pixel)});
    if (by_rank_.size() > most) by_rank_.erase(by_rank_.begin());
  }
}

SampleGrid LitSamples::grid() const {
  std::vector<std::optional<PixelSample>> cells;
  for (const auto& [rank, sample] : by_rank_) cells.emplace_back(sample);
  return SampleGrid(std::move(cells));
}

bool LitSamples::falls_on(const gpu::LuxSurface& surface) const {
  if (reach_(surface.position, surface.normal) != Reach::reaches) return false;
  if (!has_profile(light_)) return true;
  // A profile may be a narrow beam, of which the light's geometry says nothing.
  Light open = light_;
  open.occluders = nullptr;
  const Surface white{.position = surface.position, .normal = surface.normal, .view = surface.normal};
  return reference::evaluate(open, white, {.specular = false}).value.diffuse != Rgb(0);
}

}  // namespace lux
