// What is approved of one probe. GOLDEN/PROBE/ holds FRAME.exr for each frame, and approved.json, in the format of
// results.json, which lists them with the accepted failures and the device, CPU and version that made them.
#pragma once

#include "luxprobe/results/results.h"

namespace lux {

struct GoldenGate {
  Path golden_dir;
  Path out_dir;
  DeviceInfo device;  // Of the run that is held to them.
};

// It has one probe. None if nothing is approved.
std::optional<RunResult> read_record(const Path& golden_dir, const std::string& probe);

// Relative to the goldens' folder.
Path golden_of(const FrameResult& frame);

// The approved frames that are not among `frames`, whether they were removed or are now skipped.
std::vector<FrameResult> orphans(const std::optional<RunResult>& record, const std::string& probe,
                                 const std::vector<FrameResult>& frames);

// The record's entry for a frame, or null.
const FrameResult* recorded(const std::optional<RunResult>& record, const FrameResult& frame);

// The frames that need a golden. One on knife edges does only if it has, or had, cases that are negative or not finite.
std::vector<FrameResult> frames_to_hold(const ProbeResult& probe, const std::optional<RunResult>& record,
                                        const Path& out_dir);

// Missing if either image is absent or unreadable.
CheckResult check_frame(const FrameResult& frame, const std::optional<RunResult>& record, const GoldenGate& gate);

CheckResult missing_golden(const std::string& name, const std::string& message);

}  // namespace lux
