// Choosing a device, and the ways in which one fails. No Vulkan header is needed to use these.
#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "luxprobe/base/command_line.h"

namespace lux {

struct DeviceOptions {
  std::optional<std::string> device;  // An index, or part of a name. By default a real GPU comes before a software one.
  std::optional<Path> driver;         // A driver's manifest.
  bool validate = false;
};

// Declares --device, --driver and --validate.
void add_device_options(Command command, DeviceOptions& options);

// The same options, spelled for another process.
std::vector<std::string> to_arguments(const DeviceOptions& options);

// The device was lost, hung, or returned a target that it never wrote.
struct DeviceLost : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// The warnings and errors that the validation layer has given in this process. Ask once the device is destroyed, since
// that is when leaks are reported.
std::vector<std::string> validation_messages();

}  // namespace lux
