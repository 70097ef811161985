#include "luxprobe/suite/drivers.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "luxprobe/base/error.h"
#include "luxprobe/base/path_list.h"
#include "luxprobe/base/system.h"
#include "luxprobe/base/vulkan_places.h"

namespace lux {

NLOHMANN_JSON_SERIALIZE_ENUM(DriverState, {{DriverState::broken, "broken"},
                                           {DriverState::ready, "ready"},
                                           {DriverState::no_device, "no device"},
                                           {DriverState::foreign, "foreign"}})
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(DeviceInfo, name, driver, driver_id, driver_version)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(FunctionAccuracy, function, absolute_error, relative_error, bound, share_of_bound)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SpecialCase, expression, result, ieee)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Arithmetic, functions, special_cases, loop_iterations_asked, loop_iterations_run)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(DeviceReport, info, type, api_version, problem, arithmetic)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(DriverReport, manifest, library, state, problem, devices)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(LoaderReport, library, version, layers)

namespace {

constexpr const char* driver_entry = "vk_icdGetInstanceProcAddr";

std::vector<Path> places_to_look() {
  for (const char* variable : {"VK_DRIVER_FILES", "VK_ICD_FILENAMES"}) {
    if (!paths_in(variable).empty()) return paths_in(variable);
  }
  std::vector<Path> places = paths_in("VK_ADD_DRIVER_FILES");
  for (const Path& place : usual_driver_places()) places.push_back(place);
  return places;
}

// A bare name is for the dynamic linker to find; a relative path starts at the manifest.
std::string library_of(const Path& manifest) {
  const auto json = nlohmann::json::parse(read_text(manifest), nullptr, false);
  const auto key = "/ICD/library_path"_json_pointer;
  if (!json.contains(key) || !json[key].is_string() || json[key].get<std::string>().empty()) {
    fail("{} is no driver manifest: that is JSON with a library_path in its ICD", manifest.string());
  }
  const Path library = json[key].get<std::string>();
  return (library.has_parent_path() ? std::filesystem::absolute(manifest).parent_path() / library : library).string();
}

// Files that are no manifests are another examination's to report.
std::vector<std::string> libraries_of(const std::vector<Path>& manifests) {
  std::vector<std::string> libraries;
  for (const Path& manifest : manifests) {
    try {
      libraries.push_back(library_of(manifest));
    } catch (const std::runtime_error&) {
      continue;
    }
  }
  return libraries;
}

// The loader says only that no driver would do, so we load the library ourselves to learn why.
void explain_silence(DriverReport& report) {
  const std::string fault = library_fault(report.library, driver_entry);
  if (fault.empty()) {
    report.state = DriverState::no_device;
    report.problem = "it loads, but finds no device";
  } else {
    const bool is_foreign = fault.find(vulkan_installation().foreign_library) != std::string::npos;
    report.state = is_foreign ? DriverState::foreign : DriverState::broken;
    report.problem = fault + "; reinstall the driver, or correct its manifest";
  }
}

}  // namespace

std::vector<Path> find_manifests() {
  std::vector<Path> manifests;
  for (const Path& place : places_to_look()) {
    std::vector<Path> found;
    std::error_code not_a_folder;
    for (const auto& entry : std::filesystem::directory_iterator(place, not_a_folder)) found.push_back(entry.path());
    if (not_a_folder) found = {place};
    std::ranges::sort(found);
    for (const Path& file : found) {
      const Path manifest = std::filesystem::absolute(file).lexically_normal();
      if (file.extension() == ".json" && std::ranges::count(manifests, manifest) == 0) manifests.push_back(manifest);
    }
  }
  return manifests;
}

std::string driver_nickname(const Path& manifest) {
  std::string name = manifest.filename().string();
  name = name.substr(0, std::min(name.find("_icd"), name.find('.')));
  if (name.starts_with("vk_")) name.erase(0, 3);
  return name == "lvp" ? "lavapipe" : name.empty() ? "driver" : name;
}

DriverReport examine_driver_here(const Path& manifest, bool with_arithmetic) {
  DriverReport report{.manifest = manifest.string()};
  try {
    report.library = library_of(manifest);
    const std::vector<std::string> rivals = libraries_of(find_manifests());
    report.devices = list_devices(manifest, [&] {
      const std::optional<Path> asked = loaded_library(report.library);
      if (!asked) fail("another driver answered in place of {}; check the loader's environment", report.library);
      report.library = asked->string();
      for (const std::string& rival : rivals) {
        if (loaded_library(rival).value_or(*asked) != *asked && library_fault(rival, driver_entry).empty()) {
          fail("{} was loaded as well; check the loader's environment", rival);
        }
      }
    });
  } catch (const std::runtime_error& error) {
    report.problem = error.what();
    return report;
  }
  report.state = DriverState::ready;
  if (report.devices.empty()) explain_silence(report);
  for (std::size_t index = 0; with_arithmetic && index < report.devices.size(); ++index) {
    try {
      report.devices[index].arithmetic = measure_arithmetic({.device = std::to_string(index), .driver = manifest});
    } catch (const std::runtime_error& error) {
      report.devices[index].problem = error.what();
    }
  }
  return report;
}

DriverReport examine_driver(const Path& luxprobe, const Path& manifest, bool with_arithmetic,
                            const ProcessOptions& options) {
  std::vector<std::string> arguments = {"doctor", "--in-process", "--json", "--driver", manifest.string()};
  if (!with_arithmetic) arguments.emplace_back("--quick");
  const ProcessResult child = run_process(luxprobe, arguments, options);
  // Drivers and layers sometimes print to stdout.
  const std::size_t start = std::min(child.out.rfind("{\n \"drivers\""), child.out.size());
  const auto json = nlohmann::json::parse(child.out.substr(start, child.out.rfind("\n}") + 2 - start), nullptr, false);
  if (child.exit_code >= 0 && json.is_object()) return json.at("drivers").at(0);
  return {
      .manifest = manifest.string(),
      .problem = fmt::format("the process that loaded it {}\n{}", describe_ending(child), child.err.substr(0, 2000))};
}

std::string doctor_json(const LoaderReport& loader, const std::vector<DriverReport>& drivers) {
  const nlohmann::json json = {{"format", 1}, {"version", version()}, {"loader", loader}, {"drivers", drivers}};
  return json.dump(1, ' ', false, nlohmann::json::error_handler_t::replace) + '\n';
}

}  // namespace lux
