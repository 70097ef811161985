// The failing checks that an approval has accepted.
#pragma once

#include "luxprobe/results/results.h"

namespace lux {

// Its own checks that fail, accepted or not, with no more than an approval keeps of them.
std::vector<CheckResult> own_failures(const ProbeResult& probe);

// A check named "accepted NAME" for each accepted failure that is not as it was. One that now passes, or no longer
// runs, asks for a new approval, or the record would go on excusing the next regression.
std::vector<CheckResult> changes_to_known_failures(const std::vector<CheckResult>& accepted, const ProbeResult& probe,
                                                   bool of_another_driver);

}  // namespace lux
