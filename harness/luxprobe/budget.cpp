// luxprobe budget: today's errors, with headroom, as the limits from now on.
#include "luxprobe/budget/ratchet.h"
#include "luxprobe/support/terminal.h"
#include "subcommands.h"

namespace lux {
namespace {

struct BudgetOptions {
  Path run_folder;
  Path file;
  Ratchet ratchet;
};

int write_budgets(const BudgetOptions& options) {
  const RunResult run = read_results_json(options.run_folder / "results.json");
  if (!run.columns.empty()) fail("{} is a sweep; give the folder of one of its drivers", options.run_folder.string());
  const std::optional<std::string>& driver = options.ratchet.driver;
  if (driver && !names_device(*driver, run.device)) {
    fail("--for '{}' is no part of this run's device, {} ({})", *driver, run.device.name, run.device.driver);
  }

  const bool exists = std::filesystem::exists(options.file);
  Budgets budgets = exists ? read_budgets(options.file) : Budgets();
  const std::vector<std::string> inexcusable = ratchet(budgets, run, options.ratchet);
  write_file(options.file, with_new_limits(exists ? read_text(options.file) : "", budgets));

  std::size_t count = 0;
  for (const auto& [probe, checks] : driver ? budgets.driver_limits[*driver] : budgets.limits) count += checks.size();
  fmt::print("{} holds limits for {} checks\n", options.file.string(), count);
  for (const std::string& failure : inexcusable) fmt::print("no limit can excuse {}\n", printable(failure));
  return inexcusable.empty() ? exit_holds : exit_does_not_hold;
}

}  // namespace

void declare_budget(Command parent) {
  const Command command = parent.subcommand("budget", "Accept a run's errors, with headroom, as the limits from now on",
                                            "luxprobe budget out budgets.toml\n"
                                            "luxprobe budget out budgets.toml --for swiftshader --headroom 1.5");
  auto& options = command.options<BudgetOptions>();
  command.add("RUN_DIR", options.run_folder, "The folder of a run or a judgement").required();
  command.add("FILE", options.file, "The budgets to write, or whose limits to update").required();
  command.add("--headroom X", options.ratchet.headroom, "Each limit is today's error times this; 1.25 by default")
      .between(1, 100);
  command.add("--for DRIVER", options.ratchet.driver, "Only for devices or drivers with this in their name");
  command.action([&options] { return write_budgets(options); });
}

}  // namespace lux
