// The kinds of pattern. Each takes readings of one subject, and gives nothing unless it fits them closely.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "luxprobe/diagnosis/readings.h"

namespace lux::diagnosis {

struct Factor {
  std::string statement;   // "3.1416 times too bright"
  std::string_view guess;  // "a missing 1/pi?", or empty.
};

// The one factor by which all the readings are off.
std::optional<Factor> common_factor(const Readings& readings);

// The known fault, or the convention of the catalogue, that gives the measured values when the reference is made to
// follow it on top of `laws`. None if several do about as well.
std::optional<std::string> reproduced_by(const Readings& readings, const Laws& laws);

// The same for readings under one environment each, whose usual faults are of their own kind and often come together.
std::optional<std::string> sky_fault(const Readings& readings, const Laws& laws);

// The narrowest kind of case to which the wrong readings are confined, such as "at grazing views (n.v up to 0.1)".
// A share of them, the `strays`, may lie outside it.
std::optional<std::string> confined_to(const Readings& readings, double strays);

// n.v, or 0 from below.
double view_cosine(const Reading& reading);

// n.l, toward an emitter's centre.
double light_cosine(const Light& light, const Surface& surface);

}  // namespace lux::diagnosis
