// All that a probe has said.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <set>

#include "luxprobe/judge/source.h"

namespace lux {

// A check, and the frames that may explain its failure.
struct Finding {
  CheckResult check;
  std::vector<const Frame*> evidence;
};

struct Notebook {
  std::map<std::string, double> budgeted_limits;  // By the name of the check.
  std::deque<Frame> frames;
  std::vector<Finding> findings;
  std::vector<Plot> plots;
  std::set<const Frame*> on_knife_edges;

  std::function<void(const Frame&)> on_frame;  // Told of each frame that has values, as it is made.

  // Applies any budget and settles the status, which is Skip or Missing if a frame of the evidence is absent.
  void record(CheckResult check, std::vector<const Frame*> evidence);
  void record_unavailable(const std::string& name, const Unavailable& reason);
};

}  // namespace lux
