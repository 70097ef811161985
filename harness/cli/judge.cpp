// luxprobe judge: the probes' verdict on what another engine made of an export.
#include "luxprobe/sources/judge_source.h"
#include "luxprobe/sources/layout.h"
#include "luxprobe/sources/scene_files.h"
#include "probe_arguments.h"
#include "subcommands.h"

namespace lux {
namespace {

struct JudgeOptions {
  Path folder;
  SuiteOptions suite;
  std::optional<Path> budgets;
};

SuiteResult judge(const JudgeOptions& options) {
  const std::vector<std::string> exported = exchange::read_exported_probes(options.folder);
  if (exported.empty()) fail("{} holds no probe's scenes; export them", options.folder.string());
  if (!exchange::has_frames(options.folder) && !exchange::has_results(options.folder)) {
    fail("{} has nothing to judge; the engine writes its images under {}/, or its numbers to {}",
         options.folder.string(), exchange::frames_folder, exchange::results_file);
  }
  SuiteOptions suite = with_arguments(options.suite, {.budgets = options.budgets});
  suite.selection = select_names(exported, suite.selection);
  for (std::vector<std::string>* command : {&suite.repeat, &suite.rerun}) {
    if (command->empty()) continue;
    command->front() = options.folder.string();
    command->insert(command->begin(), "judge");
  }
  suite.each.arguments.insert(suite.each.arguments.end(), {"--judge", options.folder.string()});
  return run_suite(suite);
}

}  // namespace

void declare_judge(Command parent) {
  const Command command = parent.subcommand("judge", "Judge another engine's frames or numbers; needs no device",
                                            "luxprobe judge scenes out\n"
                                            "luxprobe judge scenes out --budgets engine.toml --baseline known.csv");
  auto& options = command.options<JudgeOptions>();
  command.add("DIR", options.folder, "The export, with the engine's frames or results.jsonl in it").required();
  command.add("OUT_DIR", options.suite.each.out_dir, "Where the frames and the reports go").required();
  add_suite_options(command, options.suite);
  add_golden_option(command, options.suite);
  add_baseline_option(command, options.suite);
  add_budgets_option(command, options.budgets);
  command.action([&options] {
    const Path& out_dir = options.suite.each.out_dir;
    for (const char* input : {exchange::frames_folder, exchange::scenes_folder}) {
      if (std::error_code absent; std::filesystem::equivalent(out_dir, options.folder / input, absent)) {
        fail("{} holds the {} to judge, which this would overwrite; choose another OUT_DIR", out_dir.string(), input);
      }
    }
    return run_and_report(out_dir, input_files(options.suite, {.budgets = options.budgets}),
                          [&] { return judge(options); });
  });
}

}  // namespace lux
