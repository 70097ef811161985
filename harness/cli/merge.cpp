#include "luxprobe/suite/merge.h"

#include "luxprobe/suite/suite.h"
#include "subcommands.h"

namespace lux {
namespace {

struct MergeOptions {
  Path out_dir;
  std::vector<std::string> parts;
};

int merge(const MergeOptions& options) {
  for (const std::string& part : options.parts) {
    if (std::error_code absent; std::filesystem::equivalent(folder_of_part(part), options.out_dir, absent)) {
      fail("{} is a part, and merging into it would lose its results; choose another OUT_DIR",
           options.out_dir.string());
    }
  }
  return run_and_report(options.out_dir, {}, [&] {
    const RunResult run = merge_runs(options.out_dir, options.parts);
    return SuiteResult{run};
  });
}

}  // namespace

void declare_merge(Command parent) {
  const Command command = parent.subcommand("merge", "Join shards, or runs from several machines, into one report",
                                            "luxprobe merge out part1 part2 part3\n"
                                            "luxprobe merge out sweep nvidia=downloads/gpu-run");
  auto& options = command.options<MergeOptions>();
  command.add("OUT_DIR", options.out_dir, "Where the joint report and a copy of every frame go").required();
  command.add("PART", options.parts, "The folder of a run, a shard or a sweep; NAME=FOLDER names its column")
      .required();
  command.action([&options] { return merge(options); });
}

}  // namespace lux
