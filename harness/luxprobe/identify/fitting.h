// The search for the entries and the numbers that account for some evidence.
#pragma once

#include "luxprobe/identify/evidence.h"

namespace lux::identification {

struct Fit {
  Laws laws;
  Miss miss;
  bool found = false;        // Within the core's limit. If not, `laws` are the nearest.
  std::vector<Laws> rivals;  // Others that fit too, and would not but for the noise.
};

// Tries every combination of these parts' entries on top of `laws`, which leave them to the core. Of those that fit
// about as well as the best, it takes the first, with the simplest numbers.
Fit fit(const Evidence& evidence, const Laws& laws, std::span<const LawPart> parts);

// 1, pi, 1/pi, or else the number of fewest digits that is within this share of `factor`, or within its rounding.
double simplest_factor(double factor, double doubt = 0);

}  // namespace lux::identification
