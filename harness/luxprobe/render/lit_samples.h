// A seeded sample of the places that each light falls on, for lights that slip between the cells of a SampleGrid.
#pragma once

#include <map>
#include <span>

#include "luxprobe/render/block.h"
#include "luxprobe/render/reach.h"
#include "luxprobe/render/sample_grid.h"

namespace lux {

class LitSamples {
 public:
  static constexpr std::size_t most = 32;

  explicit LitSamples(const Light& light) : light_(light), reach_(light) {}

  // `ranks` is the seed's for each of the block's lit samples, or 0 for one that does not show. The scene's camera has
  // `supersampling` samples across each pixel.
  void offer(const Scene& scene, const HitTile& tile, const Block& block, std::span<const std::uint64_t> ranks,
             int supersampling);

  std::size_t size() const { return by_rank_.size(); }
  // Of each sample, only the pixel and the surface are known.
  SampleGrid grid() const;

 private:
  bool falls_on(const gpu::LuxSurface& surface) const;

  Light light_;
  ReachTest reach_;
  std::multimap<std::uint64_t, PixelSample> by_rank_;
};

}  // namespace lux
