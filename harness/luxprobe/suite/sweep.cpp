#include "luxprobe/suite/sweep.h"

#include <algorithm>

#include "luxprobe/base/system.h"
#include "luxprobe/base/terminal.h"
#include "luxprobe/report/reports.h"
#include "luxprobe/suite/baseline.h"
#include "luxprobe/suite/columns.h"
#include "luxprobe/suite/drivers.h"
#include "luxprobe/suite/goldens.h"

namespace lux {
namespace {

struct SweepColumn {
  std::string name;
  DeviceOptions device;
  Baseline baseline;
  Environment environment;
};

// "a=b=c" gives "a" and "b=c". Without an equals sign, the first is `otherwise`.
std::pair<std::string, std::string> split_at_equals(const std::string& text, const std::string& otherwise) {
  const std::size_t equals = text.find('=');
  if (equals == std::string::npos) return {otherwise, text};
  return {text.substr(0, equals), text.substr(equals + 1)};
}

std::vector<SweepColumn> name_columns(const SweepOptions& sweep) {
  std::vector<SweepColumn> columns;
  std::vector<std::string> drivers = sweep.drivers;
  if (drivers.empty()) {
    for (const Path& manifest : find_manifests()) drivers.push_back("=" + manifest.string());
  }
  for (const std::string& driver : drivers) {
    const auto [given, manifest] = split_at_equals(driver, "");
    if (manifest.empty()) fail("--driver {} names no manifest", printable(driver));
    const std::string wanted = given.empty() ? driver_nickname(manifest) : given;
    require_column_name(wanted);
    std::string name = wanted;
    for (int number = 2; std::ranges::count(columns, name, &SweepColumn::name) > 0; ++number) {
      if (!given.empty()) fail("two drivers are named {}; give each a name of its own", given);
      name = fmt::format("{}-{}", wanted, number);
    }
    columns.push_back({.name = name, .device = {.driver = manifest}});
  }
  return columns;
}

void apply(std::vector<SweepColumn>& columns, std::string_view flag, const std::vector<std::string>& settings,
           const std::function<void(SweepColumn&, const std::string&)>& set) {
  for (const std::string& setting : settings) {
    const auto [pattern, value] = split_at_equals(setting, "*");
    std::string names;
    bool matched = false;
    for (SweepColumn& column : columns) {
      names += (names.empty() ? "" : ", ") + column.name;
      if (pattern != column.name && !matches_glob(pattern, column.name)) continue;
      set(column, value);
      matched = true;
    }
    if (!matched) fail("{} {} is for no column; the columns are {}", flag, printable(setting), names);
  }
}

std::vector<SweepColumn> plan_columns(const SweepOptions& sweep) {
  std::vector<SweepColumn> columns = name_columns(sweep);
  std::map<std::string, Baseline>
      baselines;  // Each is read once, and now: it may be a pipe, or a column's results.csv.
  apply(columns, "--baseline", sweep.baselines, [&](SweepColumn& column, const std::string& file) {
    if (!baselines.contains(file)) baselines[file] = read_baseline_of_columns(file);
    column.baseline = baseline_for(baselines[file], column.name);
  });
  apply(columns, "--device", sweep.devices,
        [](SweepColumn& column, const std::string& device) { column.device.device = device; });
  apply(columns, "--env", sweep.environment, [](SweepColumn& column, const std::string& assignment) {
    const auto [variable, value] = split_at_equals(assignment, "");
    if (variable.empty()) fail("--env takes COLUMN=VARIABLE=VALUE, where the column may be '*'");
    column.environment[variable] = value;
  });
  return columns;
}

SuiteOptions options_for(SuiteOptions options, const SweepColumn& column) {
  options.each.out_dir /= column.name;
  options.each.environment.insert(column.environment.begin(), column.environment.end());
  for (const std::string& argument : to_arguments(column.device)) {
    options.each.arguments.push_back(argument);
    if (!options.repeat.empty()) options.repeat.push_back(argument);
    if (!options.rerun.empty()) options.rerun.push_back(argument);
  }
  return options;
}

RunResult failed_column(const SuiteOptions& options, const Path& manifest, const std::string& problem) {
  fmt::print("{}  {}\n", colored("Missing", Color::red), printable(problem));
  RunResult run{.cpu = cpu_name()};
  std::vector<ProbeProgram> probes = select_probes(find_probes(options.probe_folders), options.selection);
  if (options.shard) run.shard = take_shard(probes, *options.shard);
  const std::string command = shell_line({"luxprobe", "doctor", "--driver", manifest.string()});
  for (const ProbeProgram& probe : probes) {
    run.probes.push_back({.name = probe.name, .status = Status::missing, .message = problem, .command = command});
  }
  return run;
}

RunResult run_column(const SuiteOptions& options, const Baseline& baseline, const DriverReport& driver) {
  if (driver.state != DriverState::ready) {
    return failed_column(options, driver.manifest,
                         fmt::format("the driver of {}: {}", driver.manifest, driver.problem));
  }
  const SuiteResult suite = run_suite(options, baseline);
  const std::string answered = describe(suite.run.device);
  const auto is_it = [&](const DeviceReport& device) { return describe(device.info) == answered; };
  if (!answered.empty() && std::ranges::none_of(driver.devices, is_it)) {
    return failed_column(options, driver.manifest,
                         fmt::format("{} answered, which is no device of {}", answered, driver.library));
  }
  if (!suite.cannot_judge.empty())
    fmt::print("{}  {}\n", colored("Missing", Color::red), printable(suite.cannot_judge));
  return suite.run;
}

}  // namespace

std::vector<Path> baseline_files(const SweepOptions& sweep) {
  std::vector<Path> files;
  for (const std::string& setting : sweep.baselines) files.emplace_back(split_at_equals(setting, "*").second);
  return files;
}

void make_way_for_columns(const Path& out_dir, const SweepOptions& sweep) {
  for (const SweepColumn& column : name_columns(sweep)) {
    const Path folder = out_dir / column.name;
    if (!std::filesystem::is_directory(folder)) continue;
    require_no_goldens(folder);
    const DirectoryLock lock(folder);
    make_way_for_reports(folder);
  }
}

RunResult run_sweep(const SuiteOptions& suite, const SweepOptions& sweep) {
  const std::vector<SweepColumn> columns = plan_columns(sweep);
  std::vector<NamedRun> runs;
  for (const SweepColumn& column : columns) {
    const SuiteOptions options = options_for(suite, column);
    const DriverReport driver =
        examine_driver(this_executable(), *column.device.driver, false,
                       {.environment = options.each.environment, .timeout_seconds = options.each.timeout_seconds});
    // Distributions install drivers for hardware that the machine lacks. One that was asked for by name must run.
    if (sweep.drivers.empty() && (driver.state == DriverState::no_device || driver.state == DriverState::foreign)) {
      fmt::print(stderr, "Leaving out {}: it has no device here.\n", driver.manifest);
      continue;
    }
    fmt::print("\n== {}: {}\n", column.name, printable(driver.library.empty() ? driver.manifest : driver.library));
    make_directories(options.each.out_dir);
    const DirectoryLock lock(options.each.out_dir);
    runs.push_back({column.name, run_column(options, column.baseline, driver)});
    write_results(options.each.out_dir, runs.back().run);
  }
  if (runs.empty())
    fail("no Vulkan driver with a device was found; install mesa-vulkan-drivers, or run 'luxprobe doctor'");
  return side_by_side(suite.each.out_dir, runs);
}

}  // namespace lux
