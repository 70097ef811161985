// Writes a probe's frames on other cores, while the probe goes on.
#pragma once

#include <future>
#include <map>

#include "luxprobe/frame/dump.h"

namespace lux {

// The frames must outlive it.
class FrameWriter {
 public:
  FrameWriter(Path run_folder, std::string probe) : run_folder_(std::move(run_folder)), probe_(std::move(probe)) {}

  // Does nothing if the frame is under way already.
  void start(const Frame& frame) {
    std::future<FrameResult>& job = jobs_[&frame];
    if (!job.valid()) job = std::async(std::launch::async, [&] { return dump(frame, run_folder_, probe_); });
  }

  // Waits for the frame's files. The frame may then be changed, and started again.
  FrameResult finish(const Frame& frame) {
    start(frame);
    return jobs_[&frame].get();
  }

 private:
  Path run_folder_;
  std::string probe_;
  std::map<const Frame*, std::future<FrameResult>> jobs_;
};

}  // namespace lux
