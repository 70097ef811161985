// Finds the parts one after another, in an order in which each trial needs only those before it.
#pragma once

#include <map>

#include "luxprobe/identify/presence.h"

namespace lux::identification {

struct Findings {
  Laws laws;  // Of the parts that were found; the others are left to the core.
  std::map<LawPart, PartFinding> parts;

  // Whether it was looked for, and not found.
  bool lacks(LawPart part) const { return parts.contains(part) && !parts.at(part).found; }
};

Findings find_parts(const Witness& witness, const Support& support, const std::set<LobeOfLight>& answered);

}  // namespace lux::identification
