#include "luxprobe/suite/sweep.h"

#include <algorithm>
#include <iterator>

#include "probe_arguments.h"
#include "subcommands.h"

namespace lux {
namespace {

struct Options {
  SuiteOptions suite;
  SweepOptions sweep;
  ProbeArguments probes;
};

}  // namespace

void declare_sweep(Command parent) {
  const Command command = parent.subcommand(
      "sweep", "Run the probes on every driver, and compare them in one report",
      "luxprobe sweep out\n"
      "luxprobe sweep out --driver old=old/lvp_icd.json --driver new=new/lvp_icd.json --baseline old=old.csv\n"
      "luxprobe sweep out --env lavapipe=LP_NATIVE_VECTOR_WIDTH=128");
  auto& options = command.options<Options>();
  command.add("OUT_DIR", options.suite.each.out_dir, "Where the joint report goes, and a folder for each driver")
      .required();
  add_suite_options(command, options.suite);
  command.add("--driver NAME=MANIFEST.json", options.sweep.drivers, "A column; by default, one for each driver found");
  command.add("--baseline [COLUMN=]FILE", options.sweep.baselines, "Known failures, for one column or for all");
  command.add("--device [COLUMN=]INDEX|NAME", options.sweep.devices, "The device, for one column or for all");
  command.add("--env COLUMN=VARIABLE=VALUE", options.sweep.environment, "An environment variable; '*' is every column");
  add_golden_option(command, options.suite);
  command.flag("--validate", options.probes.device.validate, "Run under the Khronos validation layer");
  add_probe_arguments(command, options.probes);

  command.action([&options] {
    std::vector<Path> inputs = input_files(options.suite, options.probes);
    std::ranges::copy(baseline_files(options.sweep), std::back_inserter(inputs));
    return run_and_report(options.suite.each.out_dir, inputs, [&] {
      make_way_for_columns(options.suite.each.out_dir, options.sweep);
      return SuiteResult{run_sweep(with_arguments(options.suite, options.probes), options.sweep)};
    });
  });
}

}  // namespace lux
