#include "luxprobe/suite/approval.h"
#include "subcommands.h"

namespace lux {

void declare_approve(Command parent) {
  const Command command = parent.subcommand("approve", "Accept a run's frames as the golden images; needs no device",
                                            "luxprobe approve goldens out\n"
                                            "luxprobe approve goldens out --accept-failures\n"
                                            "luxprobe approve goldens downloaded/lavapipe 'sphere_*'");
  auto& options = command.options<Approval>();
  command.add("GOLDEN_DIR", options.golden_dir, "The folder that --golden names").required();
  command.add("OUT_DIR", options.out_dir, "The folder of a run, or of one column of a sweep").required();
  command.add("NAME", options.selection, "Probes, by name or glob; all by default");
  command.flag("--accept-failures", options.accept_failures,
               "Also accept failing probes as they are: their values, and which checks fail");
  command.action([&options] {
    approve(options);
    return exit_holds;
  });
}

}  // namespace lux
