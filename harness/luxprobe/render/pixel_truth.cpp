#include "luxprobe/render/pixel_truth.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "luxprobe/base/terminal.h"
#include "luxprobe/judge/scales.h"
#include "luxprobe/lights/names.h"
#include "luxprobe/reference/material.h"

namespace lux {
namespace {

bool has_a_size(const Light& light) {
  return is_emitter(light.type) || light.type == LightType::environment || light.angle_degrees > 0;
}

void add_light(const ShownSurface& surface, const reference::Estimate& lit, bool is_wide, std::size_t set,
               PixelTruth& truth) {
  const Lighting shown{surface.share * lit.value.diffuse, surface.share * lit.value.specular};
  truth.of_sets[set].diffuse += shown.diffuse;
  truth.of_sets[set].specular += shown.specular;
  truth.value += shown.diffuse + shown.specular;
  truth.error += surface.share * (lit.error.diffuse + lit.error.specular);

  const Material& material = surface.seen.material;
  if (material.sheen_color != Rgb(0)) truth.wide_diffuse += 2.0 * (shown.diffuse + shown.specular);
  if (!is_wide) return;
  const Rgb facing = surface.share * lit.facing;
  truth.wide_diffuse += max(shown.diffuse, (1 - material.metallic) * material.base_color * facing);
  truth.wide_highlight += shown.specular;
  const Rgb f0 = mix(Rgb(0.04), material.base_color, material.metallic);
  truth.highlight_tail += scale_of_fitted_case(Rgb(0), f0 * facing);
}

}  // namespace

std::vector<LightSet> light_sets_of(const StagedScene& staged) {
  constexpr std::size_t most_single_lights = 24;
  const std::vector<Light>& lights = staged.scene.lights;
  std::vector<LightSet> sets;
  std::map<LightType, std::size_t> set_of_type;
  for (std::size_t i = 0; i < lights.size(); ++i) {
    if (lights.size() <= most_single_lights) {
      sets.push_back({fmt::format("'{}'", printable(staged.light_names[i])), {lights[i]}});
      continue;
    }
    const auto [place, is_new] = set_of_type.try_emplace(lights[i].type, sets.size());
    if (is_new) sets.push_back({fmt::format("the {} lights", name_of(lights[i].type))});
    sets[place->second].lights.push_back(lights[i]);
  }
  return sets;
}

std::vector<PixelTruth> truths_of(std::span<const ShownSurface> shown, std::size_t count, const Camera& camera,
                                  std::span<const LightSet> sets, const Laws& laws) {
  std::vector truths(count, PixelTruth{.of_sets = std::vector<Lighting>(sets.size())});
  std::vector<Surface> surfaces;
  std::vector<Material> materials;
  for (const ShownSurface& each : shown) {
    surfaces.push_back(surface_at(camera, each.seen.point, each.seen.material));
    materials.push_back(each.seen.material);
    const Rgb glow = each.share * reference::emitted(surfaces.back(), materials.back());
    truths[each.index].emitted += glow;
    truths[each.index].value += glow;
  }
  for (std::size_t set = 0; set < sets.size(); ++set) {
    const auto lit = reference::evaluate(sets[set].lights, surfaces, materials, {.relative_error = 1e-4, .laws = laws});
    const bool is_wide = std::ranges::any_of(sets[set].lights, has_a_size);
    for (std::size_t i = 0; i < shown.size(); ++i) add_light(shown[i], lit[i], is_wide, set, truths[shown[i].index]);
  }
  return truths;
}

}  // namespace lux
