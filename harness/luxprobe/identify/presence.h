// Which lights and lobes a shader answers for at all.
#pragma once

#include <set>

#include "luxprobe/identify/evidence.h"

namespace lux::identification {

struct LobeOfLight {
  LightType type;
  Output lobe;

  auto operator<=>(const LobeOfLight&) const = default;
};

// All that `support` promises. Ambient light has no highlight.
std::set<LobeOfLight> promised_by(const Support& support);

// Those of them whose answers are anything like such a light's, whatever its conventions and lesser faults.
std::set<LobeOfLight> answered_lobes(const Witness& witness, const Support& support);

// Whether it promises any, or lists environments.
bool has_anything_to_identify(const Support& support);

// All but the lights, lobes and features of emitters that the shader lacks. One that gives wrong light is not lacking.
Support proposed_support(const Witness& witness);

}  // namespace lux::identification
