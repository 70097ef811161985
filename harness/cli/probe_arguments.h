// The options that `run`, `sweep` and `judge` hand on to every probe.
#pragma once

#include "luxprobe/shader/shader_options.h"
#include "luxprobe/suite/suite.h"
#include "luxprobe/vulkan/device_options.h"

namespace lux {

struct ProbeArguments {
  DeviceOptions device;  // Declared by the command, since a sweep has a driver for each column.
  ShaderOptions shader;
  std::optional<Path> budgets;
  bool full_reference = false;
  std::optional<int> resolution;
};

// Declares --shader with its kin, --budgets, --full-reference and --resolution.
void add_probe_arguments(Command command, ProbeArguments& arguments);
void add_budgets_option(Command command, std::optional<Path>& budgets);

// The files that the options name.
std::vector<Path> input_files(const SuiteOptions& suite, const ProbeArguments& arguments);

// Compiles the shader, once for the whole run. It goes into OUT_DIR/replay with its textures and the budgets, and both
// the probes and the commands that reproduce them read those copies, so a run replays from its folder alone. Call with
// that folder locked and cleared of reports.
SuiteOptions with_arguments(SuiteOptions suite, const ProbeArguments& arguments);

}  // namespace lux
