#include "luxprobe/fit/training.h"

#include <cmath>

#include "luxprobe/fit/cases.h"
#include "luxprobe/lights/packing.h"
#include "luxprobe/reference/reference.h"
#include "luxprobe/support/parallel.h"

namespace lux::fit {
namespace {

// Every group holds one emitter of each kind, a kind being a placement and a type, several times over.
struct Kind {
  Placement placement;
  LightType type;
  Vec2 importance;  // Higher where errors are smaller by nature, and for a metal, whose highlight is all that it shows.
};

std::vector<Kind> kinds() {
  std::vector<Kind> all;
  for (int repeat = 0; repeat < 3; ++repeat) {
    for (const LightType type : emitter_types) {
      const double share = type == LightType::tube ? 0.5 : 1;
      all.push_back({Placement::anywhere, type, share * Vec2(1, 0.25)});
      all.push_back({Placement::in_lobe, type, share * Vec2(3, 0.6)});
      all.push_back({Placement::small, type, share * Vec2(2, 0.4)});
      all.push_back({Placement::huge, type, share * Vec2(1.5, 1)});
      all.push_back({Placement::upright, type, share * Vec2(1, 0.3)});
    }
  }
  all.push_back({Placement::enclosing, LightType::sphere, Vec2(60, 40)});
  return all;
}

// Evenly spread by the R2 sequence (Roberts 2018), then drawn toward smooth surfaces and grazing views. The domain's
// edges get some groups of their own, since a polynomial strays most there.
Surface surface_of_group(std::size_t index) {
  const Vec2 even = fract(0.5 + static_cast<double>(index) * Vec2(0.7548776662, 0.5698402910));
  const Vec2 place = clamp(1.06 * even - 0.03, 0.0, 1.0);
  return surface_with(glm::mix(double{gpu::LUX_MIN_ROUGHNESS}, 1.0, std::pow(place.x, 1.25)),
                      degrees(std::acos(gpu::LUX_MIN_COS_VIEW)) * std::sin(radians(90 * place.y)) * 0.3 +
                          degrees(std::acos(gpu::LUX_MIN_COS_VIEW)) * place.y * 0.7);
}

}  // namespace

std::vector<Group> training_set(std::size_t group_count) {
  const std::vector<Kind> all_kinds = kinds();
  std::vector<Group> groups(group_count);
  parallel_for(group_count, [&](std::size_t index) {
    CaseMaker maker(index);
    const Surface surface = surface_of_group(index);
    groups[index].surface = pack(surface);
    for (const Kind& kind : all_kinds) {
      const Light light = maker.emitter(kind.type, kind.placement, surface);
      const Rgb truth = reference::evaluate(light, surface, {.diffuse = false, .relative_error = 1e-4}).value.specular;
      groups[index].examples.push_back({pack(light), Vec2(truth), {}, kind.placement == Placement::enclosing});
    }
  });

  // An error counts against the mean of its kind. It also counts a little against its own truth, or nothing would
  // hold the dim parts of a lobe.
  for (std::size_t i = 0; i < all_kinds.size(); ++i) {
    Vec2 mean{0, 0};
    for (const Group& group : groups) mean += group.examples[i].truth / static_cast<double>(group_count);
    for (Group& group : groups) {
      Example& example = group.examples[i];
      example.weight = example.squared
                           ? all_kinds[i].importance / example.truth
                           : all_kinds[i].importance / mean + Vec2(0.1, 0.025) / (example.truth + 0.01 * mean);
    }
  }
  return groups;
}

}  // namespace lux::fit
