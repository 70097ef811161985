#include "luxprobe/reference/shadow.h"

#include <algorithm>
#include <limits>

#include "luxprobe/model/derived.h"
#include "luxprobe/reference/estimates.h"
#include "luxprobe/reference/sampled_shadow.h"
#include "luxprobe/reference/visibility.h"

namespace lux::reference {
namespace {

CasterIndex index_of(const Occluders& occluders) { return CasterIndex(occluders); }

// A piece that gives less than this share of the emitter's light is left out: it is too thin to integrate.
constexpr double least_piece = 1e-10;

Estimate from_pieces(const Source& source, const Sight& sight, const Surface& surface,
                     std::span<const Triangle> triangles, const std::function<Estimate(const Sight&)>& light_of) {
  const auto what_shows = [&](const Outline& outline) {
    const double least = least_piece * length(vector_irradiance(outline).value);
    Sight part = sight;
    part.dark_part = {};
    Estimate sum;
    for (const Outline& piece : visible_pieces(outline, triangles, source, surface.position)) {
      const bool has_set = surface.lobe != Lobe::medium && highest_sine(piece, normalize(surface.normal)) <= 1e-12;
      if (has_set || length(vector_irradiance(piece).value) <= least) continue;
      part.outline = piece;
      add_light(sum, light_of(part));
    }
    return sum;
  };
  Estimate estimate = less_light(what_shows(sight.outline), what_shows(sight.dark_part));
  if (std::ranges::any_of(triangles, [&](const Triangle& triangle) { return may_pierce(triangle, source); })) {
    estimate.error.diffuse += 2 * piercing_error * estimate.value.diffuse;
    estimate.error.specular += 2 * piercing_error * estimate.value.specular;
  }
  return estimate;
}

}  // namespace

Estimate shadowed(const Source& source, const Sight& sight, const Surface& surface, const Request& request,
                  const std::function<Estimate(const Sight&)>& light_of) {
  // From inside an emitter, every ray meets it at once.
  if (sight.kind == Sight::Kind::nothing || sight.kind == Sight::Kind::all_around) return light_of(sight);
  if (!request.diffuse && !request.specular) return light_of(sight);
  const Vec3& point = surface.position;
  const bool is_beam = sight.kind == Sight::Kind::beam;
  if (is_beam && sight.beam.lux == 0) return light_of(sight);

  std::vector<HalfSpace> shaft = shaft_of(source, sight, point);
  if (surface.lobe != Lobe::medium) shaft.push_back({surface.normal});
  // Pictures ask for less, and there rays are the quicker far sooner.
  const std::size_t most_cut = request.relative_error < 1e-4 ? most_exact_triangles : most_exact_triangles / 8;
  const std::size_t most = is_beam ? std::numeric_limits<std::size_t>::max() : most_cut;
  auto triangles = derived<index_of>(source.light.occluders).within(point, shaft, most);
  if (triangles) std::erase_if(*triangles, [&](const Triangle& each) { return !can_hide(each, source, point); });

  Estimate open = light_of(sight);
  if (!triangles) return sampled_shadow(source, sight, surface, request, open);
  if (triangles->empty()) return open;
  if (is_beam) {
    const auto hides = [&](const Triangle& triangle) { return hides_beam(triangle, source, point, sight.beam); };
    return std::ranges::any_of(*triangles, hides) ? Estimate{.facing = open.facing} : open;
  }
  Estimate estimate = from_pieces(source, sight, surface, *triangles, light_of);
  estimate.facing = open.facing;
  return estimate;
}

}  // namespace lux::reference
