#include "luxprobe/suite/goldens.h"
#include "subcommands.h"

namespace lux {
namespace {

struct ApproveOptions {
  Path golden_dir;
  Path out_dir;
  std::vector<std::string> selection;
};

}  // namespace

void declare_approve(Command parent) {
  const Command command = parent.subcommand("approve", "Accept a run's frames as the golden images; needs no device",
                                            "luxprobe approve goldens out\n"
                                            "luxprobe approve goldens downloaded/lavapipe 'sphere_*'");
  auto& options = command.options<ApproveOptions>();
  command.add("GOLDEN_DIR", options.golden_dir, "The folder that --golden names").required();
  command.add("OUT_DIR", options.out_dir, "The folder of a run, or of one column of a sweep").required();
  command.add("NAME", options.selection, "Probes, by name or glob; all by default");
  command.action([&options] {
    approve(options.golden_dir, options.out_dir, options.selection);
    return exit_holds;
  });
}

}  // namespace lux
