#include <algorithm>

#include "luxprobe/base/system.h"
#include "luxprobe/base/terminal.h"
#include "luxprobe/suite/drivers.h"
#include "subcommands.h"

namespace lux {
namespace {

struct DoctorOptions {
  std::vector<Path> manifests;
  bool json = false;
  bool quick = false;
  bool in_process = false;
};

bool within_bound(const FunctionAccuracy& accuracy) { return accuracy.share_of_bound <= 1; }

bool is_sound(const DriverReport& driver) {
  return driver.state != DriverState::broken && std::ranges::all_of(driver.devices, [](const DeviceReport& device) {
           return device.problem.empty() && std::ranges::all_of(device.arithmetic.functions, within_bound);
         });
}

void print_arithmetic(const Arithmetic& arithmetic) {
  fmt::print("    {:<12}  {:>14}  {:>14}  {:>10}  {}\n", "", "absolute error", "relative error", "bound used",
             "Vulkan's bound");
  for (const FunctionAccuracy& each : arithmetic.functions) {
    const std::string share = fmt::format("{:>9.1f}%", 100 * each.share_of_bound);
    fmt::print("    {:<12}  {:>14.1e}  {:>14.1e}  {}  {}{}\n", each.function, each.absolute_error, each.relative_error,
               colored(share, within_bound(each) ? Color::green : Color::red), each.bound,
               within_bound(each) ? "" : ": EXCEEDED");
  }
  for (const SpecialCase& each : arithmetic.special_cases) {
    const std::string note =
        each.result == each.ieee ? "" : fmt::format("  (C gives {}; Vulkan allows either)", each.ieee);
    fmt::print("    {:<28}= {}{}\n", each.expression, each.result, colored(note, Color::dim));
  }
  if (arithmetic.loop_iterations_run == arithmetic.loop_iterations_asked) {
    fmt::print("    a loop of {} iterations runs to its end\n", arithmetic.loop_iterations_asked);
  } else {
    const std::string warning = fmt::format("loops end silently after {} iterations", arithmetic.loop_iterations_run);
    fmt::print("    {}; split longer work into passes\n", colored(warning, Color::yellow));
  }
}

void print_driver(const DriverReport& driver) {
  fmt::print("\nDriver {}\n  manifest  {}\n", printable(driver_nickname(driver.manifest)), printable(driver.manifest));
  if (!driver.library.empty()) fmt::print("  library   {}\n", printable(driver.library));
  if (driver.state == DriverState::broken) {
    fmt::print("  {}    {}\n", colored("broken", Color::red), printable(driver.problem));
  }
  if (driver.state == DriverState::no_device) fmt::print("  unused    {}\n", driver.problem);
  if (driver.state == DriverState::foreign) fmt::print("  unused    it is for another architecture\n");
  for (std::size_t index = 0; index < driver.devices.size(); ++index) {
    const DeviceReport& device = driver.devices[index];
    fmt::print("  device {}  {}; {}, Vulkan {}\n", index, printable(describe(device.info)), device.type,
               device.api_version);
    if (!device.problem.empty()) fmt::print("    {}\n", colored(printable(device.problem), Color::red));
    if (!device.arithmetic.functions.empty()) print_arithmetic(device.arithmetic);
  }
}

void print_loader(const LoaderReport& loader) {
  if (loader.library.empty()) return;
  fmt::print("Loader  {}, Vulkan {}\n", loader.library, loader.version);
  for (const std::string& layer : loader.layers) fmt::print("Layer   {}\n", printable(layer));
  if (std::ranges::count(loader.layers, "VK_LAYER_KHRONOS_validation") == 0) {
    fmt::print("{}; install vulkan-validationlayers\n", colored("The layer for --validate is missing", Color::yellow));
  }
}

int doctor(const DoctorOptions& options) {
  const LoaderReport loader = inspect_loader();
  std::vector<DriverReport> drivers;
  if (!options.json) print_loader(loader);
  for (const Path& manifest : options.manifests.empty() ? find_manifests() : options.manifests) {
    drivers.push_back(options.in_process
                          ? examine_driver_here(manifest, !options.quick)
                          : examine_driver(this_executable(), manifest, !options.quick, {.timeout_seconds = 60}));
    if (!options.json) print_driver(drivers.back());
  }
  if (options.json) fmt::print("{}", doctor_json(loader, drivers));

  if (loader.library.empty()) fail("{}", no_loader_message());
  if (std::ranges::count(drivers, DriverState::ready, &DriverReport::state) == 0) {
    fail(
        "no driver has a device; install mesa-vulkan-drivers for a software one, and check VK_DRIVER_FILES and "
        "VK_ICD_FILENAMES");
  }
  return std::ranges::all_of(drivers, is_sound) ? exit_holds : exit_does_not_hold;
}

}  // namespace

void declare_doctor(Command parent) {
  const Command command =
      parent.subcommand("doctor", "Name the loader, layers and drivers, and measure each device's arithmetic",
                        "luxprobe doctor\n"
                        "luxprobe doctor --json --driver build/lvp_icd.json");
  auto& options = command.options<DoctorOptions>();
  command.add("--driver MANIFEST.json", options.manifests, "Examine these drivers, in place of those found");
  command.flag("--json", options.json, "Print one JSON object");
  command.flag("--quick", options.quick, "Leave out the arithmetic");
  command.flag("--in-process", options.in_process, "Load the driver into this process, as a debugger needs");
  command.action([&options] { return doctor(options); });
}

}  // namespace lux
