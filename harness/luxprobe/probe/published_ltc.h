// The summed error, in percent, of the tables of Heitz, Dupuy, Hill and Neubelt (2016): on a metal, and on a
// dielectric. The tables are not ours to ship, so the probes hold these figures; ci/bench-shading works them out
// afresh.
#pragma once

#include <cmath>
#include <string_view>

#include "luxprobe/reference/random_cases.h"

namespace lux::published_ltc {

using reference::Placement;

struct Kind {
  std::string_view name;
  reference::Domain domain;
  Vec2 published;
  Vec2 published_for_tubes;
};
inline constexpr Kind kinds[] = {
    {"anywhere", {}, {7.1, 11.2}, {8.7, 17.7}},
    {"in the highlight", {.placement = Placement::in_highlight}, {2.2, 5}, {1.8, 4.7}},
    {"small", {.half_size = {0.005, 0.05}, .placement = Placement::in_highlight}, {1.2, 5.6}, {1.4, 4.7}},
    {"huge", {.half_size = {1, 10}}, {4.3, 4.2}, {6.8, 12.5}},
    {"glossy", {.roughness = {0.045, 0.1}, .placement = Placement::in_highlight}, {0.03, 0.18}, {0.39, 1.14}},
    {"grazing", {.view_cosine = {0.01, 0.09}, .placement = Placement::in_highlight}, {20, 20}, {20, 20}},
    {"across the horizon", {.half_size = {0.2, 2}, .placement = Placement::on_horizon}, {20, 20}, {20, 20}}};

// Of the first two kinds together.
struct Band {
  std::string_view name;
  reference::Interval roughness, view_degrees;
  Vec2 published;

  bool holds(const Surface& surface) const {
    const double view = degrees(std::acos(dot(surface.normal, surface.view)));
    return roughness.low < surface.roughness && surface.roughness <= roughness.high && view_degrees.low < view &&
           view <= view_degrees.high;
  }
};
inline constexpr Band bands[] = {
    {"roughness to 0.25", {0, 0.25}, {0, 90}, {0.55, 1.8}}, {"roughness to 0.5", {0.25, 0.5}, {0, 90}, {3.9, 8}},
    {"roughness to 0.75", {0.5, 0.75}, {0, 90}, {9.1, 21}}, {"roughness to 1", {0.75, 1}, {0, 90}, {6.2, 23}},
    {"view to 30 degrees", {0, 1}, {0, 30}, {0.74, 0.82}},  {"view to 60 degrees", {0, 1}, {30, 60}, {1.6, 3.4}},
    {"view to 75 degrees", {0, 1}, {60, 75}, {4.1, 7.2}},   {"view to 85 degrees", {0, 1}, {75, 90}, {8.2, 6.7}}};

}  // namespace lux::published_ltc
