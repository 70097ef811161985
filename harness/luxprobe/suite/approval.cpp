#include "luxprobe/suite/approval.h"

#include <algorithm>

#include "luxprobe/base/error.h"
#include "luxprobe/base/parallel.h"
#include "luxprobe/base/system.h"
#include "luxprobe/base/temporary_folder.h"
#include "luxprobe/base/terminal.h"
#include "luxprobe/results/probe_folder.h"
#include "luxprobe/suite/catalog.h"
#include "luxprobe/suite/golden_allowance.h"
#include "luxprobe/suite/golden_image.h"
#include "luxprobe/suite/goldens.h"
#include "luxprobe/suite/known_failures.h"

namespace lux {
namespace {

// What is to be kept of one probe.
struct Plan {
  std::optional<RunResult> earlier;
  std::vector<FrameResult> frames;
  std::vector<CheckResult> failures;
};

std::optional<ProbeResult> read_probes_own_result(const Path& out_dir, const std::string& name) {
  if (!std::filesystem::exists(result_file(out_dir, name))) return std::nullopt;
  RunResult run = read_results_json(result_file(out_dir, name));
  return run.probes.empty() ? std::nullopt : std::optional(std::move(run.probes.front()));
}

// Release 0.1.0 did not say in results.json which checks are the probe's own, but the probe's result.json has just
// those. That file also shows if the probe has been run by hand since, over the same frames.
void reconcile_with_own_result(ProbeResult& probe, const Path& out_dir) {
  const std::optional<ProbeResult> own = read_probes_own_result(out_dir, probe.name);
  const bool is_of_release = !probe.own_status;
  if (is_of_release) {
    probe.in_baseline = probe.status == Status::expected_fail;
    probe.own_status = probe.status == Status::unexpected_improvement ? Status::pass
                       : probe.in_baseline                            ? Status::fail
                                                                      : probe.status;
  }
  if (!own) return;
  if (is_of_release && probe.status != Status::crash && probe.status != Status::timeout) {
    probe.checks = own->checks;
    probe.own_status = own->status;
  }
  if (is_passing(*probe.own_status) && !is_passing(own->status)) {
    fail("{} fails its own checks in {}, so nothing was approved; run the suite again", probe.name, out_dir.string());
  }
}

std::vector<CheckResult> failures_to_accept(const ProbeResult& probe, const Plan& plan, const Approval& approval) {
  const Status status = *probe.own_status;
  std::vector<CheckResult> failures = own_failures(probe);
  const bool finished = (status == Status::fail || status == Status::missing) && has_only_acceptable_faults(probe);
  if (!is_passing(status) && !finished && !probe.in_baseline) {
    fail("{} has no whole result in {} ({}), so nothing was approved; fix it, or name the other probes", probe.name,
         approval.out_dir.string(), status == Status::fail ? "a check is missing" : status_name(status));
  }
  if (approval.accept_failures) return failures;

  const auto unknown = std::erase_if(failures, [&](const CheckResult& check) {
    return !plan.earlier || std::ranges::count(plan.earlier->probes[0].checks, check.name, &CheckResult::name) == 0;
  });
  if (unknown > 0 && !probe.in_baseline) {
    fail(
        "{} fails its own checks in {}, so nothing was approved; fix it, name the other probes, or keep it as it is "
        "with --accept-failures",
        probe.name, approval.out_dir.string());
  }
  return failures;
}

void require_approvable(const FrameResult& frame, const Plan& plan, const std::string& probe,
                        const Approval& approval) {
  if (!in_own_folder(golden_of(frame), probe)) {
    fail("the frame {} of {} has no values in {}; run the probe again", frame.name, probe, approval.out_dir.string());
  }
  const Path file = approval.out_dir / frame.rendered.values;
  const FrameResult* entry = recorded(plan.earlier, frame);
  if (count_not_finite(read_rgb(file)) > (entry != nullptr ? entry->not_finite.value_or(0) : 0) &&
      !approval.accept_failures) {
    fail("{} has a value that is not finite, so nothing was approved; fix it, or keep it with --accept-failures",
         file.string());
  }
  // A file that no record lists is somebody else's, unless an approval that was cut short wrote just this.
  const Path golden = approval.golden_dir / golden_of(frame);
  if (entry != nullptr || !std::filesystem::exists(golden)) return;
  const TemporaryFolder scratch;
  write_golden(scratch / "golden.exr", read_rgb(file), frame);
  if (read_file(golden, SIZE_MAX) != read_file(scratch / "golden.exr", SIZE_MAX)) {
    fail("{} is no approved image, and would be overwritten; move it, or name another folder", golden.string());
  }
}

Plan plan_for(const ProbeResult& probe, const Approval& approval) {
  Plan plan{read_record(approval.golden_dir, probe.name), frames_to_hold(probe, std::nullopt, approval.out_dir)};
  plan.failures = failures_to_accept(probe, plan, approval);
  for (const FrameResult& frame : plan.frames) require_approvable(frame, plan, probe.name, approval);
  return plan;
}

bool failures_are_as_recorded(const ProbeResult& probe, const Plan& plan) {
  if (!plan.earlier) return plan.failures.empty();
  const std::vector<CheckResult>& accepted = plan.earlier->probes[0].checks;
  return accepted.size() == plan.failures.size() && changes_to_known_failures(accepted, probe, false).empty();
}

// All of a probe's frames or none, so that its record is true of each. Returns a line that says what it did.
std::string approve_probe(const RunResult& run, const ProbeResult& probe, const Plan& plan, const GoldenGate& gate) {
  const std::vector<FrameResult> stale = orphans(plan.earlier, probe.name, plan.frames);
  // The record must list it, which after an approval that was cut short it may not; and be as exact as today's.
  const auto changed = std::ranges::count_if(plan.frames, [&](const FrameResult& frame) {
    const FrameResult* entry = recorded(plan.earlier, frame);
    return entry == nullptr || entry->golden_bits != golden_bits ||
           check_frame(frame, plan.earlier, gate).status != Status::pass ||
           (frame.on_knife_edges &&
            count_not_finite(read_rgb(gate.out_dir / frame.rendered.values)) != entry->not_finite.value_or(0));
  });
  if (changed == 0 && stale.empty() && failures_are_as_recorded(probe, plan)) {
    return fmt::format("{}: unchanged\n", printable(probe.name));
  }

  ProbeResult kept{
      .name = probe.name, .status = plan.failures.empty() ? Status::pass : Status::fail, .checks = plan.failures};
  int not_finite = 0;
  for (const FrameResult& frame : plan.frames) {
    const RgbImage image = read_rgb(gate.out_dir / frame.rendered.values);
    const Path file = gate.golden_dir / golden_of(frame);
    make_directories(file.parent_path());
    write_golden(file, image, frame);
    FrameResult& entry = kept.frames.emplace_back(FrameResult{
        frame.name, frame.width, frame.height, frame.exposure, {.values = golden_of(frame).generic_string()}});
    entry.on_knife_edges = frame.on_knife_edges;
    entry.golden_bits = golden_bits;
    if (const int count = count_not_finite(image); count > 0) entry.not_finite = count;
    not_finite += entry.not_finite.value_or(0);
  }
  for (const FrameResult& frame : stale) remove_file(gate.golden_dir / golden_of(frame));
  make_directories(gate.golden_dir / probe.name);
  write_results_json(gate.golden_dir / probe.name / approved_record,
                     {.device = run.device, .probes = {kept}, .version = run.version, .cpu = run.cpu});
  return fmt::format("{}: approved {} frames; {} new or changed, {} removed{}{}\n", printable(probe.name),
                     plan.frames.size(), changed, stale.size(),
                     plan.failures.empty() ? "" : fmt::format("; accepted {} failing checks", plan.failures.size()),
                     not_finite == 0 ? "" : fmt::format("; accepted {} NaN or infinite pixels", not_finite));
}

// One that has vanished was never started, so it has no command.
bool is_left_out(const ProbeResult& probe, const Approval& approval) {
  const Status status = *probe.own_status;
  if (status == Status::skip) return !std::filesystem::exists(approval.golden_dir / probe.name / approved_record);
  if (status == Status::crash || status == Status::timeout) return probe.in_baseline;
  return status == Status::missing && probe.command.empty();
}

}  // namespace

void approve(const Approval& approval) {
  const Path& golden_dir = approval.golden_dir;
  const Path& out_dir = approval.out_dir;
  require_apart(golden_dir, out_dir);
  if (std::filesystem::exists(golden_dir / "results.json"))
    fail("{} holds a run; the goldens' folder comes first", golden_dir.string());
  const DirectoryLock run_lock(out_dir);
  const RunResult run = read_results_json(out_dir / "results.json");
  if (!run.columns.empty())
    fail("{} has several columns; approve one, such as {}", out_dir.string(), (out_dir / run.columns[0].name).string());

  std::vector<std::string> names;
  std::ranges::transform(run.probes, std::back_inserter(names), &ProbeResult::name);
  names = select_names(names, approval.selection);
  std::vector<ProbeResult> probes;
  for (ProbeResult probe : run.probes) {
    if (std::ranges::count(names, probe.name) == 0) continue;
    reconcile_with_own_result(probe, out_dir);
    if (is_left_out(probe, approval)) {
      fmt::print("{}: left out, as it is {}\n", printable(probe.name), status_name(*probe.own_status));
    } else {
      std::erase_if(probe.checks, [](const CheckResult& check) { return check.of_goldens; });
      probes.push_back(std::move(probe));
    }
  }
  if (probes.empty()) fail("{} has no probe to approve", out_dir.string());

  std::vector<Plan> plans(probes.size());
  parallel_for(probes.size(), [&](std::size_t i) { plans[i] = plan_for(probes[i], approval); });
  make_directories(golden_dir);
  const DirectoryLock golden_lock(golden_dir);
  std::vector<std::string> lines(probes.size());
  parallel_for(probes.size(), [&](std::size_t i) {
    lines[i] = approve_probe(run, probes[i], plans[i], {golden_dir, out_dir, run.device});
  });
  for (const std::string& line : lines) fmt::print("{}", line);
}

}  // namespace lux
