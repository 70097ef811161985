// Where a system keeps Vulkan's loader and drivers, after "Driver Discovery" in the loader's LoaderDriverInterface.md.
#pragma once

#include <string>
#include <vector>

#include "luxprobe/base/files.h"

namespace lux {

struct VulkanInstallation {
  std::string loader;           // The library's name.
  std::string loader_advice;    // How to get it.
  std::string driver_advice;    // How to get a driver.
  std::string foreign_library;  // Part of the library_fault of a driver that is for another processor.
};

VulkanInstallation vulkan_installation();

// Manifests, and folders that may hold some, where the environment names none.
std::vector<Path> usual_driver_places();

}  // namespace lux
