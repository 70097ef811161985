#include "luxprobe/suite/goldens.h"

#include <algorithm>
#include <cmath>

#include "luxprobe/base/error.h"
#include "luxprobe/base/parallel.h"
#include "luxprobe/base/process.h"
#include "luxprobe/base/system.h"
#include "luxprobe/base/terminal.h"
#include "luxprobe/image/read.h"
#include "luxprobe/image/samples.h"
#include "luxprobe/image/write.h"
#include "luxprobe/results/probe_folder.h"
#include "luxprobe/suite/catalog.h"
#include "luxprobe/suite/golden_image.h"

namespace lux {
namespace {

// Tells `approve` that only golden checks failed. Their names would not: a probe may have a check "golden ratio".
constexpr std::string_view only_frames_differ = "its own checks hold, but its frames are not the approved ones";

RgbImage read_rgb(const Path& file) { return to_linear_rgb(read_image(file)); }

// Relative to the goldens' folder.
Path golden_of(const FrameResult& frame) { return Path(frame.rendered.values).replace_extension(".exr"); }

std::optional<RunResult> read_record(const Path& golden_dir, const std::string& probe) {
  const Path file = golden_dir / probe / approved_record;
  if (!std::filesystem::exists(file)) return std::nullopt;
  RunResult record = read_results_json(file);
  if (record.probes.size() != 1) fail("{} is not the record of one probe; delete it and approve again", file.string());
  return record;
}

ProbeResult with_steady_frames(ProbeResult probe) {
  std::erase_if(probe.frames, [](const FrameResult& frame) { return frame.on_knife_edges; });
  return probe;
}

// The approved frames that the probe no longer renders, whether they were removed or are now skipped.
std::vector<FrameResult> orphans(const std::optional<RunResult>& record, const ProbeResult& probe) {
  if (!record) return {};
  std::vector<FrameResult> frames = record->probes[0].frames;
  std::erase_if(frames, [&](const FrameResult& frame) {
    const Path file = golden_of(frame);
    return !in_own_folder(file, probe.name) || std::ranges::count(probe.frames, file, golden_of) > 0;
  });
  return frames;
}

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

CheckResult absent(const FrameResult& frame, const std::string& message) {
  return {.name = "golden " + frame.name, .status = Status::missing, .message = message};
}

CheckResult check_frame(const FrameResult& frame, const Path& golden_dir, const Path& out_dir) {
  const Path file = golden_dir / golden_of(frame);
  if (frame.rendered.values.empty()) return absent(frame, "the probe wrote no values for this frame");
  if (!std::filesystem::exists(file)) return absent(frame, "there is no " + file.string());
  try {
    return compare_with_golden(read_rgb(file), read_rgb(out_dir / frame.rendered.values), frame);
  } catch (const std::runtime_error& error) {
    return absent(frame, error.what());
  }
}

bool is_right(const ProbeResult& probe) {
  return probe.status == Status::pass || probe.status == Status::unexpected_improvement ||
         probe.message.find(only_frames_differ) != std::string::npos;
}

void require_approvable(const ProbeResult& probe, const Path& out_dir) {
  // The probe may have been run by hand since, over the same frames.
  const Path own_result = result_file(out_dir, probe.name);
  const bool fails_now = std::filesystem::exists(own_result) &&
                         !std::ranges::all_of(read_results_json(own_result).probes, is_passing, &ProbeResult::status);
  if (!is_right(probe) || fails_now) {
    fail("{} fails its own checks in {}, so nothing was approved; fix it, or name the other probes", probe.name,
         out_dir.string());
  }
  for (const FrameResult& frame : probe.frames) {
    if (!in_own_folder(golden_of(frame), probe.name)) {
      fail("the frame {} of {} has no values in {}; run the probe again", frame.name, probe.name, out_dir.string());
    }
    const Path file = out_dir / frame.rendered.values;
    if (!std::ranges::all_of(read_rgb(file).values, [](float value) { return std::isfinite(value); })) {
      fail("{} has a value that is not finite, so nothing was approved", file.string());
    }
  }
}

// All of a probe's frames or none, so that its record is true of each. Returns a line that says what it did.
std::string approve_probe(const RunResult& run, const ProbeResult& probe, const Path& golden_dir, const Path& out_dir) {
  const std::optional<RunResult> earlier = read_record(golden_dir, probe.name);
  const std::vector<FrameResult> stale = orphans(earlier, probe);
  const auto changed = std::ranges::count_if(probe.frames, [&](const FrameResult& frame) {
    return check_frame(frame, golden_dir, out_dir).status != Status::pass;
  });
  // An approval that was cut short leaves images that match, but that its record does not list.
  const std::size_t recorded = earlier ? earlier->probes[0].frames.size() : 0;
  if (changed == 0 && stale.empty() && recorded == probe.frames.size()) {
    return fmt::format("{}: unchanged\n", printable(probe.name));
  }
  RunResult record{.device = run.device,
                   .probes = {{.name = probe.name, .status = Status::pass}},
                   .version = run.version,
                   .cpu = run.cpu};
  for (const FrameResult& frame : probe.frames) {
    const Path file = golden_dir / golden_of(frame);
    make_directories(file.parent_path());
    write_golden(file, read_rgb(out_dir / frame.rendered.values), frame.exposure);
    record.probes[0].frames.push_back(
        {frame.name, frame.width, frame.height, frame.exposure, {.values = golden_of(frame)}});
  }
  for (const FrameResult& frame : stale) remove_file(golden_dir / golden_of(frame));
  write_results_json(golden_dir / probe.name / approved_record, record);
  return fmt::format("{}: approved {} frames; {} new or changed, {} removed\n", printable(probe.name),
                     probe.frames.size(), changed, stale.size());
}

}  // namespace

void hold_to_goldens(ProbeResult& probe, const GoldenGate& gate) {
  if (probe.status != Status::pass && probe.status != Status::skip) return;
  const std::optional<RunResult> record = read_record(gate.golden_dir, probe.name);
  std::vector<CheckResult> checks;
  for (const FrameResult& frame : orphans(record, with_steady_frames(probe)))
    checks.push_back(absent(frame, "the probe no longer renders this frame"));
  for (FrameResult& frame : probe.frames) {
    if (frame.on_knife_edges) continue;
    checks.push_back(check_frame(frame, gate.golden_dir, gate.out_dir));
    if (checks.back().status != Status::fail) continue;
    frame.approved = approved_copy(frame);
    const RgbImage golden = read_rgb(gate.golden_dir / golden_of(frame));
    write_exr(gate.out_dir / frame.approved.values, golden);
    write_png(gate.out_dir / frame.approved.picture, golden, frame.exposure);
  }
  // Without the record, nothing would tell that a frame has vanished.
  if (!record && !checks.empty() && std::ranges::all_of(checks, is_passing, &CheckResult::status)) {
    checks.push_back(
        absent({.name = "record"}, "there is no " + (gate.golden_dir / probe.name / approved_record).string()));
  }
  probe.checks.insert(probe.checks.end(), checks.begin(), checks.end());
  if (std::ranges::all_of(checks, is_passing, &CheckResult::status)) return;

  probe.status = std::ranges::count(checks, Status::fail, &CheckResult::status) > 0 ? Status::fail : Status::missing;
  add_message(probe, only_frames_differ);
  if (record) add_message(probe, what_else_changed(*record, gate.device));
  probe.approve_command = shell_line({"luxprobe", "approve", gate.golden_dir, gate.out_dir});
  probe.approve_words = {shell_line({probe.name})};
  add_message(probe, fmt::format("if they are right: {} {}", probe.approve_command, probe.approve_words[0]));
}

std::vector<std::string> approved_probes(const Path& golden_dir) {
  std::vector<std::string> names;
  std::error_code none_yet;
  for (const auto& entry : std::filesystem::directory_iterator(golden_dir, none_yet)) {
    if (std::filesystem::exists(entry.path() / approved_record, none_yet)) names.push_back(entry.path().filename());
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

void approve(const Path& golden_dir, const Path& out_dir, const std::vector<std::string>& selection) {
  require_apart(golden_dir, out_dir);
  if (std::filesystem::exists(golden_dir / "results.json"))
    fail("{} holds a run; the goldens' folder comes first", golden_dir.string());
  const DirectoryLock run_lock(out_dir);
  const RunResult run = read_results_json(out_dir / "results.json");
  if (!run.columns.empty())
    fail("{} has several columns; approve one, such as {}", out_dir.string(), (out_dir / run.columns[0].name).string());

  std::vector<std::string> names;
  std::ranges::transform(run.probes, std::back_inserter(names), &ProbeResult::name);
  names = select_names(names, selection);
  std::vector<ProbeResult> probes;
  for (const ProbeResult& probe : run.probes) {
    if (std::ranges::count(names, probe.name) == 0) continue;
    // One that has vanished was never started, so it has no command.
    if (probe.status == Status::skip || probe.status == Status::expected_fail ||
        (probe.status == Status::missing && probe.command.empty())) {
      fmt::print("{}: left out, as it is {}\n", printable(probe.name), status_name(probe.status));
      continue;
    }
    probes.push_back(probe);
  }
  if (probes.empty()) fail("{} has no passing probe to approve", out_dir.string());

  parallel_for(probes.size(), [&](std::size_t i) { require_approvable(probes[i], out_dir); });
  make_directories(golden_dir);
  const DirectoryLock golden_lock(golden_dir);
  std::vector<std::string> lines(probes.size());
  parallel_for(probes.size(), [&](std::size_t i) {
    lines[i] = approve_probe(run, with_steady_frames(probes[i]), golden_dir, out_dir);
  });
  for (const std::string& line : lines) fmt::print("{}", line);
}

}  // namespace lux
