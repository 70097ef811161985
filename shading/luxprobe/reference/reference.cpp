#include "luxprobe/reference/reference.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <optional>

#include "luxprobe/base/parallel.h"
#include "luxprobe/reference/albedo.h"
#include "luxprobe/reference/colors.h"
#include "luxprobe/reference/cubature.h"
#include "luxprobe/reference/environment.h"
#include "luxprobe/reference/estimates.h"
#include "luxprobe/reference/response.h"
#include "luxprobe/reference/shadow.h"
#include "luxprobe/reference/sight.h"
#include "luxprobe/reference/tint.h"
#include "luxprobe/reference/wrap.h"

namespace lux::reference {
namespace {

// The lobe's integral, or its value toward a beam, under a light of this strength.
void add_specular(const Integral& lobe, const Rgb& strength, double bias, const Surface& surface, const Laws& laws,
                  Estimate& estimate) {
  const double f90 = highlight_f90(surface, laws.f90);
  Rgb gain = strength;
  if (is_ggx(surface.lobe) && laws.energy == Energy::compensated) {  // Turquin 2019.
    const double alpha = std::pow(clamped_roughness(surface, laws), 2);
    const Albedo albedo = white_albedo(Response(surface).view().z, alpha, laws.masking);
    gain *= 1.0 + surface.f0 * (1 / albedo.value - 1);
    bias += albedo.relative_error;
  }
  estimate.value.specular = gain * at_f0(lobe.value, surface.f0, f90);
  estimate.error.specular = gain * error_at_f0(lobe.error, surface.f0, f90) + bias * estimate.value.specular;
}

// Turns Lambert's value into that of the laws' diffuse lobe. `reflect_by` gives the light that the lobe's shape
// reflects.
void reshape_diffuse(const Rgb& strength, const Surface& surface, const Laws& laws, Estimate& estimate,
                     const std::function<Integral(const Response&)>& reflect_by) {
  Response response(surface, laws);
  const DiffuseLobe lobe(surface, response.view(), laws);
  response.replace_with(lobe);
  const Integral shape = lobe.shaped == Rgb(0) ? Integral{} : reflect_by(response);
  estimate.value.diffuse = max(lobe.plain * estimate.value.diffuse + strength * lobe.shaped * shape.value.x, 0.0);
  estimate.error.diffuse += strength * abs(lobe.shaped) * shape.error.x;
}

Estimate from_beam(const Source& source, const Sight& sight, const Surface& surface, const Request& request) {
  const Beam& beam = sight.beam;
  const Rgb lux = beam.lux * source.light.color * image_mean(source.light);
  const bool medium = surface.lobe == Lobe::medium;
  const auto toward_beam = [&](const Response& response) {
    return Integral{response.at(response.basis().to_local(beam.direction))};
  };
  Estimate estimate;
  estimate.facing = lux / pi;
  if (request.diffuse && !medium) {
    estimate.value.diffuse = estimate.facing * std::max(dot(normalize(surface.normal), beam.direction), 0.0);
    estimate.error.diffuse = estimate.facing * sight.bias;
    if (request.laws.diffuse != DiffuseLaw::lambert) reshape_diffuse(lux, surface, request.laws, estimate, toward_beam);
  }
  if (request.specular && beam.lux > 0) {
    const double transmittance = medium ? std::exp(-surface.extinction * beam.distance) : 1;
    add_specular(toward_beam(Response(surface, request.laws)), lux * transmittance, sight.bias, surface, request.laws,
                 estimate);
  }
  return estimate;
}

Estimate from_all_around(const Source& source, const Sight& sight, const Surface& surface, const Request& request) {
  Estimate estimate;
  estimate.facing = sight.nits * source.light.color;
  if (surface.lobe == Lobe::medium) {
    if (request.specular) estimate.value.specular = estimate.facing;  // A phase function integrates to 1.
    return estimate;
  }
  if (request.diffuse) estimate.value.diffuse = estimate.facing;
  if (source.light.type == LightType::ambient) return estimate;  // It has no directions for a lobe to tell apart.

  const auto albedo_of = [&](const Response& response) {
    return integrate(hemisphere(response.basis().z), response, request.relative_error);
  };
  const bool is_lambert = !source.emitter && request.laws.sky_diffuse != SkyDiffuse::exact;
  if (request.diffuse && request.laws.diffuse != DiffuseLaw::lambert && !is_lambert) {
    reshape_diffuse(estimate.facing, surface, request.laws, estimate, albedo_of);
  }
  if (request.specular) {
    add_specular(albedo_of(Response(surface, request.laws)), estimate.facing, 0, surface, request.laws, estimate);
  }
  return estimate;
}

// A sun shines from beyond the medium, and is not dimmed.
Integral through_medium(const std::optional<Emitter>& emitter, const Outline& outline, const Surface& surface,
                        double error) {
  Response response(surface);
  if (emitter && surface.extinction > 0) {
    response.set_transmittance([&, basis = response.basis()](const Vec3& direction) {
      return std::exp(-surface.extinction * std::abs(emitter->ray_length(surface.position, basis.to_world(direction))));
    });
  }
  return integrate(outline, response, error);
}

Estimate from_plain_outline(const Source& source, const Sight& sight, const Surface& surface, const Request& request) {
  const Rgb nits = sight.nits * source.light.color;
  const VectorIrradiance whole = vector_irradiance(sight.outline);
  const double facing = length(whole.value);
  const double bias = sight.bias + (facing > 0 ? whole.rounding / facing : 0);
  Estimate estimate;
  estimate.facing = nits * facing;
  if (surface.lobe == Lobe::medium) {
    if (!request.specular) return estimate;
    const Integral glow = through_medium(source.emitter, sight.outline, surface, request.relative_error);
    add_specular(glow, nits, bias, surface, request.laws, estimate);
    return estimate;
  }

  const Vec3 normal = normalize(surface.normal);
  const bool clear = clears_horizon(sight.outline, normal);
  Outline clipped;
  if (!clear) clipped = above_horizon(sight.outline, normal);
  const auto over_outline = [&](const Response& response) {
    return integrate(clear ? sight.outline : clipped, response, request.relative_error);
  };
  if (request.diffuse) {
    const Vec3 flow = clear ? whole.value : vector_irradiance(clipped).value;
    estimate.value.diffuse = nits * std::max(dot(flow, normal), 0.0);
    estimate.error.diffuse = estimate.facing * bias;
    if (request.laws.diffuse != DiffuseLaw::lambert)
      reshape_diffuse(nits, surface, request.laws, estimate, over_outline);
  }
  if (request.specular) {
    add_specular(over_outline(Response(surface, request.laws)), nits, bias, surface, request.laws, estimate);
  }
  return estimate;
}

Estimate from_outline(const Source& source, const Sight& sight, const Surface& surface, const Request& request) {
  return tinted(from_plain_outline(source, sight, surface, request), source, sight.outline, surface, request);
}

Estimate around_dark_part(const Source& source, Sight sight, const Surface& surface, const Request& request) {
  const Estimate whole = from_outline(source, sight, surface, request);
  const Vec3 flow = vector_irradiance(sight.outline).value - vector_irradiance(sight.dark_part).value;
  sight.outline = sight.dark_part;
  Estimate estimate = less_light(whole, from_outline(source, sight, surface, request));
  estimate.facing = sight.nits * source.light.color * length(flow);
  return estimate;
}

Estimate from_environment(const Light& light, const Surface& surface, const Request& request) {
  const Laws& laws = request.laws;
  const Rgb nits = light.intensity * light.color;
  const Surroundings around(light, surface, request.relative_error);
  const bool diffuse = request.diffuse && surface.lobe != Lobe::medium;
  const SkyIntegral lambert = diffuse ? around.lambert(laws.sky_diffuse) : SkyIntegral();
  SkyIntegral highlight{};
  if (request.specular) {
    highlight = surface.lobe == Lobe::ggx && laws.sky_lobe != SkyLobe::exact
                    ? around.split_sum(laws)
                    : around.reflected_by(Response(surface, laws));
  }

  Estimate estimate{.facing = nits * around.facing()};
  std::optional<SkyIntegral> shaped;
  for (std::size_t channel = 0; channel < lambert.size(); ++channel) {
    Rgb strength(0);
    strength[static_cast<int>(channel)] = nits[static_cast<int>(channel)];
    Estimate part{{strength * lambert[channel].value.x}, {strength * lambert[channel].error.x}};
    if (diffuse && laws.diffuse != DiffuseLaw::lambert && laws.sky_diffuse == SkyDiffuse::exact) {
      reshape_diffuse(strength, surface, laws, part, [&](const Response& response) {
        if (!shaped) shaped = around.reflected_by(response);
        return (*shaped)[channel];
      });
    }
    if (request.specular) add_specular(highlight[channel], strength, 0, surface, laws, part);
    add_light(estimate, part);
  }
  return estimate;
}

Estimate in_the_open(const Source& source, const Sight& sight, const Surface& surface, const Request& request) {
  switch (sight.kind) {
    case Sight::Kind::beam:
      return from_beam(source, sight, surface, request);
    case Sight::Kind::outline:
      return sight.dark_part.empty() ? from_outline(source, sight, surface, request)
                                     : around_dark_part(source, sight, surface, request);
    case Sight::Kind::all_around:
      return from_all_around(source, sight, surface, request);
    case Sight::Kind::nothing:
      break;
  }
  return {};
}

Estimate from_sight(const Source& source, const Surface& surface, const Request& request) {
  if (source.light.type == LightType::environment && source.light.image) {
    return from_environment(source.light, surface, request);
  }
  const Sight sight = sight_of(source, surface.position, request.laws);
  const auto light_of = [&](const Sight& part) { return in_the_open(source, part, surface, request); };
  return source.light.occluders ? shadowed(source, sight, surface, request, light_of) : light_of(sight);
}

Estimate evaluate(const Source& source, Surface surface, const Request& request);

// That lobe is a diffuse law under a Fresnel term that runs from 0 to 1.
Estimate fresnel_diffuse(const Source& source, Surface surface, Request request) {
  surface.lobe = Lobe::ggx;
  surface.f0 = Rgb(0);
  request.specular = false;
  request.laws.diffuse = DiffuseLaw::less_fresnel_vh;
  request.laws.f90 = F90::one;
  return evaluate(source, surface, request);
}

Estimate evaluate(const Source& source, Surface surface, const Request& request) {
  for (Vec3* direction : {&surface.normal, &surface.view, &surface.tangent}) *direction = rescaled(*direction);
  if (source.light.model == Model::wrap && !is_all_around(source.light.type)) {
    return evaluate_wrap(source, surface, request);
  }
  if (surface.lobe == Lobe::fresnel_diffuse) return fresnel_diffuse(source, surface, request);
  Estimate estimate = from_sight(source, surface, request);
  const LobeFactors& factors = request.laws.factors_of(source.light.type);
  if (factors == LobeFactors()) return estimate;
  for (Lighting* lighting : {&estimate.value, &estimate.error}) {
    lighting->diffuse *= factors.diffuse;
    lighting->specular *= factors.specular;
  }
  estimate.facing *= request.specular && !request.diffuse ? factors.specular : factors.diffuse;
  return estimate;
}

}  // namespace

bool is_settled(const Estimate& estimate) {
  const auto& [value, error, facing] = estimate;
  // A highlight that is all but gone need not have three digits of its own.
  const double highlight = std::max(brightest_channel(value.specular), 1e-4 * brightest_channel(facing));
  return std::isfinite(dot(value.diffuse + value.specular, Rgb(1))) &&
         brightest_channel(error.diffuse) <= 1e-3 * brightest_channel(facing) &&
         brightest_channel(error.specular) <= 1e-3 * highlight;
}

Estimate evaluate(const Light& light, const Surface& surface, const Request& request) {
  return evaluate(Source(light, request.laws), surface, request);
}

std::vector<Estimate> evaluate(std::span<const Case> cases, const Request& request) {
  std::vector<Estimate> estimates(cases.size());
  parallel_for(cases.size(),
               [&](std::size_t i) { estimates[i] = evaluate(cases[i].light, cases[i].surface, request); });
  return estimates;
}

std::vector<Estimate> evaluate(std::span<const Light> lights, std::span<const Surface> surfaces,
                               const Request& request) {
  std::vector<Source> sources;
  for (const Light& light : lights) sources.emplace_back(light, request.laws);
  std::vector<Estimate> sums(surfaces.size());
  parallel_for(surfaces.size(), [&](std::size_t i) {
    for (const Source& source : sources) {
      const Estimate part = evaluate(source, surfaces[i], request);
      add_light(sums[i], part);
      sums[i].facing += part.facing;
    }
  });
  return sums;
}

}  // namespace lux::reference
