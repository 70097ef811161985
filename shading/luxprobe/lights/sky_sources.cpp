#include "luxprobe/lights/sky_sources.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <functional>
#include <utility>

#include "luxprobe/lights/sphere_map.h"

namespace lux {
namespace {

// A source is what stands above a floor, around a peak. The floor leaves a sun's glow for a wider source.
constexpr double source_radius = 0.06;  // Radians.
constexpr float floor_over_mean = 4;    // At least.
constexpr float peak_over_floor = 10;   // At most.
constexpr double least_share = 2e-3;    // Of the sky's light. Taps are then wrong by a tenth of that.
constexpr int most_peaks = 256;         // Bounds the work under a sky full of stars.

float channel_sum(const glm::vec4& texel) { return texel.r + texel.g + texel.b; }

struct Candidate {
  gpu::LuxSkySource source{};
  std::vector<std::pair<std::size_t, float>> excess;  // Over the floor, by texel.
};

// Lowers `levels`, the channel sums that earlier candidates have left, to the floor.
Candidate candidate_at(std::size_t peak, float floor, const SkyTexture& map, std::vector<float>& levels) {
  const glm::ivec2 centre(static_cast<int>(peak) % map.width, static_cast<int>(peak) / map.width);
  const Vec3 axis = texel_direction(map, centre.x, centre.y);
  const double step = pi / map.height;
  const int rows = static_cast<int>(source_radius / step);
  const double sine = std::hypot(axis.x, axis.y);
  const double half_turn = sine > std::sin(source_radius) ? std::asin(std::sin(source_radius) / sine) : pi;
  const int columns = std::min(static_cast<int>(half_turn / step), map.width / 2);

  Candidate candidate;
  Rgb lux(0);
  Vec3 flow(0);
  double own_variance = 0;  // Each texel is a tent.
  for (int y = std::max(centre.y - rows, 0); y <= std::min(centre.y + rows, map.height - 1); ++y) {
    const double solid_angle = texel_solid_angle(map, y);
    for (int apart = -columns; apart <= std::min(columns, map.width / 2 - 1); ++apart) {
      const int x = (centre.x + apart + map.width) % map.width;
      const auto texel =
          static_cast<std::size_t>(y) * static_cast<std::size_t>(map.width) + static_cast<std::size_t>(x);
      if (levels[texel] <= floor) continue;
      const Vec3 direction = texel_direction(map, x, y);
      if (dot(direction, axis) < std::cos(source_radius)) continue;
      const float excess = std::exchange(levels[texel], floor) - floor;
      candidate.excess.emplace_back(texel, excess);
      const double light = excess * solid_angle;
      lux += light / channel_sum(map.values[texel]) * Rgb(map.values[texel]);
      flow += light * direction;
      own_variance += light * step * step / 12 * (2 - direction.z * direction.z);
    }
  }
  const double total = lux.r + lux.g + lux.b;
  candidate.source = {.direction = normalize(flow),
                      .variance = static_cast<float>(1 - (length(flow) - own_variance) / total),
                      .color = lux / total,
                      .lux = static_cast<float>(total)};
  return candidate;
}

}  // namespace

std::vector<gpu::LuxSkySource> take_out_sources(SkyTexture& map) {
  if (pi / map.height > source_radius) return {};  // Even one texel is not small.
  std::vector<float> levels(map.values.size());
  std::ranges::transform(map.values, levels.begin(), channel_sum);
  double total = 0;
  for (int y = 0; y < map.height; ++y) {
    double sum = 0;
    for (int x = 0; x < map.width; ++x) sum += channel_sum(map.row(y)[x]);
    total += sum * texel_solid_angle(map, y);
  }
  const float least_floor = floor_over_mean * static_cast<float>(total / (4 * pi));

  std::vector<std::pair<float, std::size_t>> peaks;  // A heap, whose entries may have been lowered since.
  for (std::size_t texel = 0; texel < levels.size(); ++texel) {
    if (levels[texel] > 2 * least_floor) peaks.emplace_back(levels[texel], texel);
  }
  std::ranges::make_heap(peaks);
  std::vector<Candidate> candidates;
  while (!peaks.empty() && candidates.size() < most_peaks) {
    std::ranges::pop_heap(peaks);
    const auto [level, texel] = peaks.back();
    peaks.pop_back();
    if (level == levels[texel]) {
      candidates.push_back(candidate_at(texel, std::max(least_floor, level / peak_over_floor), map, levels));
    }
    if (levels[texel] > 2 * least_floor) {
      peaks.emplace_back(levels[texel], texel);
      std::ranges::push_heap(peaks);
    }
  }

  std::ranges::sort(candidates, std::greater(), [](const Candidate& each) { return each.source.lux; });
  std::vector<gpu::LuxSkySource> sources;
  for (const auto& [source, excess] : candidates) {
    if (sources.size() == gpu::LUX_MAX_SKY_SOURCES || source.lux < least_share * total) break;
    for (const auto& [index, amount] : excess) {
      glm::vec4& texel = map.values[index];
      texel = {glm::vec3(texel) * std::max(1 - amount / channel_sum(texel), 0.0F), texel.a + amount};
    }
    sources.push_back(source);
  }
  return sources;
}

}  // namespace lux
