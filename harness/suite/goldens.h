// Approved images. GOLDEN/PROBE/ holds FRAME.exr for each frame, and approved.json, which says where they were made.
#pragma once

#include "luxprobe/report/results.h"

namespace lux {

struct GoldenGate {
  Path golden_dir;
  Path out_dir;
  DeviceInfo device;  // Of the run that is held to them.
};

// Adds a check named "golden FRAME" for each frame, rendered or approved, of a probe that has not failed so far, and
// fails the probe if one is changed or missing. Writes nothing among the goldens.
void hold_to_goldens(ProbeResult& probe, const GoldenGate& gate);

// Where in the run's folder the approved image of a changed frame is copied, for the report.
ImageFiles approved_copy(const FrameResult& frame);

// The names of the probes that have approved images.
std::vector<std::string> approved_probes(const Path& golden_dir);

// Refuses a run's folder that is the goldens' own, where frames would overwrite them and then match.
void require_apart(const Path& golden_dir, const Path& out_dir);

// Makes the frames of the run in `out_dir` the approved ones, for the probes that match `selection`, and prints what it
// did. Images that still match are left alone. Refuses, before it writes anything, a probe whose own checks fail.
void approve(const Path& golden_dir, const Path& out_dir, const std::vector<std::string>& selection);

}  // namespace lux
