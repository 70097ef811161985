#include "luxprobe/suite/suite.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "luxprobe/base/parallel.h"
#include "luxprobe/base/system.h"
#include "luxprobe/base/temporary_folder.h"
#include "luxprobe/base/terminal.h"
#include "luxprobe/diagnosis/diagnosis.h"
#include "luxprobe/report/reports.h"
#include "luxprobe/results/causes.h"
#include "luxprobe/results/output_folder.h"
#include "luxprobe/sheet/sheet.h"
#include "luxprobe/suite/baseline.h"
#include "luxprobe/suite/columns.h"
#include "luxprobe/suite/goldens.h"
#include "luxprobe/suite/shard_settings.h"

namespace lux {
namespace {

std::string repeat_command(const SuiteOptions& options, const std::vector<std::string>& arguments,
                           const std::string& name) {
  const Path nearby = std::filesystem::proximate(this_executable());
  std::vector<std::string> words{lies_within(nearby, ".") ? ("." / nearby).string() : this_executable().string()};
  words.insert(words.end(), arguments.begin(), arguments.end());
  for (const Path& folder : options.probe_folders) words.insert(words.end(), {"--probes", folder.string()});
  if (options.golden) words.insert(words.end(), {"--golden", options.golden->string()});
  words.push_back(name);
  return shell_prefix(options.each.environment) + shell_line(words);
}

// A probe that was renamed, or is no longer built, must not drop out of the gate unnoticed.
std::vector<ProbeResult> vanished_probes(const std::vector<ProbeProgram>& probes, const Baseline& baseline,
                                         const std::optional<Path>& golden) {
  std::map<std::string, std::string> remedies;
  for (const auto& [name, status] : baseline.expected)
    remedies[name] = "remove its line from " + baseline.file.string();
  for (const std::string& name : golden ? approved_probes(*golden) : std::vector<std::string>()) {
    remedies[name] += (remedies[name].empty() ? "delete " : " and delete ") + (*golden / name).string();
  }
  for (const ProbeProgram& probe : probes) remedies.erase(probe.name);
  std::vector<ProbeResult> results;
  for (const auto& [name, remedy] : remedies) {
    results.push_back(
        {.name = name, .status = Status::missing, .message = "there is no such probe; restore it, or " + remedy});
  }
  return results;
}

// The report names one device, so that must be the one on which everything ran.
void take_device(SuiteResult& suite, ProbeOutcome& outcome) {
  DeviceInfo& device = suite.run.device;
  if (device.name.empty()) device = outcome.device;
  if (outcome.device.name.empty() || describe(outcome.device) == describe(device)) return;
  outcome.judged = false;
  outcome.result.own_status = outcome.result.status = Status::missing;
  outcome.result.in_baseline = false;
  outcome.result.message = fmt::format("{} ran on {}, but others on {}; choose one with --device", outcome.result.name,
                                       describe(outcome.device), describe(device));
}

void diagnose_together(RunResult& run, const Path& dossiers) {
  const auto has_a_failure = [](const ProbeResult& probe) {
    return !std::ranges::all_of(probe.checks, &std::string::empty, &CheckResult::subject);
  };
  if (std::ranges::none_of(run.probes, has_a_failure)) return;
  std::vector<diagnosis::Patient> patients;
  for (ProbeResult& probe : run.probes) {
    std::optional<diagnosis::Dossier> dossier = diagnosis::read_dossier(dossiers / probe.name);
    // A probe may end between leaving its dossier and its result.
    if (dossier && !probe.checks.empty()) patients.push_back({std::move(*dossier), probe.checks});
  }
  diagnosis::diagnose(patients);
}

// What passes but must not be forgotten, such as a known failure.
std::string describe_reminders(const RunResult& run) {
  std::map<std::string, std::vector<std::string>> probes_by_message;
  for (const ProbeResult& probe : run.probes) {
    const bool is_judged = is_passing(probe.status) && probe.status != Status::skip;
    if (is_judged && !probe.message.empty()) probes_by_message[probe.message].push_back(full_name(probe));
  }
  std::string text;
  for (const auto& [message, probes] : probes_by_message) {
    text += indented(fmt::format("{}: {}", fmt::join(probes, ", "), message), 0);
  }
  return text;
}

// With no failure to make room for, there is room to say what was judged.
std::string describe_passes(const RunResult& run) {
  std::string text;
  if (!holds(run) || !run.columns.empty()) return text;
  for (ProbeResult probe : run.probes) {
    probe.checks.clear();
    probe.message.clear();
    if (probe.status == Status::pass) text += describe(probe);
  }
  return text;
}

std::string verdict_line(const RunResult& run) {
  std::set<std::string> caveats;
  for (const ProbeResult& probe : run.probes) {
    if (!probe.caveat.empty()) caveats.insert("; " + printable(probe.caveat));
  }
  return fmt::format("{}: {}{}; {}{}\n", holds(run) ? colored("Passed", Color::green) : colored("Failed", Color::red),
                     describe_totals(run), run.device.name.empty() ? "" : " on " + printable(describe(run.device)),
                     describe_check_totals(run), fmt::join(caveats, ""));
}

}  // namespace

void add_probe_folders_option(Command command, std::vector<Path>& folders) {
  command.add("--probes DIR", folders, "Also take the probe_NAME executables in this folder");
}

void add_baseline_option(Command command, SuiteOptions& options) {
  command.add("--baseline FILE", options.baseline, "Known failures, as name,Status on each line");
}

void add_golden_option(Command command, SuiteOptions& options) {
  command.add("--golden DIR", options.golden,
              "Also hold each probe to the frames and failures approved in this folder");
}

void add_suite_options(Command command, SuiteOptions& options) {
  command.add("NAME", options.selection, "Probes, by name or glob; all by default");
  add_probe_folders_option(command, options.probe_folders);
  command.add("--jobs N", options.jobs, fmt::format("Probes to run at once; {} by default", options.jobs))
      .between(1, 128);
  command
      .add("--timeout SECONDS", options.each.timeout_seconds,
           fmt::format("How long one probe may take; {} by default", options.each.timeout_seconds))
      .between(0.001, 1e6);
  command.add("--shard I/N", options.shard, "Run only the Ith of N shares, for 'luxprobe merge' to join");
  command.flag("--verbose", options.verbose, "Print every check, and not only the causes of failure");
}

SuiteResult run_suite(const SuiteOptions& options) {
  return run_suite(options, options.baseline ? read_baseline(*options.baseline) : Baseline());
}

SuiteResult run_suite(const SuiteOptions& options, const Baseline& baseline) {
  SuiteResult suite{{.cpu = cpu_name()}};
  const std::vector<ProbeProgram> known = find_probes(options.probe_folders);
  std::vector<ProbeProgram> probes = select_probes(known, options.selection);
  if (options.shard) suite.run.shard = take_shard(probes, *options.shard);
  if (options.golden) require_apart(*options.golden, options.each.out_dir);
  if (options.shard) write_shard_settings(options, baseline);

  std::vector<ProbeOutcome> outcomes(probes.size());
  const TemporaryFolder dossiers;
  Invocation each = options.each;
  each.environment[diagnosis::dossiers_variable] = dossiers.path().string();
  ProgressBar progress("probes", probes.size());
  run_probes(probes, each, options.jobs, [&](std::size_t index, ProbeOutcome outcome) {
    ProbeResult& result = outcome.result;
    if (!options.repeat.empty()) result.command = repeat_command(options, options.repeat, result.name);
    if (!options.rerun.empty()) result.rerun_command = repeat_command(options, options.rerun, result.name);
    result.shader = options.shader_name;
    result.own_status = result.status;
    if (outcome.judged) {
      apply_baseline(baseline, result);
      // After the baseline, so that no line of it can excuse a changed or missing image.
      if (options.golden) hold_to_goldens(result, {*options.golden, options.each.out_dir, outcome.device});
    }
    outcomes[index] = std::move(outcome);
    progress.advance();
  });

  for (ProbeOutcome& outcome : outcomes) {
    take_device(suite, outcome);
    if (!outcome.judged && suite.cannot_judge.empty()) suite.cannot_judge = outcome.result.message;
    suite.run.probes.push_back(std::move(outcome.result));
  }
  for (const ProbeResult& result : vanished_probes(known, baseline, options.golden)) {
    suite.run.probes.push_back(result);
  }
  diagnose_together(suite.run, dossiers.path());
  parallel_for(outcomes.size(), [&](std::size_t index) {
    // The probe drew its own before it was diagnosed, or held to a baseline and goldens.
    ProbeResult& result = suite.run.probes[index];
    if (outcomes[index].judged && !result.frames.empty() && (result.sheet.empty() || result.status != Status::pass)) {
      write_sheet(options.each.out_dir, result);
    }
  });
  if (options.verbose) {
    for (const ProbeResult& probe : suite.run.probes) progress.print(describe(probe));
  }
  return suite;
}

int run_and_report(const Path& out_dir, const std::vector<Path>& inputs, const std::function<SuiteResult()>& work) {
  keep_freed_memory();
  require_no_goldens(out_dir);
  const OutputFolder out(out_dir, inputs);
  make_way_for_reports(out_dir);
  const auto [run, cannot_judge] = work();
  write_reports(out_dir, run);
  if (!cannot_judge.empty()) fail("{}", cannot_judge);

  if (!run.columns.empty()) fmt::print("{}", describe_matrix(run));
  if (!holds(run) && std::ranges::all_of(run.probes, is_passing, &ProbeResult::status)) {
    fail("every probe of {} was skipped, so nothing was judged; select others",
         run.columns.empty() ? "the run" : "a column");
  }
  fmt::print("{}{}{}Report: {}\n{}", describe_passes(run), describe_reminders(run), describe_causes(run),
             (out_dir / "report.html").string(), verdict_line(run));
  return holds(run) ? exit_holds : exit_does_not_hold;
}

}  // namespace lux
