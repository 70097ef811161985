// luxprobe budget: today's errors, with headroom, as the limits from now on.
#include <algorithm>

#include "luxprobe/base/terminal.h"
#include "luxprobe/budget/ratchet.h"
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

  if (std::ranges::all_of(run.probes, [](const ProbeResult& probe) { return probe.status == Status::skip; })) {
    fail("{} judged nothing, so it has no errors to accept", options.run_folder.string());
  }
  const std::string text = read_budgets_text_if_any(options.file);
  const auto [changes, inexcusable] = ratchet(parse_budgets(text, options.file), run, options.ratchet);
  write_budgets_text(options.file, with_limits(text, changes));
  for (const LimitChange& change : changes) {
    fmt::print("{}, {}: {}\n", printable(change.probe), printable(change.check), change.limit);
  }
  for (const std::string& failure : inexcusable) fmt::print("no limit for {}\n", printable(failure));
  fmt::print("{} limits were set in {}\n", changes.size(), options.file.string());
  if (!inexcusable.empty()) {
    fmt::print(
        "To freeze the rest as it is, and fail on any change: luxprobe approve GOLDEN_DIR {} --accept-failures\n",
        printable(options.run_folder.string()));
  }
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
