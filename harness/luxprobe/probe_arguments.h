// The options that `run` and `sweep` hand on to every probe.
#pragma once

#include "luxprobe/suite/suite.h"
#include "luxprobe/vulkan/device_options.h"

namespace lux {

struct ProbeArguments {
  DeviceOptions device;  // Declared by the command, since a sweep has a driver for each column.
  std::optional<Path> shader;
  std::optional<Path> budgets;
};

// Declares --shader and --budgets.
void add_probe_arguments(Command command, ProbeArguments& arguments);

// Call with the run's folder locked and cleared of reports.
SuiteOptions with_arguments(SuiteOptions suite, const ProbeArguments& arguments);

}  // namespace lux
