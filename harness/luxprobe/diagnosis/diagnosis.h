// Says what is probably wrong behind failed checks, from the numbers alone, and nothing where no pattern fits.
#pragma once

#include "luxprobe/diagnosis/dossier.h"

namespace lux::diagnosis {

struct Patient {
  Dossier dossier;
  std::span<CheckResult> checks;  // Those that its complaints point into.
};

// Sets the cause, its size and the message of each check that is complained of. A pattern must hold in all readings of
// the same lobe under the same kind of light, from every probe, failed or not, which rules out most coincidences.
void diagnose(std::span<const Patient> patients);

}  // namespace lux::diagnosis
