#include "luxprobe/reference/reference.h"

#include <algorithm>
#include <cmath>

#include "luxprobe/base/parallel.h"
#include "luxprobe/reference/cubature.h"
#include "luxprobe/reference/response.h"
#include "luxprobe/reference/sight.h"
#include "luxprobe/reference/wrap.h"

namespace lux::reference {
namespace {

Estimate from_beam(const Source& source, const Sight& sight, const Surface& surface, const Request& request) {
  const Beam& beam = sight.beam;
  const Rgb lux = beam.lux * source.light.color;
  const bool medium = surface.lobe == Lobe::medium;
  Estimate estimate;
  estimate.facing = lux / pi;
  if (request.diffuse && !medium) {
    estimate.value.diffuse = estimate.facing * std::max(dot(normalize(surface.normal), beam.direction), 0.0);
    estimate.error.diffuse = estimate.facing * sight.bias;
  }
  if (request.specular && beam.lux > 0) {
    const Response response(surface);
    const double transmittance = medium ? std::exp(-surface.extinction * beam.distance) : 1;
    estimate.value.specular =
        lux * transmittance * at_f0(response.at(response.basis().to_local(beam.direction)), surface.f0);
    estimate.error.specular = estimate.value.specular * sight.bias;
  }
  return estimate;
}

void add_specular(const Integral& integral, const Rgb& nits, double bias, const Surface& surface, Estimate& estimate) {
  estimate.value.specular = nits * at_f0(integral.value, surface.f0);
  estimate.error.specular = nits * error_at_f0(integral.error, surface.f0) + bias * estimate.value.specular;
}

Estimate from_all_around(const Source& source, const Sight& sight, const Surface& surface, const Request& request) {
  Estimate estimate;
  estimate.facing = sight.nits * source.light.color;
  if (surface.lobe == Lobe::medium) {
    if (request.specular) estimate.value.specular = estimate.facing;  // A phase function integrates to 1.
    return estimate;
  }
  if (request.diffuse) estimate.value.diffuse = estimate.facing;
  if (request.specular && source.emitter) {
    const Response response(surface);
    const Integral albedo = integrate(hemisphere(response.basis().z), response, request.relative_error);
    add_specular(albedo, estimate.facing, 0, surface, estimate);
  }
  return estimate;
}

Integral through_medium(const Emitter& emitter, const Outline& outline, const Surface& surface, double error) {
  Response response(surface);
  if (surface.extinction > 0) {
    response.set_transmittance([&, basis = response.basis()](const Vec3& direction) {
      return std::exp(-surface.extinction * std::abs(emitter.ray_length(surface.position, basis.to_world(direction))));
    });
  }
  return integrate(outline, response, error);
}

Estimate from_outline(const Source& source, const Sight& sight, const Surface& surface, const Request& request) {
  const Rgb nits = sight.nits * source.light.color;
  const VectorIrradiance whole = vector_irradiance(sight.outline);
  const double facing = length(whole.value);
  const double bias = sight.bias + (facing > 0 ? whole.rounding / facing : 0);
  Estimate estimate;
  estimate.facing = nits * facing;
  if (surface.lobe == Lobe::medium) {
    if (!request.specular) return estimate;
    const Integral glow = through_medium(*source.emitter, sight.outline, surface, request.relative_error);
    add_specular(glow, nits, bias, surface, estimate);
    return estimate;
  }

  const Vec3 normal = normalize(surface.normal);
  const bool clear = clears_horizon(sight.outline, normal);
  Outline clipped;
  if (!clear) clipped = above_horizon(sight.outline, normal);
  if (request.diffuse) {
    const Vec3 flow = clear ? whole.value : vector_irradiance(clipped).value;
    estimate.value.diffuse = nits * std::max(dot(flow, normal), 0.0);
    estimate.error.diffuse = estimate.facing * bias;
  }
  if (request.specular) {
    const Integral lobe = integrate(clear ? sight.outline : clipped, Response(surface), request.relative_error);
    add_specular(lobe, nits, bias, surface, estimate);
  }
  return estimate;
}

Estimate evaluate(const Source& source, Surface surface, const Request& request) {
  for (Vec3* direction : {&surface.normal, &surface.view, &surface.tangent}) *direction = rescaled(*direction);
  if (source.light.model == Model::wrap && source.light.type != LightType::ambient) {
    return evaluate_wrap(source, surface, request);
  }
  const Sight sight = sight_of(source, surface.position, request.laws);
  switch (sight.kind) {
    case Sight::Kind::beam:
      return from_beam(source, sight, surface, request);
    case Sight::Kind::outline:
      return from_outline(source, sight, surface, request);
    case Sight::Kind::all_around:
      return from_all_around(source, sight, surface, request);
    case Sight::Kind::nothing:
      break;
  }
  return {};
}

void operator+=(Lighting& sum, const Lighting& part) {
  sum.diffuse += part.diffuse;
  sum.specular += part.specular;
}

double largest(const Rgb& rgb) { return std::max({rgb.r, rgb.g, rgb.b}); }

}  // namespace

bool is_settled(const Estimate& estimate) {
  const auto& [value, error, facing] = estimate;
  // A highlight that is all but gone need not have three digits of its own.
  const double highlight = std::max(largest(value.specular), 1e-4 * largest(facing));
  return std::isfinite(dot(value.diffuse + value.specular, Rgb(1))) &&
         largest(error.diffuse) <= 1e-3 * largest(facing) && largest(error.specular) <= 1e-3 * highlight;
}

Estimate evaluate(const Light& light, const Surface& surface, const Request& request) {
  return evaluate(Source(light), surface, request);
}

std::vector<Estimate> evaluate(std::span<const Case> cases, const Request& request) {
  std::vector<Estimate> estimates(cases.size());
  parallel_for(cases.size(),
               [&](std::size_t i) { estimates[i] = evaluate(cases[i].light, cases[i].surface, request); });
  return estimates;
}

std::vector<Estimate> evaluate(std::span<const Light> lights, std::span<const Surface> surfaces,
                               const Request& request) {
  const std::vector<Source> sources(lights.begin(), lights.end());
  std::vector<Estimate> sums(surfaces.size());
  parallel_for(surfaces.size(), [&](std::size_t i) {
    for (const Source& source : sources) {
      const Estimate part = evaluate(source, surfaces[i], request);
      sums[i].value += part.value;
      sums[i].error += part.error;
      sums[i].facing += part.facing;
    }
  });
  return sums;
}

}  // namespace lux::reference
