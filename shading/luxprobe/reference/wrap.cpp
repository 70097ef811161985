#include "luxprobe/reference/wrap.h"

#include <algorithm>

#include "luxprobe/reference/response.h"

namespace lux::reference {
namespace {

// Where the light seems to come from, and how much arrives.
struct WrapGlow {
  std::optional<Vec3> direction;  // None on an emitter's centre or axis.
  double size = 0;                // The apparent half-size.
  double strength = 0;            // Of the intensity.
};

std::optional<Vec3> direction_of(const Vec3& offset) {
  const double far = length(offset);
  return far < coincident_metres ? std::nullopt : std::optional(offset / far);
}

// extent / distance, but at most `most`; an extent of zero stays zero at any distance.
double apparent(double extent, double distance, double most) {
  return extent == 0 ? 0 : std::min(extent / distance, most);
}

double fade(const Light& light, double distance) {
  const double left = light.range ? std::max(1 - distance / *light.range, 0.0) : 1;
  return left * left;
}

WrapGlow glow_of_emitter(const Light& light, const Emitter& emitter, const Vec3& point) {
  const double gap = distance(point, emitter.nearest_point(point));
  if (!emitter.flat()) {
    const Vec3 offset = emitter.nearest_on_axis(point) - point;
    return {direction_of(offset), apparent(emitter.radius + emitter.half_width / 2, length(offset), 1),
            fade(light, gap)};
  }
  if (emitter.height_over(point) == 0) return {};
  const Vec3 offset = emitter.centre - point;
  const Vec3 flow =
      emitter.is_point_from(gap) ? offset : vector_irradiance(emitter.resolvable_from(gap).outline_from(point)).value;
  const double extent = std::max({emitter.half_width, emitter.half_height, emitter.radius});
  return {flow == Vec3(0) ? normalize(offset) : normalize(flow), apparent(extent, length(offset), 1), fade(light, gap)};
}

WrapGlow glow_of(const Source& source, const Vec3& point) {
  const Light& light = source.light;
  if (source.emitter) return glow_of_emitter(light, *source.emitter, point);
  if (light.type == LightType::directional) return {-normalize(light.direction), 0, 1};
  const std::optional<Vec3> direction = direction_of(light.position - point);
  if (!direction) return {};
  return {direction, 0, fade(light, distance(light.position, point)) * cone_factor(light, *direction)};
}

// The emitter's point nearest to the mirror ray. The ray is followed no farther than the emitter reaches, so that
// nothing jumps when it runs parallel.
Vec3 highlight_point(const Emitter& emitter, const Vec3& point, const Vec3& mirror) {
  const Vec3 offset = emitter.centre - point;
  const Vec3 across = emitter.flat() ? dot(offset, emitter.forward) * emitter.forward
                                     : offset - dot(offset, emitter.right) * emitter.right;
  const double gap = length(across);
  const double reach = length(offset) + emitter.reach() - (emitter.flat() ? 0 : emitter.radius);
  const double run = gap == 0 ? 0 : gap / std::max(dot(mirror, across) / gap, gap / reach);
  if (emitter.flat()) return emitter.nearest_point(point + run * mirror);

  const Vec3 hub = emitter.nearest_on_axis(point + run * mirror);
  const Vec3 spoke = point + std::max(dot(mirror, hub - point), 0.0) * mirror - hub;
  return hub + (length(spoke) > emitter.radius ? emitter.radius * normalize(spoke) : spoke);
}

// The lobe's own footprint, over that footprint swept around the emitter (Steiner's formula).
double highlight_share(const Emitter& emitter, const Vec3& point, const Vec3& normal, double alpha) {
  const double far = distance(emitter.centre, point);
  const double cosine = far == 0 ? 1 : dot(normal, emitter.centre - point) / far;
  if (cosine <= 0) return 0;
  const double x = apparent(emitter.half_width, far, pi / 2);
  const double y = apparent(emitter.half_height, far, pi / 2);
  const double round = apparent(emitter.radius, far, pi / 2);
  const double perimeter = 4 * (x + y) + 2 * pi * round;
  const double area = 4 * x * y + 4 * (x + y) * round + pi * round * round;
  return cosine / (cosine + perimeter / (8 * alpha) + area / (4 * pi * alpha * alpha));
}

Rgb highlight(const Source& source, const WrapGlow& glow, Surface surface) {
  surface.roughness = std::min(clamped_roughness(surface) + glow.size / 2, 1.0);
  const Response response(surface);
  const Basis& basis = response.basis();
  if (surface.lobe == Lobe::medium || !source.emitter) {
    return at_f0(response.at(glow.direction ? basis.to_local(*glow.direction) : -response.view()), surface.f0);
  }
  const Vec3 mirror = basis.to_world(response.mirror());
  const Vec3 spot = highlight_point(*source.emitter, surface.position, mirror);
  const Vec3 direction = direction_of(spot - surface.position).value_or(mirror);
  return at_f0(response.at(basis.to_local(direction)), surface.f0) *
         highlight_share(*source.emitter, surface.position, basis.z, surface.roughness * surface.roughness);
}

}  // namespace

Estimate evaluate_wrap(const Source& source, const Surface& surface, const Request& request) {
  const WrapGlow glow = glow_of(source, surface.position);
  Estimate estimate;
  if (glow.strength == 0 || (!glow.direction && glow.size == 0)) return estimate;

  estimate.facing = source.light.color * source.light.intensity * glow.strength;
  if (request.diffuse && surface.lobe != Lobe::medium) {
    const double cosine = glow.direction ? dot(normalize(surface.normal), *glow.direction) : 1;
    estimate.value.diffuse = estimate.facing * std::clamp((cosine + glow.size) / (1 + glow.size), 0.0, 1.0);
    if (surface.lobe == Lobe::fresnel_diffuse) {
      const Response response(surface);
      const Vec3 to_light = glow.direction ? response.basis().to_local(*glow.direction) : Vec3(0, 0, 1);
      estimate.value.diffuse *= DiffuseLobe(surface, response.view(), core_laws).unreflected(to_light);
    }
  }
  if (request.specular && surface.lobe != Lobe::fresnel_diffuse)
    estimate.value.specular = estimate.facing * highlight(source, glow, surface);
  return estimate;
}

}  // namespace lux::reference
