// Many probes, held to a baseline and to approved images.
#pragma once

#include "luxprobe/base/command_line.h"
#include "luxprobe/suite/baseline.h"
#include "luxprobe/suite/runner.h"

namespace lux {

struct SuiteOptions {
  Invocation each;                     // How each probe is started.
  std::vector<std::string> selection;  // Names or globs; empty for all.
  std::vector<Path> probe_folders;     // Besides the folder of this executable.
  int jobs = default_jobs();
  std::optional<std::string> shard;  // "I/N"
  std::optional<Path> baseline;
  std::optional<Path> golden;
  bool verbose = false;  // Print the checks that pass, too.

  // The arguments of `luxprobe` that, with a probe's name after them, repeat its result: {"run", "out", "--validate"}.
  // --probes and --golden are added. If this is empty, the probe's own command stands.
  std::vector<std::string> repeat;
  // If those name copies of the user's files: the same with the files themselves, to try a fix with.
  std::vector<std::string> rerun;
  std::string shader_name;

  // By flag, the content behind each of the probes' arguments that bears on a verdict. Shards must agree on them.
  std::map<std::string, std::string> inputs;
};

// Declares the positional NAME..., and --probes, --jobs, --timeout, --shard and --verbose. Declare OUT_DIR first.
void add_suite_options(Command command, SuiteOptions& options);

// Declare --probes alone, and --baseline, which a sweep has for each column instead.
void add_probe_folders_option(Command command, std::vector<Path>& folders);
void add_baseline_option(Command command, SuiteOptions& options);

void add_golden_option(Command command, SuiteOptions& options);

struct SuiteResult {
  RunResult run;
  std::string cannot_judge;  // Why the run as a whole has no verdict, such as that there is no device.
};

// Runs the probes, and diagnoses their failures together. The caller holds the folder. No probe is ever retried.
SuiteResult run_suite(const SuiteOptions& options);
SuiteResult run_suite(const SuiteOptions& options, const Baseline& baseline);  // For one that has been read already.

// The whole of a command: takes the folder, removes its earlier reports, does the work, writes the reports and prints
// the totals. None of the files in `inputs` is lost. Returns the exit code; where there is no verdict, it writes the
// reports and then throws.
int run_and_report(const Path& out_dir, const std::vector<Path>& inputs, const std::function<SuiteResult()>& work);

}  // namespace lux
