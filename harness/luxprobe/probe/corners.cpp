#include "luxprobe/probe/corners.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "luxprobe/lights/geometry.h"
#include "luxprobe/lights/units.h"

namespace lux {
namespace {

constexpr std::size_t band_count = 3;

struct CaseParameter {
  std::string_view name;
  double value;
  double low;   // Its low band ends here,
  double high;  // and its high band starts here.

  std::size_t band() const { return value < low ? 0 : value < high ? 1 : 2; }
  std::string bounds_of(std::size_t band) const {
    if (band == 1) return fmt::format("{} from {:g} to {:g}", name, low, high);
    return band == 0 ? fmt::format("{} < {:g}", name, low) : fmt::format("{} > {:g}", name, high);
  }
};

double brightest_of(const Rgb& color) { return std::max({color.r, color.g, color.b}); }

void add_emitter_parameters(const Light& light, const Vec3& offset, std::vector<CaseParameter>& parameters) {
  const LightTraits::Properties has = traits_of(light.type).has;
  const LightAxes axes = axes_of(light);
  const double metres = length(offset);
  const double extent = largest_extent(light);
  // A sphere is over 2 when it encloses the surface.
  parameters.push_back({"size over distance", extent / metres, 0.1, 2});
  if (has.direction) parameters.push_back({"its own cosine", std::abs(dot(axes.direction, offset)) / metres, 0.2, 0.8});
  if (has.height) parameters.push_back({"height over width", light.height / light.width, 0.2, 1.5});
  if (has.length) {
    parameters.push_back({"the sine to its axis", length(cross(axes.right, offset)) / metres, 0.2, 0.8});
    parameters.push_back({"thickness over length", 2 * light.radius / light.length, 0.1, 1});
  }
}

std::vector<CaseParameter> parameters_of(const Case& one) {
  const auto& [light, surface] = one;
  const bool placed = is_placed(light.type);
  const Vec3 offset = placed ? light.position - surface.position : -light.direction;
  const double metres = length(offset);
  const Rgb& color = light.color;
  const double lux = placed ? white_peak_candela(light) / (metres * metres) : light.intensity;
  std::vector<CaseParameter> parameters{{"roughness", surface.roughness, 0.15, 0.7},
                                        {"n.v", dot(surface.normal, surface.view), 0.1, 0.8},
                                        {"n.l", dot(surface.normal, offset) / metres, 0.1, 0.8},
                                        {"f0", brightest_of(surface.f0), 0.02, 0.3},
                                        {"the normal's z", surface.normal.z, -0.4, 0.4},
                                        {"lux", lux, 0.01, 1e4},
                                        {"the light's least channel over its most",
                                         std::min({color.r, color.g, color.b}) / brightest_of(color), 0.05, 0.4}};
  if (!placed) return parameters;

  const double gap = distance(nearest_point(light, surface.position), surface.position);
  parameters.push_back({"metres", metres, 0.3, 30});
  parameters.push_back(
      {"distance over range", light.range ? (gap > 1e-12 * metres ? gap : metres) / *light.range : 0, 0.01, 0.5});
  if (light.type == LightType::spot) {
    parameters.push_back({"outer_degrees", light.outer_degrees, 15, 70});
    parameters.push_back({"inner over outer", light.inner_degrees / light.outer_degrees, 0.5, 0.95});
  }
  if (is_emitter(light.type)) add_emitter_parameters(light, offset, parameters);
  return parameters;
}

void add_corners(const std::vector<std::vector<CaseParameter>>& cases, const std::array<std::size_t, 3>& chosen,
                 std::vector<Corner>& corners) {
  std::vector<Corner> added(1);
  for (const std::size_t parameter : chosen) {
    std::vector<Corner> finer;
    for (const Corner& corner : added) {
      for (std::size_t band = 0; band < band_count; ++band) {
        finer.push_back({corner.bounds + (corner.bounds.empty() ? "" : ", ") + cases[0][parameter].bounds_of(band)});
      }
    }
    added = std::move(finer);
  }
  for (std::size_t i = 0; i < cases.size(); ++i) {
    std::size_t corner = 0;
    for (const std::size_t parameter : chosen) corner = band_count * corner + cases[i][parameter].band();
    added[corner].cases.push_back(i);
  }
  std::ranges::move(added, std::back_inserter(corners));
}

}  // namespace

std::vector<Corner> corners_of(std::span<const Case> cases) {
  std::vector<std::vector<CaseParameter>> parameters(cases.size());
  std::ranges::transform(cases, parameters.begin(), parameters_of);
  const std::size_t count = cases.empty() ? 0 : parameters[0].size();
  std::vector<Corner> corners;
  for (std::size_t first = 0; first < count; ++first) {
    for (std::size_t second = first + 1; second < count; ++second) {
      for (std::size_t third = second + 1; third < count; ++third)
        add_corners(parameters, {first, second, third}, corners);
    }
  }
  return corners;
}

}  // namespace lux
