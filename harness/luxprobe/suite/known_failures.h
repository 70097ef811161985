// The failing checks that an approval has accepted.
#pragma once

#include "luxprobe/results/results.h"

namespace lux {

// It is Missing although its frames are there, since they are too noisy. That can be accepted as a failure can.
bool is_undecided(const CheckResult& check);

// Whether some check fails or is undecided, and nothing else is missing.
bool has_only_acceptable_faults(const ProbeResult& probe);

// Its own checks that fail or are undecided, accepted or not, with no more than an approval keeps of them.
std::vector<CheckResult> own_failures(const ProbeResult& probe);

// A check named "accepted NAME" for each accepted failure that is not as it was. One that now passes, or no longer
// runs, asks for a new approval, or the record would go on excusing the next regression.
std::vector<CheckResult> changes_to_known_failures(const std::vector<CheckResult>& accepted, const ProbeResult& probe,
                                                   bool of_another_driver);

}  // namespace lux
