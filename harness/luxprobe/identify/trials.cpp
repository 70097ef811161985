#include "luxprobe/identify/trials.h"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "luxprobe/lights/geometry.h"
#include "luxprobe/reference/outline.h"
#include "luxprobe/reference/random_cases.h"

namespace lux::identification {
namespace {

using reference::RandomCases;

constexpr Vec3 overhead{0, 0, 1};
constexpr Falloff every_falloff[] = {Falloff::windowed, Falloff::gltf, Falloff::classic};
constexpr double faded_share = 0.01;  // As in a run.

// The unit direction at this cosine to the normal, turned about it.
Vec3 at_cosine(double cosine, double turn_degrees = 0) {
  const double sine = std::sqrt(1 - cosine * cosine);
  return {sine * std::cos(radians(turn_degrees)), sine * std::sin(radians(turn_degrees)), cosine};
}

// Both lobes are bright and smooth here. It is not head on, where some shaders have a fault.
Case plainly_lit(const Lamp& lamp) {
  return lamp.shining(overhead, {.view = at_cosine(0.9), .roughness = 0.7, .f0 = Rgb(0.5)});
}

// From `low` to `high`, by equal ratios.
std::vector<double> log_steps(double low, double high, int count) {
  std::vector<double> steps;
  for (int i = 0; i < count; ++i) steps.push_back(low * std::pow(high / low, i / (count - 1.0)));
  return steps;
}

double within(const std::optional<Bounds>& bounds, double value) {
  return bounds ? std::clamp(value, bounds->low, bounds->high) : value;
}

// Glancing off a smooth surface, where v.h is the cosine and the least energy is lost.
Case glancing(const Lamp& lamp, double cosine, const Rgb& f0) {
  return lamp.shining(at_cosine(cosine, 170), {.view = at_cosine(cosine), .roughness = 0.12, .f0 = f0});
}

Trial pair_of(const Case& plain, const Case& special) { return {{{plain, special}}}; }

}  // namespace

Lamp::Lamp(LightType type, const Support& support, double half_size)
    : type_(type), roughness_(support.roughness.value_or(Bounds{0, 1})) {
  // The largest extent is a rect's width, and the bounds are on the nearest point.
  if (support.emitter_size && is_emitter(type) && half_size > 0.01) {
    metres_ = within(support.emitter_size, 2 * half_size) / (2 * half_size);
  }
  if (support.distance) {
    const double middle = (support.distance->low + support.distance->high) / 2;
    metres_ = std::clamp(metres_, std::min(2 * support.distance->low, middle), support.distance->high);
  }
  half_metres_ = half_size > 0.01 ? within(support.emitter_size, 2 * half_size * metres_) / 2 : half_size * metres_;
}

Case Lamp::shining(const Vec3& toward_light, Surface surface) const {
  // A G-buffer keeps it in 8 bits. That is a fault to report, and should not hide the parts.
  surface.roughness = within(roughness_, std::round(255 * surface.roughness) / 255);
  const Vec3 aside = reference::perpendicular(toward_light);
  Light light{.type = type_,
              .position = metres_ * toward_light,
              .direction = -toward_light,
              .right = aside,
              .width = 2 * half_metres_,
              .height = 1.5 * half_metres_,
              .radius = type_ == LightType::tube ? half_metres_ / 4 : half_metres_,
              .length = 1.5 * half_metres_,
              .inner_degrees = 30,
              .outer_degrees = 60};
  if (type_ == LightType::spot) light.direction += 0.2 * aside;  // Some cones have a guard on their very axis.
  if (is_punctual(type_)) light.range = 1e3 * metres_;
  if (is_placed(type_)) light.intensity = metres_ * metres_ / (is_emitter(type_) ? shown_area(light) : 1);
  return {light, surface};
}

Trial presence_trial(LightType type, const Support& support) {
  RandomCases random(1);
  std::vector<Case> cases;
  while (cases.size() < 32) {
    const Lamp lamp(type, support, random.log_uniform({0.03, 0.3}));
    const Vec3 normal = random.direction();
    const Vec3 toward_light = random.around(normal, random.uniform({0.75, 0.95}));
    const Vec3 view = glm::reflect(-toward_light, normal);
    Case one = lamp.shining(toward_light, {.normal = normal, .view = view, .roughness = 0.7, .f0 = Rgb(0.5)});
    one.surface.position = 2 * lamp.metres() * random.direction();
    one.light.position += one.surface.position;
    cases.push_back(one);
  }
  return {.series = {cases}, .most_pictures = 1};
}

Trial cone_feature_trial(const Lamp& spot) {
  Case turned = plainly_lit(spot);
  turned.light.direction = {1, 0, 0};
  return pair_of(plainly_lit(spot), turned);
}

Trial two_sided_trial(const Lamp& flat) {
  Case behind = plainly_lit(flat);
  behind.light.direction = overhead;
  behind.light.two_sided = true;
  return pair_of(plainly_lit(flat), behind);
}

Trial zero_size_trial(const Lamp& emitter) {
  Case shrunk = plainly_lit(emitter);
  shrunk.light.lumens = pi * shrunk.light.intensity * emitting_area(shrunk.light);
  shrunk.light.width = shrunk.light.height = shrunk.light.radius = shrunk.light.length = 0;
  return pair_of(plainly_lit(emitter), shrunk);
}

Trial window_trial(const Lamp& lamp) {
  Trial trial{.least_share = faded_share};
  for (const Falloff falloff : every_falloff) {
    Case one = plainly_lit(lamp);
    one.light.falloff = falloff;
    std::vector<Case>& series = trial.series.emplace_back();
    for (const double ranges : {0.01, 0.02, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.97, 1.1, 2.0}) {
      one.light.range = lamp.metres() / ranges;
      series.push_back(one);
    }
    if (!is_punctual(lamp.type())) break;
  }
  return trial;
}

Trial distance_trial(const Lamp& punctual) {
  std::vector<double> distances = log_steps(0.01, 1e4, 37);  // Most of them are beyond any clamp.
  distances.insert(distances.end(), {3e-3, 1e-3, 1e-4, 1e-5, 1e-6});
  std::vector<Case> series;  // One for all falloffs, which must agree on the scale.
  for (const Falloff falloff : every_falloff) {
    Case one = plainly_lit(punctual);
    one.light.falloff = falloff;
    one.light.attenuation = {0.7, 0.2, 0.05};
    for (const double metres : distances) {
      one.light.position = metres * overhead;
      one.light.range = 1e3 * metres;
      series.push_back(one);
    }
  }
  return {{series}};
}

Trial cone_trial(const Lamp& spot) {
  Trial trial{.least_share = faded_share};
  for (const Falloff falloff : every_falloff) {
    std::vector<Case>& series = trial.series.emplace_back();
    for (const Cone cone : {Cone::squared, Cone::linear, Cone::smoothstep}) {
      const auto add = [&](double inner_degrees, double outer_degrees, double cosine) {
        Case& one = series.emplace_back(plainly_lit(spot));
        one.light.falloff = falloff;
        one.light.cone = cone;
        one.light.inner_degrees = inner_degrees;
        one.light.outer_degrees = outer_degrees;
        one.light.direction = -at_cosine(cosine);
      };
      for (const auto& [inner, outer] : {std::pair(0.0, 40.0), {30.0, 55.0}, {50.0, 85.0}}) {
        for (int step = -1; step < 12; ++step) {
          add(inner, outer, std::lerp(std::cos(radians(outer)), 1.0, (step + 0.5) / 12));
        }
      }
      // Only at 90 degrees does a float hold a cosine finely enough to measure the narrowest penumbra.
      for (const double cosine : log_steps(1e-6, 0.5, 20)) add(90, 90, cosine);
    }
  }
  return trial;
}

Trial drawn_window_trial(const Lamp& lamp) {
  Trial trial{.least_share = faded_share, .most_pictures = 2, .series_apart = true};
  for (const Falloff falloff : every_falloff) {
    Case one = plainly_lit(lamp);
    one.light.falloff = falloff;
    one.light.range = 2 * lamp.metres();
    std::vector<Case>& series = trial.series.emplace_back();
    for (int step = 4; step < 28; ++step) {
      // Off to one side, even a flat emitter's centre is farther than its nearest point.
      one.surface.position = one.light.position - *one.light.range * step / 24 * at_cosine(0.9, 180);
      series.push_back(one);
    }
    if (!is_punctual(lamp.type())) break;
  }
  return trial;
}

Trial drawn_distance_trial(const Lamp& punctual) {
  std::vector<Case> series;
  for (const Falloff falloff : every_falloff) {
    Case one = plainly_lit(punctual);
    one.light.position = Vec3(0);
    one.light.falloff = falloff;
    one.light.attenuation = {0.7, 0.2, 0.05};
    one.light.range = 4000;
    for (const double metres : log_steps(0.004, 100, 45)) {
      one.surface.position = -metres * overhead;
      series.push_back(one);
    }
  }
  return {.series = {series}, .most_pictures = 12};
}

Trial drawn_cone_trial(const Lamp& spot) {
  Trial trial{.least_share = faded_share, .most_pictures = 3, .series_apart = true};
  const auto meter = [&](const Light& light, double cosine) {
    Case one = plainly_lit(spot);
    one.light = light;
    one.surface.normal = at_cosine(cosine);
    one.surface.view = glm::normalize(one.surface.normal + Vec3(0, 0.4, 0));
    one.surface.position = light.position - spot.metres() * one.surface.normal;
    return one;
  };
  Light light = plainly_lit(spot).light;
  light.direction = -overhead;
  std::vector<Case>& profiles = trial.series.emplace_back();
  for (const auto& [cone, inner, outer] :
       {std::tuple(Cone::squared, 0.0, 40.0), {Cone::linear, 30, 55}, {Cone::smoothstep, 15, 45}}) {
    std::tie(light.cone, light.inner_degrees, light.outer_degrees) = std::tie(cone, inner, outer);
    for (int step = 0; step < 32; ++step) profiles.push_back(meter(light, std::cos(radians(outer * step / 28))));
  }
  // Few enough for a close-up of each, which a narrow penumbra needs.
  light.inner_degrees = light.outer_degrees = 40;
  for (const Falloff falloff : {Falloff::windowed, Falloff::gltf}) {
    light.falloff = falloff;
    std::vector<Case>& edge = trial.series.emplace_back();
    for (const double inside : {2e-4, 6e-4, 3e-3, 0.02, 0.1, 0.2})
      edge.push_back(meter(light, std::cos(radians(40)) + inside));
  }
  return trial;
}

Trial diffuse_trial(const Lamp& lamp) {
  RandomCases random(2);
  std::vector<Case> series;
  while (series.size() < 64) {
    Surface surface{.view = random.around(overhead, random.uniform({0.05, 0.99})), .f0 = {0.04, 0.2, 0.7}};
    surface.roughness = random.uniform({0.5, 1});
    series.push_back(lamp.shining(random.around(overhead, random.uniform({0.05, 1})), surface));
  }
  return {{series}};
}

Trial energy_trial(const Lamp& lamp) {
  Trial trial;
  for (const double roughness : {0.5, 0.7, 1.0}) {
    for (const double cosine : {0.3, 0.6, 0.9}) {  // The light is at the eye, so F is f0.
      const Surface surface{.view = at_cosine(cosine), .roughness = roughness, .f0 = {0.5, 0.75, 1}};
      trial.series.push_back({lamp.shining(surface.view, surface)});
    }
  }
  return trial;
}

Trial masking_trial(const Lamp& lamp, bool by_view) {
  Trial trial;
  for (const double roughness : {0.5, 0.7, 1.0}) {
    for (const double view_cosine : {0.12, 0.4, 0.9}) {
      if (by_view || trial.series.empty()) trial.series.emplace_back();
      const Surface metal{.view = at_cosine(view_cosine), .roughness = roughness, .f0 = Rgb(1)};  // So F is 1.
      for (const double cosine : {0.05, 0.15, 0.3, 0.5, 0.7, 0.95}) {
        for (const double turn : {60.0, 170.0})
          trial.series.back().push_back(lamp.shining(at_cosine(cosine, turn), metal));
      }
    }
  }
  return trial;
}

Trial drawn_masking_trial(const Lamp& lamp) {
  Trial trial{.series_apart = true};
  for (const auto& [roughness, view_cosine] : {std::pair(0.5, 0.12), {0.7, 0.4}, {1, 0.25}}) {
    const Surface metal{.view = at_cosine(view_cosine), .roughness = roughness, .f0 = Rgb(1)};
    std::vector<Case>& series = trial.series.emplace_back();
    for (const double cosine : {0.05, 0.2, 0.5, 0.95}) series.push_back(lamp.shining(at_cosine(cosine, 150), metal));
  }
  return trial;
}

// Beside its peak a highlight grows as roughness^4, and is beyond the reach of clamps and of rounding. Burley's lobe
// shows the roughness best with the light at a low eye.
Trial roughness_trial(const Lamp& lamp, double roughest, Output lobe) {
  const Vec3 view = at_cosine(lobe == Output::specular ? std::cos(0.06) : 0.05);
  std::vector<Case> series{lamp.shining(view, {.view = view, .roughness = 0})};
  for (const double roughness : log_steps(0.003, roughest, 40)) {
    series.push_back(lamp.shining(view, {.view = view, .roughness = roughness}));
  }
  return {{series}};
}

Trial fresnel_trial(const Lamp& lamp) {
  Trial trial;
  for (const double cosine : {0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9}) {
    trial.series.push_back({glancing(lamp, cosine, {0.04, 0.06, 0.1})});
  }
  // With the light overhead and the eye low, v.h is far from n.v.
  trial.series.push_back(
      {lamp.shining(overhead, {.view = at_cosine(0.3), .roughness = 0.12, .f0 = {0.04, 0.06, 0.1}})});
  return trial;
}

Trial f90_trial(const Lamp& lamp) {
  std::vector<Case> series;
  for (const Rgb& f0 : {Rgb(0.04), Rgb(0.03), Rgb(0.05), Rgb(0.015), Rgb(0.002), Rgb(0.02, 0.002, 0.004),
                        Rgb(0.001, 0.012, 0.003), Rgb(0.003, 0.001, 0.04)}) {
    series.push_back(glancing(lamp, 0.2, f0));
  }
  return {{series}};
}

Trial tube_trial(const Lamp& tube) {
  std::vector<Case> series;
  for (const double cosine : {0.0, 0.2, 0.4, 0.6, 0.8, 0.9}) {  // From side on to nearly end on.
    Case& one = series.emplace_back(plainly_lit(tube));
    one.light.right = at_cosine(cosine);
    one.light.length /= 2;
    one.light.radius *= 2.5;
  }
  return {{series}};
}

}  // namespace lux::identification
