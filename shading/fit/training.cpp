#include "fit/training.h"

#include <cmath>

#include "fit/cases.h"
#include "luxprobe/base/parallel.h"
#include "luxprobe/lights/packing.h"
#include "luxprobe/reference/reference.h"

namespace lux::fit {
namespace {

// Every group holds one emitter of each kind, a kind being a placement and a type, several times over.
struct Kind {
  Placement placement;
  LightType type;
  Vec2 importance;  // Higher where errors are smaller by nature, and for a metal, whose highlight is all that it shows.
  Vec2 strictness{6, 2.4};  // One over the relative error that counts as bad in a single case.
};

// The weights are a matter of taste: they say which errors to trade for which.
std::vector<Kind> kinds() {
  std::vector<Kind> all;
  for (int repeat = 0; repeat < 3; ++repeat) {
    for (const LightType type : emitter_types) {
      const double share = type == LightType::tube ? 0.7 : 1;  // A tube has errors of its own, which no table mends.
      all.push_back({Placement::anywhere, type, share * Vec2(1, 0.25)});
      all.push_back({Placement::in_lobe, type, share * Vec2(4, 0.6)});
      all.push_back({Placement::small, type, share * Vec2(2, 0.4)});
      all.push_back({Placement::huge, type, share * Vec2(2.8, 3)});
      all.push_back({Placement::upright, type, share * Vec2(1, 0.3)});
      all.push_back({Placement::low, type, Vec2(1, 0.3)});
    }
  }
  all.push_back({Placement::enclosing, LightType::sphere, Vec2(0), Vec2(130, 130)});
  return all;
}

bool is_skimming(std::size_t group) { return group % 6 == 0; }

// Evenly spread by the R2 sequence (Roberts 2018), then drawn toward smooth surfaces. The domain's edges get some
// groups of their own, since a polynomial strays most there; so do the last degrees before the horizon, where a view
// from below ends up.
Surface surface_of_group(std::size_t index) {
  const Vec2 even = fract(0.5 + static_cast<double>(index) * Vec2(0.7548776662, 0.5698402910));
  const Vec2 place = clamp(1.06 * even - 0.03, 0.0, 1.0);
  const double roughness = std::lerp(double{gpu::LUX_MIN_ROUGHNESS}, 1.0, std::pow(place.x, 1.25));
  const double cosine = is_skimming(index) ? std::lerp(double{gpu::LUX_MIN_COS_VIEW}, 0.05, std::pow(place.y, 2.5))
                                           : std::cos(radians(88 * std::pow(place.y, 0.9)));
  return surface_with(roughness, degrees(std::acos(cosine)));
}

// An error counts against the mean of its kind. It also counts a little against its own truth, or nothing would hold
// the dim parts of a lobe; for a low emitter, whose light goes with the square of its height and may still be all that
// a scene has, it counts much more so. Skimming views are far brighter than the rest and far rarer, so they are judged
// apart.
void weigh(std::vector<Group>& groups, std::size_t example_index, const Kind& kind, bool skimming) {
  std::vector<Example*> examples;
  for (std::size_t i = 0; i < groups.size(); ++i) {
    if (is_skimming(i) == skimming) examples.push_back(&groups[i].examples[example_index]);
  }
  Vec2 mean{0, 0};
  for (const Example* example : examples) mean += example->truth / static_cast<double>(examples.size());
  for (Example* example : examples) {
    const Vec2 own = example->low ? Vec2(0.6, 0.15) / (example->truth + 1e-5 * mean)
                                  : Vec2(0.2, 0.05) / (example->truth + 0.003 * mean);
    example->weight = (kind.importance / mean + own) * (skimming ? 0.3 : 1);
    example->penalty = kind.strictness / max(example->truth, 0.25 * example->facing * Vec2(test_f0));
  }
}

}  // namespace

std::vector<Group> training_set(std::size_t group_count) {
  const std::vector<Kind> all_kinds = kinds();
  std::vector<Group> groups(group_count);
  parallel_for(group_count, [&](std::size_t index) {
    CaseMaker maker((index + 1) << 32);
    const Surface surface = surface_of_group(index);
    groups[index].surface = pack(surface);
    for (const Kind& kind : all_kinds) {
      const Light light = maker.emitter(kind.type, kind.placement, surface);
      const reference::Estimate truth = reference::evaluate(light, surface, {.relative_error = 1e-4});
      groups[index].examples.push_back(
          {pack(light), Vec2(truth.value.specular), truth.facing.x, kind.placement == Placement::low});
    }
  });

  for (std::size_t i = 0; i < all_kinds.size(); ++i) {
    for (const bool skimming : {false, true}) weigh(groups, i, all_kinds[i], skimming);
  }
  return groups;
}

}  // namespace lux::fit
