#include "luxprobe/budget/support.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "luxprobe/lights/geometry.h"
#include "luxprobe/lights/names.h"
#include "luxprobe/model/occluders.h"

namespace lux {
namespace {

// An emitter that is thinner than this, or than this share of its distance, has no size to speak of: a difference of
// two floats keeps under three digits of it.
constexpr double negligible_metres = 1e-4;
constexpr double negligible_share = 1e-4;

// Within a factor of two of its least extent, for any convex shape.
double thinness_metres(const Light& emitter) {
  const double extent = largest_extent(emitter);
  return extent > 0 ? shown_area(emitter) / extent : 0;
}

bool excludes(const std::optional<Bounds>& bounds, double value) {
  return bounds && (value < bounds->low || value > bounds->high);
}

std::string left_out(std::string_view what) { return fmt::format("the budgets leave out {}", what); }

// Of some features, each with whether it is needed.
std::optional<std::string> first_left_out(std::span<const std::pair<const char*, bool>> needs, const Support& support) {
  for (const auto& [feature, needed] : needs) {
    if (needed && support.without.contains(feature)) return left_out(feature);
  }
  return std::nullopt;
}

std::optional<std::string> why_not_shadowed(const Light& light, const Support& support) {
  if (!support.shadows || (!light.occluders && !is_wide_sun(light))) return std::nullopt;
  if (!support.hands_in("frames")) return "shadows are judged from frames";
  const std::pair<const char*, bool> needs[] = {{"wide_sun", is_wide_sun(light)},
                                                {"emitter_shadows", is_emitter(light.type)}};
  if (support.shadows == Shadows::hard && (needs[0].second || needs[1].second))
    return "the budgets declare hard shadows";
  return first_left_out(needs, support);
}

}  // namespace

bool Support::has_light(LightType type) const { return !lights || lights->contains(std::string(name_of(type))); }

std::optional<std::string> why_unsupported(const Light& light, const Support& support) {
  if (!support.has_light(light.type)) return left_out(fmt::format("{} lights", name_of(light.type)));
  if (auto reason = why_not_shadowed(light, support)) return reason;
  if (!is_emitter(light.type)) return std::nullopt;
  const std::pair<const char*, bool> needs[] = {{"two_sided", is_flat(light.type) && light.two_sided},
                                                {"zero_size", thinness_metres(light) < negligible_metres},
                                                {"emitter_range", light.range.has_value()}};
  if (auto reason = first_left_out(needs, support)) return reason;
  if (excludes(support.emitter_size, largest_extent(light))) return left_out("this emitter_size");
  return std::nullopt;
}

std::optional<std::string> why_unsupported(const Light& light, const Surface& surface, const Support& support) {
  if (auto reason = why_unsupported(light, support)) return reason;
  if (excludes(support.roughness, surface.roughness)) return left_out("this roughness");
  const bool needs_size = is_emitter(light.type) && support.without.contains("zero_size");
  if (!is_placed(light.type) || !(support.distance || needs_size)) return std::nullopt;
  const double metres = glm::distance(nearest_point(light, surface.position), surface.position);
  if (needs_size && thinness_metres(light) < negligible_share * metres) return left_out("zero_size");
  if (excludes(support.distance, metres)) return left_out("this distance");
  return std::nullopt;
}

std::optional<std::string> why_unsupported(const Material& material, const Support& support) {
  const std::pair<const char*, bool> needs[] = {{"clearcoat", material.clearcoat > 0},
                                                {"sheen", material.sheen_color != Rgb(0)},
                                                {"anisotropy", material.anisotropy > 0},
                                                {"diffuse_transmission", material.diffuse_transmission > 0}};
  return first_left_out(needs, support);
}

}  // namespace lux
