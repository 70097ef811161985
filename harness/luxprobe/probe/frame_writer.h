// Writes a probe's frames on other cores, while the probe goes on.
#pragma once

#include <deque>
#include <future>
#include <map>

#include "luxprobe/judge/dump.h"

namespace lux {

// The frames must outlive it.
class FrameWriter {
 public:
  FrameWriter(Path run_folder, std::string probe) : run_folder_(std::move(run_folder)), probe_(std::move(probe)) {}

  // Does nothing if the frame is under way already.
  void start(const Frame& frame) {
    std::future<FrameResult>& job = jobs_[&frame];
    if (job.valid()) return;
    if (recent_.size() == most_threads) {
      if (recent_.front()->valid()) recent_.front()->wait();
      recent_.pop_front();
    }
    job = std::async(std::launch::async, [&] { return dump(frame, run_folder_, probe_); });
    recent_.push_back(&job);
  }

  // Waits for the frame's files. The frame may then be changed, and started again.
  FrameResult finish(const Frame& frame) {
    start(frame);
    return jobs_[&frame].get();
  }

 private:
  // A thread keeps its stack until it is waited for, and a probe may have hundreds of frames.
  static constexpr std::size_t most_threads = 4;

  Path run_folder_;
  std::string probe_;
  std::map<const Frame*, std::future<FrameResult>> jobs_;
  std::deque<std::future<FrameResult>*> recent_;
};

}  // namespace lux
