// The pictures of restaged point cases, as scenes.
#pragma once

#include "luxprobe/judge/question.h"
#include "luxprobe/model/laws.h"

namespace lux::exchange {

std::string picture_name(const Question& question, std::size_t picture);

// An object for each material, of a triangle for each facet.
Scene scene_of(const Question& question, const CasePicture& picture);

// What its facets show, in their order.
std::vector<VisiblePoint> points_of(const Question& question, const CasePicture& picture);

// For each case, how much its light changes within the `placing_error`.
Values placing_slack(const Question& question, const Laws& laws);

// How far from linear the true light is, at the corners and sides of a square about the middle of a close-up.
struct Bend {
  Rgb nits{0, 0, 0};  // The most by which the mean of two opposite pixels differs from the middle one.
  double brightest = 0;
};
Bend bend_within(const Question& question, const CasePicture& close_up, int radius_pixels, const Laws& laws);

}  // namespace lux::exchange
