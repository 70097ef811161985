#include "luxprobe/suite/goldens.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "luxprobe/base/error.h"
#include "luxprobe/base/process.h"
#include "luxprobe/base/system.h"
#include "luxprobe/image/write.h"
#include "luxprobe/results/probe_folder.h"
#include "luxprobe/suite/golden_image.h"
#include "luxprobe/suite/known_failures.h"

namespace lux {
namespace {

std::string what_else_changed(const RunResult& record, const DeviceInfo& device) {
  std::string text;
  const auto compare = [&](std::string_view what, std::string_view then, std::string_view now) {
    if (then != now) text += fmt::format("{}{} {} (now {})", text.empty() ? "" : ", ", what, then, now);
  };
  compare("device", record.device.name, device.name);
  compare("driver", record.device.driver, device.driver);
  if (text.empty()) compare("driver version", record.device.driver_version, device.driver_version);
  compare("CPU", record.cpu, cpu_name());
  compare("luxprobe", record.version, version());
  return "the goldens were approved with " + (text.empty() ? "the same device, driver, CPU and version" : text);
}

bool any_has(const std::vector<CheckResult>& checks, Status status) {
  return std::ranges::count(checks, status, &CheckResult::status) > 0;
}

std::vector<CheckResult> check_frames(ProbeResult& probe, const std::optional<RunResult>& record,
                                      const GoldenGate& gate) {
  std::vector<CheckResult> checks;
  for (const FrameResult& frame : orphans(record, probe.name, probe.frames))
    checks.push_back(missing_golden(frame.name, "the probe no longer renders this frame"));
  for (const FrameResult& frame : frames_to_hold(probe, record, gate.out_dir)) {
    checks.push_back(check_frame(frame, record, gate));
    if (checks.back().status != Status::fail || frame.on_knife_edges) continue;
    const ImageFiles copy = std::ranges::find(probe.frames, frame.name, &FrameResult::name)->approved =
        approved_copy(frame);
    const RgbImage golden = read_rgb(gate.golden_dir / golden_of(frame));
    write_exr(gate.out_dir / copy.values, golden);
    write_png(gate.out_dir / copy.picture, golden, frame.exposure);
  }
  // Without the record, nothing would tell that a frame has vanished.
  if (!record && !checks.empty() && std::ranges::all_of(checks, is_passing, &CheckResult::status)) {
    checks.push_back(
        missing_golden("record", "there is no " + (gate.golden_dir / probe.name / approved_record).string()));
  }
  return checks;
}

// Returns whether they are all that is wrong with the probe.
bool excuse_accepted_failures(ProbeResult& probe, const std::vector<CheckResult>& accepted) {
  for (CheckResult& check : probe.checks) {
    if ((check.status == Status::fail || is_undecided(check)) &&
        std::ranges::count(accepted, check.name, &CheckResult::name) > 0) {
      check.status = Status::expected_fail;
    }
  }
  return any_has(probe.checks, Status::expected_fail) &&
         std::ranges::all_of(probe.checks, is_passing, &CheckResult::status);
}

// At every run, since one NaN spreads over a whole frame in the bloom.
void list_accepted_nans(ProbeResult& probe, const RunResult& record) {
  std::vector<std::string> places;
  for (const FrameResult& frame : record.probes[0].frames) {
    if (frame.not_finite) places.push_back(fmt::format("{} in {}", *frame.not_finite, frame.name));
  }
  if (places.empty()) return;
  constexpr std::size_t most_named = 3;  // The record has them all.
  const std::size_t more = places.size() - std::min(places.size(), most_named);
  places.resize(places.size() - more);
  if (more > 0) places.push_back(fmt::format("and some in {} more frames", more));
  if (probe.caveat.empty()) probe.caveat = "some values are accepted as NaN or infinite";
  add_message(probe, fmt::format("accepted as NaN or infinite: {}", fmt::join(places, ", ")));
}

void offer_approval(ProbeResult& probe, const GoldenGate& gate, bool with_failures) {
  std::vector<std::string> words = {"luxprobe", "approve", gate.golden_dir.string(), gate.out_dir.string()};
  if (with_failures) words.emplace_back("--accept-failures");
  probe.approve_command = shell_line(words);
  probe.approve_words = {shell_line({probe.name})};
  add_message(probe, fmt::format("{}: {} {}", with_failures ? "to keep it as it is" : "if they are right",
                                 probe.approve_command, probe.approve_words[0]));
}

}  // namespace

void hold_to_goldens(ProbeResult& probe, const GoldenGate& gate) {
  const bool is_too_noisy = probe.own_status == Status::missing && has_only_acceptable_faults(probe);
  const Status own = is_too_noisy ? Status::fail : probe.own_status.value();
  if (own != Status::pass && own != Status::skip && own != Status::fail &&
      !(own == Status::missing && probe.in_baseline))
    return;
  const std::optional<RunResult> record = read_record(gate.golden_dir, probe.name);
  bool fails_anew = own == Status::fail && !probe.in_baseline;
  if (fails_anew && !record) return offer_approval(probe, gate, true);

  std::vector<CheckResult> checks = check_frames(probe, record, gate);
  if (record) {
    const std::vector<CheckResult>& accepted = record->probes[0].checks;
    std::ranges::copy(changes_to_known_failures(accepted, probe, record->device != gate.device),
                      std::back_inserter(checks));
    if (excuse_accepted_failures(probe, accepted) && fails_anew)
      std::tie(probe.status, fails_anew) = std::pair(Status::expected_fail, false);
    list_accepted_nans(probe, *record);
  }
  probe.checks.insert(probe.checks.end(), checks.begin(), checks.end());
  if (!fails_anew && std::ranges::all_of(checks, is_passing, &CheckResult::status)) return;

  probe.status = fails_anew || any_has(checks, Status::fail) ? Status::fail
                 : any_has(checks, Status::missing)          ? Status::missing
                                                             : Status::unexpected_improvement;
  add_message(probe, fails_anew ? "it fails a check that was not accepted" : "it is not as it was approved");
  if (record) add_message(probe, what_else_changed(*record, gate.device));
  if (record && record->device != gate.device) {
    add_message(probe, "a shader whose arithmetic is unstable needs a set of goldens for each driver");
  }
  offer_approval(probe, gate, fails_anew || any_has(probe.checks, Status::expected_fail));
}

std::vector<std::string> approved_probes(const Path& golden_dir) {
  std::vector<std::string> names;
  std::error_code none_yet;
  for (const auto& entry : std::filesystem::directory_iterator(golden_dir, none_yet)) {
    if (std::filesystem::exists(entry.path() / approved_record, none_yet))
      names.push_back(entry.path().filename().string());
  }
  return names;
}

void require_apart(const Path& golden_dir, const Path& out_dir) {
  if (std::error_code absent; std::filesystem::equivalent(golden_dir, out_dir, absent)) {
    fail("{} cannot hold both the goldens and a run; keep them apart", out_dir.string());
  }
}

void require_no_goldens(const Path& out_dir) {
  for (const std::string& probe : approved_probes(out_dir)) require_no_goldens(out_dir, probe);
}

}  // namespace lux
