// What the loader and the devices are, and how they really compute. No Vulkan header is needed to use these.
#pragma once

#include <functional>

#include "luxprobe/results/results.h"
#include "luxprobe/vulkan/device_options.h"

namespace lux {

struct LoaderReport {
  std::string library;  // Empty if there is no loader.
  std::string version;
  std::vector<std::string> layers;
};

std::string no_loader_message();

// Loads no driver.
LoaderReport inspect_loader();

// The largest errors of one built-in function over a range of arguments.
struct FunctionAccuracy {
  std::string function;
  double absolute_error = 0;
  double relative_error = 0;
  std::string bound;          // What Vulkan promises, in words.
  double share_of_bound = 0;  // Past 1, the promise is broken.
};

// An expression whose result Vulkan leaves to the driver.
struct SpecialCase {
  std::string expression;
  std::string result;
  std::string ieee;  // What IEEE 754 and C give.
};

struct Arithmetic {
  std::vector<FunctionAccuracy> functions;
  std::vector<SpecialCase> special_cases;
  int loop_iterations_asked = 0;
  int loop_iterations_run = 0;
};

// In a compute shader, from arguments in a buffer, which no compiler can fold.
Arithmetic measure_arithmetic(const DeviceOptions& options);

struct DeviceReport {
  DeviceInfo info;
  std::string type;  // "discrete GPU", "CPU"
  std::string api_version;
  std::string problem;    // Why its arithmetic could not be measured.
  Arithmetic arithmetic;  // Empty until measured.
};

// The devices of one driver, by index; none if it does not load. If there are any, it calls `while_loaded`.
std::vector<DeviceReport> list_devices(const Path& manifest, const std::function<void()>& while_loaded);

}  // namespace lux
