#include "luxprobe/suite/golden_record.h"

#include <algorithm>

#include "luxprobe/base/error.h"
#include "luxprobe/results/probe_folder.h"
#include "luxprobe/suite/golden_image.h"

namespace lux {

std::optional<RunResult> read_record(const Path& golden_dir, const std::string& probe) {
  const Path file = golden_dir / probe / approved_record;
  if (!std::filesystem::exists(file)) return std::nullopt;
  RunResult record = read_results_json(file);
  if (record.probes.size() != 1) fail("{} is not the record of one probe; delete it and approve again", file.string());
  return record;
}

Path golden_of(const FrameResult& frame) { return Path(frame.rendered.values).replace_extension(".exr"); }

std::vector<FrameResult> orphans(const std::optional<RunResult>& record, const std::string& probe,
                                 const std::vector<FrameResult>& frames) {
  if (!record) return {};
  std::vector<FrameResult> approved = record->probes[0].frames;
  std::erase_if(approved, [&](const FrameResult& frame) {
    const Path file = golden_of(frame);
    return !in_own_folder(file, probe) || std::ranges::count(frames, file, golden_of) > 0;
  });
  return approved;
}

const FrameResult* recorded(const std::optional<RunResult>& record, const FrameResult& frame) {
  if (!record) return nullptr;
  const std::vector<FrameResult>& frames = record->probes[0].frames;
  const auto found = std::ranges::find(frames, frame.name, &FrameResult::name);
  return found == frames.end() ? nullptr : &*found;
}

std::vector<FrameResult> frames_to_hold(const ProbeResult& probe, const std::optional<RunResult>& record,
                                        const Path& out_dir) {
  std::vector<FrameResult> frames = probe.frames;
  std::erase_if(frames, [&](const FrameResult& frame) {
    if (!frame.on_knife_edges || recorded(record, frame) != nullptr) return false;
    try {
      return frame.rendered.values.empty() || count_impossible(read_rgb(out_dir / frame.rendered.values)) == 0;
    } catch (const std::runtime_error&) {
      return false;  // Its check will say why.
    }
  });
  return frames;
}

CheckResult check_frame(const FrameResult& frame, const std::optional<RunResult>& record, const GoldenGate& gate) {
  const Path file = gate.golden_dir / golden_of(frame);
  const FrameResult* entry = recorded(record, frame);
  const bool was_clean = frame.on_knife_edges && record && entry == nullptr;
  if (frame.rendered.values.empty()) return missing_golden(frame.name, "the probe wrote no values for this frame");
  if (entry != nullptr && entry->on_knife_edges && !frame.on_knife_edges) {
    return missing_golden(frame.name, "its golden was approved with no values");
  }
  if (!was_clean && !std::filesystem::exists(file)) return missing_golden(frame.name, "there is no " + file.string());
  try {
    Golden golden{read_rgb(was_clean ? gate.out_dir / frame.rendered.values : file),
                  entry != nullptr && !entry->golden_bits, record && record->device != gate.device};
    if (was_clean) std::ranges::fill(golden.image.values, 0.0F);
    CheckResult check = compare_with_golden(golden, frame, gate.out_dir);
    check.of_goldens = true;
    return check;
  } catch (const std::runtime_error& error) {
    return missing_golden(frame.name, error.what());
  }
}

CheckResult missing_golden(const std::string& name, const std::string& message) {
  CheckResult check{.name = "golden " + name, .status = Status::missing, .message = message};
  check.of_goldens = true;
  return check;
}

}  // namespace lux
