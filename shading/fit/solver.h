// Finds the table with the least error, by reweighted Levenberg-Marquardt over all of its terms at once.
#pragma once

#include <functional>
#include <span>

#include "fit/table.h"
#include "fit/training.h"

namespace lux::fit {

// The result does not depend on the number of cores. `report` hears the mean loss after each step.
Table solve(std::span<const Group> groups, int steps, const std::function<void(int step, double loss)>& report);

}  // namespace lux::fit
