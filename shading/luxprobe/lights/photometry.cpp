#include "luxprobe/lights/photometry.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "luxprobe/model/derived.h"

namespace lux {
namespace {

// What the value at each angle adds to an integral over them all, under a measure whose first and second
// antiderivatives are given.
std::vector<double> shares_of(const std::vector<double>& angles, const auto& once, const auto& twice) {
  std::vector<double> shares(angles.size());
  for (std::size_t i = 1; i < angles.size(); ++i) {
    const double from = radians(angles[i - 1]);
    const double to = radians(angles[i]);
    const double mean = (twice(to) - twice(from)) / (to - from);
    shares[i - 1] += mean - once(from);
    shares[i] += once(to) - mean;
  }
  return shares;
}

std::vector<double> shares_of_longitudes(const std::vector<double>& angles) {
  return shares_of(angles, [](double angle) { return angle; }, [](double angle) { return angle * angle / 2; });
}

// The poles lie at `pole` degrees, and half a turn later.
std::vector<double> shares_of_latitudes(const std::vector<double>& angles, double pole) {
  return shares_of(
      angles, [&](double angle) { return -std::cos(angle - radians(pole)); },
      [&](double angle) { return -std::sin(angle - radians(pole)); });
}

Photometry measure(const Profile& profile) {
  const bool is_c = profile.type == Profile::Type::c;
  const auto vertical = is_c ? shares_of_latitudes(profile.vertical, 0) : shares_of_longitudes(profile.vertical);
  const auto horizontal =
      is_c ? shares_of_longitudes(profile.horizontal) : shares_of_latitudes(profile.horizontal, -90);
  Photometry photometry{.peak_candela = std::ranges::max(profile.candela)};
  for (std::size_t h = 0; h < horizontal.size(); ++h) {
    for (std::size_t v = 0; v < vertical.size(); ++v)
      photometry.lumens += profile.at(h, v) * horizontal[h] * vertical[v];
  }
  return photometry;
}

// A place on a grid of angles, which need not be one of them.
struct GridPlace {
  std::size_t index;
  double share;
  double radians;
};

// `steps` + 1 of them, evenly from the first angle to the last.
std::vector<GridPlace> evenly_over(const std::vector<double>& angles, int steps) {
  std::vector<GridPlace> places;
  std::size_t index = 0;
  for (int step = 0; step <= steps; ++step) {
    const double angle = std::lerp(angles.front(), angles.back(), 1.0 * step / steps);
    while (index + 2 < angles.size() && angles[index + 1] < angle) ++index;
    places.push_back({index, (angle - angles[index]) / (angles[index + 1] - angles[index]), radians(angle)});
  }
  return places;
}

Vec3 web_point(const Profile& profile, const GridPlace& h, const GridPlace& v) {
  const auto in_slice = [&](std::size_t slice) {
    return std::lerp(profile.at(slice, v.index), profile.at(slice, v.index + 1), v.share);
  };
  const Vec2 down(std::cos(v.radians), std::sin(v.radians));
  const Vec2 round(std::cos(h.radians), std::sin(h.radians));
  const Vec3 direction = profile.type == Profile::Type::c ? Vec3(round * down.y, -down.x)
                                                          : Vec3(round.x * down.y, -round.y, -round.x * down.x);
  return direction * std::lerp(in_slice(h.index), in_slice(h.index + 1), h.share);
}

}  // namespace

const Photometry& photometry_of(const std::shared_ptr<const Profile>& profile) { return derived<measure>(profile); }

Wireframe web_of(const Profile& profile, double size) {
  constexpr int steps = 72;
  constexpr std::size_t steps_between_curves = 9;
  const std::vector<GridPlace> hs = evenly_over(profile.horizontal, steps);
  const std::vector<GridPlace> vs = evenly_over(profile.vertical, steps);
  const double scale = size / std::ranges::max(profile.candela);
  const auto point = [&](std::size_t h, std::size_t v) { return web_point(profile, hs[h], vs[v]) * scale; };
  Wireframe web;
  for (std::size_t curve = 0; curve <= steps; curve += steps_between_curves) {
    for (std::size_t step = 0; step < steps; ++step) {
      web.line(point(curve, step), point(curve, step + 1));
      web.line(point(step, curve), point(step + 1, curve));
    }
  }
  return web;
}

}  // namespace lux
