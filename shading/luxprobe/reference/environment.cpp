#include "luxprobe/reference/environment.h"

#include <algorithm>
#include <cmath>

#include "luxprobe/model/derived.h"
#include "luxprobe/reference/sight.h"

namespace lux::reference {
namespace {

Sky sky_of(const LightImage& image) { return Sky(image); }

Basis axes_of_sky(const Light& light) {
  const Vec3 up = normalize(rescaled(light.up));
  const Vec3 side = normalize(cross(rescaled(light.forward), up));
  return {cross(up, side), side, up};
}

// How far from the mirror direction toward the normal the blur is centred.
double lean_of(SkyLobe law, double alpha) {
  switch (law) {
    case SkyLobe::split_sum_dominant:  // Lagarde and de Rousiers 2014.
      return 1 - (1 - alpha) * (std::sqrt(1 - alpha) + alpha);
    case SkyLobe::split_sum_alpha:
      return alpha;
    case SkyLobe::split_sum_alpha_squared:
      return alpha * alpha;
    case SkyLobe::exact:
    case SkyLobe::split_sum:
      break;
  }
  return 0;
}

// The integral of the round blur below over the hemisphere, with u the squared cosine of the half vector's tilt.
double blur_total(double alpha_squared) {
  const double k = alpha_squared - 1;
  if (k > -1e-4) return pi * (1 - 5 * k / 3);
  const double half_way = 1 + k / 2;
  return 4 * pi / (k * k) * (2 * std::log(alpha_squared / half_way) - k / alpha_squared);
}

// A lobe that is the same at any f0.
template <typename Function>
auto of_direction(Function function) {
  return [function](Rays& rays) {
    for (std::size_t i = 0; i < rays.used; ++i) rays.first[i] = rays.second[i] = function(rays.direction(i));
  };
}

}  // namespace

Surroundings::Surroundings(const Light& light, const Surface& surface, double relative_error)
    : sky_(derived<sky_of>(light.image)),
      axes_(axes_of_sky(light)),
      surface_(surface),
      aim_{light.color, std::max(relative_error, 3e-4), 1e-4 * dot(light.color, sky_.facing())} {}

Basis Surroundings::axes_in(const Basis& basis) const {
  return {basis.to_local(axes_.x), basis.to_local(axes_.y), basis.to_local(axes_.z)};
}

SkyIntegral Surroundings::lambert(SkyDiffuse law) const {
  const Basis basis = Response(surface_).basis();
  if (law == SkyDiffuse::harmonics) {
    const Rgb value = max(sky_.by_harmonics(axes_.to_local(basis.z)), 0.0);
    const Rgb error = 1e-4 * facing();
    return {{{Pair(value.r), Pair(error.r)}, {Pair(value.g), Pair(error.g)}, {Pair(value.b), Pair(error.b)}}};
  }
  return integrate(sky_, {axes_in(basis), of_direction([](const Vec3& unit) { return unit.z / pi; })}, aim_);
}

SkyIntegral Surroundings::reflected_by(const Response& response) const {
  const auto lobe = [&](Rays& rays) { response.at(rays); };
  return integrate(sky_, {axes_in(response.basis()), lobe, &response, surface_.lobe != Lobe::medium}, aim_);
}

SkyIntegral Surroundings::split_sum(const Laws& laws) const {
  const Response response(surface_, laws);
  const double alpha = std::pow(clamped_roughness(surface_, laws), 2);
  const Vec3 centre = response.basis().to_world(mix(response.mirror(), Vec3(0, 0, 1), lean_of(laws.sky_lobe, alpha)));
  const Response head_on({.normal = centre, .view = centre, .roughness = surface_.roughness}, laws);
  const double total = blur_total(alpha * alpha);
  const auto blur = [&](const Vec3& unit) {  // The normals' distribution times the cosine.
    const double tilt = (unit.x * unit.x + unit.y * unit.y) / (2 * (1 + unit.z));
    const double spread = tilt + alpha * alpha * (1 - tilt);
    return unit.z / (spread * spread * total);
  };
  SkyIntegral sum = integrate(sky_, {axes_in(head_on.basis()), of_direction(blur), &head_on}, aim_);
  const Integral albedo = integrate(hemisphere(response.basis().z), response, aim_.relative_error / 2);
  for (Integral& channel : sum) {
    channel = {channel.value * albedo.value, channel.error * albedo.value + channel.value * albedo.error};
  }
  return sum;
}

}  // namespace lux::reference
