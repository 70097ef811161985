// The three kinds of pattern. Each takes readings of one subject, and gives nothing unless it fits them closely.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "luxprobe/diagnosis/readings.h"

namespace lux::diagnosis {

struct Factor {
  std::string statement;   // "3.1416 times too bright"
  std::string_view guess;  // "a missing 1/pi?", or empty.
};

// The one factor by which all the readings are off.
std::optional<Factor> common_factor(const Readings& readings);

// The known faults that, when the reference is made to commit them, give the measured values.
std::vector<std::string_view> reproduced_by(const Readings& readings);

// The narrowest kind of case to which the wrong readings are confined, such as "at grazing views (n.v up to 0.1)".
std::optional<std::string> confined_to(const Readings& readings);

}  // namespace lux::diagnosis
