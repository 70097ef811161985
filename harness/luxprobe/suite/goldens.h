// Approved images. GOLDEN/PROBE/ holds FRAME.exr for each frame, and approved.json, which lists them in the format of
// results.json, with the device, CPU and version that made them.
#pragma once

#include "luxprobe/results/results.h"

namespace lux {

struct GoldenGate {
  Path golden_dir;
  Path out_dir;
  DeviceInfo device;  // Of the run that is held to them.
};

// Adds a check named "golden FRAME" for each frame, rendered or approved, of a probe that has not failed so far, and
// fails the probe if one is changed or missing. Writes nothing among the goldens.
void hold_to_goldens(ProbeResult& probe, const GoldenGate& gate);

// The names of the probes that have approved images.
std::vector<std::string> approved_probes(const Path& golden_dir);

// Refuses a run's folder that is the goldens' own, and one that holds any goldens: frames would overwrite them.
void require_apart(const Path& golden_dir, const Path& out_dir);
void require_no_goldens(const Path& out_dir);

// Makes the frames of the run in `out_dir` the approved ones, for the probes that match `selection`, and prints what it
// did. Images that still match are left alone. Refuses, before it writes anything, a probe whose own checks fail.
void approve(const Path& golden_dir, const Path& out_dir, const std::vector<std::string>& selection);

}  // namespace lux
