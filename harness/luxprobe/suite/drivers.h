// The Vulkan drivers of this machine. Each is examined in a process of its own, since one may crash or hide another.
#pragma once

#include "luxprobe/base/process.h"
#include "luxprobe/vulkan/inspection.h"

namespace lux {

enum class DriverState {
  ready,
  no_device,  // It loads, but finds no hardware of its kind.
  foreign,    // Built for another architecture.
  broken,
};

struct DriverReport {
  std::string manifest;
  std::string library;
  DriverState state = DriverState::broken;
  std::string problem;  // Unless it is ready: the cause and the way out.
  std::vector<DeviceReport> devices;
};

// The manifests that the loader would read, and then those of the SwiftShader that comes with a browser.
std::vector<Path> find_manifests();

// "lavapipe" for lvp_icd.x86_64.json.
std::string driver_nickname(const Path& manifest);

// Loads the driver into this process, and checks that it is the one that answers.
DriverReport examine_driver_here(const Path& manifest, bool with_arithmetic);

// The same, through `luxprobe doctor --in-process`.
DriverReport examine_driver(const Path& luxprobe, const Path& manifest, bool with_arithmetic,
                            const ProcessOptions& options);

// The output of `luxprobe doctor --json`.
std::string doctor_json(const LoaderReport& loader, const std::vector<DriverReport>& drivers);

}  // namespace lux
