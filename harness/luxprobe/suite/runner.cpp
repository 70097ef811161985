#include "luxprobe/suite/runner.h"

#include <algorithm>
#include <iterator>
#include <limits>
#include <set>

#include "luxprobe/base/error.h"
#include "luxprobe/results/output_folder.h"

namespace lux {
namespace {

RunResult read_own_result(const Path& out_dir, const std::string& name) {
  RunResult run = read_results_json(result_file(out_dir, name));
  if (run.probes.size() != 1 || run.probes[0].name != name) {
    fail("{} does not hold the one result of {}", result_file(out_dir, name).string(), name);
  }
  return run;
}

std::string last_words(const ProcessResult& process) {
  constexpr std::size_t most = 4000;
  const std::string text = process.err.substr(0, process.err.find_last_not_of(" \r\n") + 1);
  return text.size() > most ? "..." + text.substr(text.size() - most) : text;
}

void overrule(ProbeResult& result, Status status, const std::string& reason) {
  result.status = status;
  add_message(result, reason);
}

// A probe from outside this project, or a broken one, may claim a pass that its own result does not bear out.
void audit(ProbeResult& result, const Path& out_dir) {
  if (result.status == Status::expected_fail) overrule(result, Status::fail, "only a baseline can expect a failure");
  result.in_baseline = false;
  for (CheckResult& check : result.checks) {
    check.of_goldens = false;
    if (check.status == Status::expected_fail) check.status = Status::fail;
    if (check.status == Status::pass && judged_value(check) == std::numeric_limits<double>::max()) {
      check.status = Status::fail;
      check.message = "the measurement is not finite";
    }
    if (is_passing(result.status) && check.status != Status::pass && check.status != Status::skip) {
      overrule(result, Status::fail, fmt::format("it claimed to pass, but '{}' did not", check.name));
    }
  }
  if (result.status == Status::pass && std::ranges::count(result.checks, Status::pass, &CheckResult::status) == 0) {
    overrule(result, Status::missing, "it claimed to pass, but checked nothing");
  }
  for (std::string* path : image_paths(result)) {
    if (in_own_folder(*path, result.name) && std::filesystem::is_regular_file(out_dir / *path)) continue;
    overrule(result, Status::missing, fmt::format("it lists {}, but wrote no such file in its folder", *path));
    path->clear();
  }
}

ProbeOutcome interpret(const ProbeProgram& probe, const ProcessResult& process, const Path& out_dir) {
  ProbeOutcome outcome{{.name = probe.name, .status = Status::missing}};
  ProbeResult& result = outcome.result;
  std::string unread = "it left no result.json";
  try {
    if (std::filesystem::exists(result_file(out_dir, probe.name))) {
      const RunResult run = read_own_result(out_dir, probe.name);
      outcome = {run.probes[0], run.device};
      result.column.clear();  // Or the reports would leave it out, as belonging to no column of theirs.
      audit(result, out_dir);
      unread.clear();
    }
  } catch (const std::runtime_error& error) {
    result.status = Status::missing;
    unread = error.what();
  }
  result.seconds = process.seconds;

  // A probe that skips everything has judged nothing, and alone exits with 2; among others that is no error.
  const bool skipped = result.status == Status::skip && process.exit_code == exit_cannot_judge;
  const bool failed = unread.empty() && !is_passing(result.status) && process.exit_code == exit_does_not_hold;
  if (process.timed_out) {
    overrule(result, Status::timeout, "it " + describe_ending(process) + "; see --timeout");
  } else if (skipped || failed || (process.exit_code == exit_holds && unread.empty())) {
    return outcome;
  } else if (process.exit_code == exit_cannot_judge) {
    outcome.judged = false;
    result.status = Status::missing;
    result.message = process.err.empty() ? probe.file.string() + " could not judge, and did not say why" : "";
  } else if (process.exit_code == exit_holds) {
    overrule(result, Status::missing, unread);
  } else {
    overrule(result, Status::crash, "it " + describe_ending(process));
  }
  add_message(result, last_words(process));
  return outcome;
}

std::set<Path> files_under(const Path& folder) {
  std::error_code absent;
  return {std::filesystem::recursive_directory_iterator(folder, absent), {}};
}

// A probe in another language keeps no ledger, so the suite keeps it for that probe.
void adopt_new_files(const Path& out_dir, ProbeResult& probe, const std::set<Path>& users_files) {
  if (is_ours(result_file(out_dir, probe.name))) return;
  std::vector<Path> files;
  for (const std::string* path : image_paths(probe)) {
    if (!users_files.contains(out_dir / *path)) files.push_back(out_dir / *path);
  }
  files.push_back(result_file(out_dir, probe.name));
  adopt(files);
}

}  // namespace

void run_probes(std::span<const ProbeProgram> probes, const Invocation& invocation, int jobs,
                const std::function<void(std::size_t, ProbeOutcome)>& done) {
  const Path& out_dir = invocation.out_dir;
  // A folder whose name starts with a dash must not look like an option.
  Dispatch how{.arguments = {out_dir.string().starts_with('-') ? "./" + out_dir.string() : out_dir.string()},
               .process = {.environment = invocation.environment,
                           .timeout_seconds = invocation.timeout_seconds,
                           .max_output_bytes = std::size_t{1} << 20},
               .jobs = jobs};
  std::ranges::copy(invocation.arguments, std::back_inserter(how.arguments));

  std::vector<std::set<Path>> users_files(probes.size());
  how.starting = [&](std::size_t index) {
    make_way_for_probe(out_dir, probes[index].name);
    users_files[index] = files_under(out_dir / probes[index].name);
  };
  how.ended = [&](std::size_t index, const ProcessResult& process) {
    ProbeOutcome outcome = interpret(probes[index], process, out_dir);
    adopt_new_files(out_dir, outcome.result, users_files[index]);
    std::vector<std::string> words = how.arguments;
    words.insert(words.begin(), probes[index].file.string());
    if (outcome.result.command.empty()) outcome.result.command = shell_line(words);
    done(index, std::move(outcome));
  };
  how.failed = [&](std::size_t index, const std::string& why) {
    done(index, {.result = {.name = probes[index].name, .status = Status::missing, .message = why}, .judged = false});
  };
  dispatch(probes, how);
}

}  // namespace lux
