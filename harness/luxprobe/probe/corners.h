// Sorts cases into the corners of their domain. Each parameter is cut into a low, a middle and a high band, and a
// corner is one band of each of three parameters.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "luxprobe/model/surface.h"

namespace lux {

struct Corner {
  std::string bounds;              // Such as "roughness < 0.15, n.v < 0.1, f0 from 0.02 to 0.3".
  std::vector<std::size_t> cases;  // Indices.
};

// Every corner, the empty ones too, of cases that are all of one type of light. The parameters are measured from the
// cases, so they say what was drawn and not what was meant to be.
std::vector<Corner> corners_of(std::span<const Case> cases);

}  // namespace lux
