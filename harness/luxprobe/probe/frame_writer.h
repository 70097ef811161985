// Writes a probe's frames on other cores, while the probe goes on.
#pragma once

#include <map>

#include "luxprobe/base/parallel.h"
#include "luxprobe/judge/dump.h"

namespace lux {

// The frames must outlive it.
class FrameWriter {
 public:
  FrameWriter(Path run_folder, std::string probe) : run_folder_(std::move(run_folder)), probe_(std::move(probe)) {}

  // Does nothing if the frame is under way already.
  void start(const Frame& frame) {
    const auto [place, is_new] = results_.try_emplace(&frame);
    if (is_new) workers_.start([&, &result = place->second] { result = dump(frame, run_folder_, probe_); });
  }

  // Waits for the frame's files.
  FrameResult finish(const Frame& frame, bool on_knife_edges = false) {
    start(frame);
    workers_.finish();
    FrameResult result = std::move(results_.extract(&frame).mapped());
    if (on_knife_edges) dump_knife_edges(frame, run_folder_, probe_, result);
    return result;
  }

 private:
  Path run_folder_;
  std::string probe_;
  std::map<const Frame*, FrameResult> results_;
  Workers workers_{4};
};

}  // namespace lux
