#include "luxprobe/suite/suite.h"
#include "luxprobe/vulkan/device_options.h"
#include "probe_arguments.h"
#include "subcommands.h"

namespace lux {
namespace {

struct RunOptions {
  SuiteOptions suite;
  ProbeArguments probes;
};

}  // namespace

void declare_run(Command parent) {
  const Command command = parent.subcommand("run", "Run probes, each in its own process, and write the reports",
                                            "luxprobe run out\n"
                                            "luxprobe run out 'sphere_*' --validate\n"
                                            "luxprobe run out --golden goldens --baseline known-failures.csv\n"
                                            "luxprobe run part2 --shard 2/4");
  auto& options = command.options<RunOptions>();
  command.add("OUT_DIR", options.suite.each.out_dir, "Where the frames and the reports go").required();
  add_suite_options(command, options.suite);
  add_golden_option(command, options.suite);
  add_baseline_option(command, options.suite);
  add_device_options(command, options.probes.device);
  add_probe_arguments(command, options.probes);

  command.action([&options] {
    return run_and_report(options.suite.each.out_dir, input_files(options.suite, options.probes),
                          [&] { return run_suite(with_arguments(options.suite, options.probes)); });
  });
}

}  // namespace lux
