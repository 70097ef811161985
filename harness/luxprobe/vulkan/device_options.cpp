#include "luxprobe/vulkan/device_options.h"

namespace lux {

void add_device_options(Command command, DeviceOptions& options) {
  command.add("--device INDEX|NAME", options.device, "The device, by its index or part of its name");
  command.add("--driver MANIFEST.json", options.driver, "Load this Vulkan driver and no other");
  command.flag("--validate", options.validate, "Run under the Khronos validation layer; any message from it fails");
}

std::vector<std::string> to_arguments(const DeviceOptions& options) {
  std::vector<std::string> arguments;
  if (options.device) arguments.insert(arguments.end(), {"--device", *options.device});
  if (options.driver) arguments.insert(arguments.end(), {"--driver", options.driver->string()});
  if (options.validate) arguments.emplace_back("--validate");
  return arguments;
}

}  // namespace lux
