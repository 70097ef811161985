// Kinds of case, to one of which a fault may be confined.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <iterator>

#include "luxprobe/diagnosis/patterns.h"
#include "luxprobe/judge/measures.h"
#include "luxprobe/lights/geometry.h"
#include "luxprobe/reference/reference.h"

namespace lux::diagnosis {
namespace {

const Light& light_of(const Reading& reading) { return reading.lights.front(); }

double apparent_size(const Reading& reading) {
  const Light& light = light_of(reading);
  return largest_extent(light) / std::max(glm::distance(light.position, reading.surface.position), 1e-30);
}

double apparent_thickness(const Reading& reading) {
  const Light& light = light_of(reading);
  const double extent = largest_extent(light);
  return extent > 0 ? apparent_size(reading) * shown_area(light) / (extent * extent) : 0;
}

double is_centred_below_horizon(const Reading& reading) {
  return is_emitter(light_of(reading).type) && light_cosine(light_of(reading), reading.surface) <= 0;
}

double metres_to_light(const Reading& reading) {
  const Vec3& point = reading.surface.position;
  return is_placed(light_of(reading).type) ? glm::distance(nearest_point(light_of(reading), point), point) : NAN;
}

double metres_to_origin(const Reading& reading) {
  const double of_light = is_placed(light_of(reading).type) ? glm::length(light_of(reading).position) : 0;
  return std::max(glm::length(reading.surface.position), of_light);
}

double roughness(const Reading& reading) { return reading.surface.roughness; }

double nits(const Reading& reading) { return reading.lit() ? peak({reading.expected}) : NAN; }

double is_viewed_head_on(const Reading& reading) { return view_cosine(reading) > 1 - 1e-12; }

double is_partly_below_horizon(const Reading& reading) {
  if (light_of(reading).type == LightType::environment) return NAN;  // It always is.
  const Surface underside{reading.surface.position, -reading.surface.normal};
  return reference::evaluate(light_of(reading), underside, {.specular = false}).value.diffuse != Rgb(0);
}

double is_behind(const Reading& reading) {
  const Light& light = light_of(reading);
  return is_flat(light.type) && glm::dot(reading.surface.position - light.position, light.direction) <= 0;
}

double has_axis_for_normal(const Reading& reading) {
  return peak({glm::abs(glm::normalize(reading.surface.normal))}) == 1;
}

double is_two_sided(const Reading& reading) { return is_flat(light_of(reading).type) && light_of(reading).two_sided; }

double area(const Reading& reading) { return emitting_area(light_of(reading)); }

// The cases in which `feature` is at or past an edge, which the wrong readings set, and which is itself past `limit`.
struct Region {
  std::string_view text;  // With a place for the edge, unless the feature is a yes or a no.
  double (*feature)(const Reading&);
  enum Side { below = -1, above = 1 } side = above;
  double limit = 1;
};

constexpr Region regions[] = {
    {"behind the light", is_behind},
    {"where the light is partly below the horizon: is it clipped wrongly there?", is_partly_below_horizon},
    {"where the light's centre is below the horizon: is it culled by its centre?", is_centred_below_horizon},
    {"where the view is exactly along the normal: is a tangent made from the two?", is_viewed_head_on},
    {"where the normal is exactly along an axis", has_axis_for_normal},
    {"for two-sided lights", is_two_sided},
    {"for emitters of no area", area, Region::below, 0},
    {"where the surface touches the light", metres_to_light, Region::below, 0},
    {"for small emitters (up to {:.2g} of their distance): does acos or a difference lose the digits?", apparent_size,
     Region::below, 0.25},
    {"for thin emitters (up to {:.2g} of their distance): does acos or a difference lose the digits?",
     apparent_thickness, Region::below, 0.1},
    {"for large emitters (from {:.2g} of their distance)", apparent_size, Region::above, 0.25},
    {"at grazing views (n.v up to {:.2g})", view_cosine, Region::below, 0.35},
    {"on smooth surfaces (roughness up to {:.2g})", roughness, Region::below, 0.3},
    {"on rough surfaces (roughness from {:.2g})", roughness, Region::above, 0.5},
    {"close to the light (within {:.2g} m)", metres_to_light, Region::below, 1},
    {"far from the light (from {:.3g} m)", metres_to_light, Region::above, 5},
    {"far from the origin (from {:.3g} m)", metres_to_origin, Region::above, 100},
    {"where it is bright (from {:.2g} nits): a clamp, or a half float?", nits, Region::above, 100},
    {"where it is dim (up to {:.2g} nits): a cut-off, or a half float?", nits, Region::below, 0.01}};

struct Fit {
  double edge;
  double inside;  // How many readings it holds.
};

std::optional<Fit> fit(const Region& region, const Readings& readings, double strays) {
  const double side = region.side;
  std::vector<double> all, wrong;
  for (const Reading& reading : readings) {
    const double feature = side * region.feature(reading);
    if (std::isnan(feature)) return std::nullopt;
    all.push_back(feature);
    if (reading.wrong()) wrong.push_back(feature);
  }
  std::ranges::sort(wrong);
  const auto wrong_count = static_cast<double>(wrong.size());
  const double edge = wrong[static_cast<std::size_t>(strays * wrong_count)];
  const auto inside = static_cast<double>(std::ranges::count_if(all, [&](double feature) { return feature >= edge; }));

  // The fault must be common there and rare elsewhere, and chance must not account for that.
  const auto total = static_cast<double>(all.size());
  const auto wrong_inside = static_cast<double>(wrong.end() - std::ranges::lower_bound(wrong, edge));
  const double rate = wrong_inside / inside;
  const bool is_narrow = inside <= 0.9 * total;
  const bool is_rare_outside = wrong_count - wrong_inside <= rate / 8 * (total - inside);
  if (rate < 0.3 || !is_narrow || !is_rare_outside) return std::nullopt;
  double chance = 1;  // That so many readings, drawn at random, would all lie inside.
  for (int i = 0; i < wrong_inside; ++i) chance *= (inside - i) / (total - i);
  if (chance > 1e-6) return std::nullopt;

  // Every feature varies a little across one picture. It says something only if it also goes far the other way.
  const double farthest = std::abs(std::ranges::min(all));
  const bool ranges_widely = side > 0 ? 3 * farthest <= edge : farthest >= -3 * edge;
  if (!ranges_widely || edge < side * region.limit) return std::nullopt;
  return Fit{side * edge, inside};
}

}  // namespace

double view_cosine(const Reading& reading) {
  return std::max(glm::dot(glm::normalize(reading.surface.normal), glm::normalize(reading.surface.view)), 0.0);
}

double light_cosine(const Light& light, const Surface& surface) {
  const Vec3 toward = is_placed(light.type) ? light.position - surface.position : -light.direction;
  return toward == Vec3(0) ? 1 : glm::dot(glm::normalize(surface.normal), unit_vector(toward));
}

std::optional<std::string> confined_to(const Readings& readings, double strays) {
  // Darkness that stayed dark speaks for no region.
  Readings telling;
  std::ranges::copy_if(readings, std::back_inserter(telling),
                       [](const Reading& each) { return each.lit() || each.wrong(); });
  if (std::ranges::none_of(telling, &Reading::wrong) || !telling.front().subject().type) return std::nullopt;

  std::optional<std::string> best;
  double fewest = INFINITY;
  for (const Region& region : regions) {
    const std::optional<Fit> found = fit(region, telling, strays);
    if (!found || found->inside >= fewest) continue;
    fewest = found->inside;
    best = fmt::format(fmt::runtime(region.text), found->edge);
  }
  return best;
}

}  // namespace lux::diagnosis
