// All that a probe has said. Nothing in it is a verdict yet: see verdict.h.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <set>

#include "luxprobe/judge/frame.h"

namespace lux {

using Evidence = std::vector<const Frame*>;

// A check, and the frames that it rests on.
struct Finding {
  enum class Kind {
    match,           // Of a frame with its truth.
    measurement,     // A number that the probe took.
    void_here,       // Such a number, where conventions or absent cases void its expected value.
    host,            // Of the host library, which this source does not use.
    half_precision,  // Of a shader's values at half precision with those at full.
    not_run,
  };

  Kind kind;
  CheckResult check;
  Evidence evidence;
  bool listed = true;  // Results leave out a skip that no user can act on.
};

struct Notebook {
  std::deque<Frame> frames;
  std::map<const Frame*, std::string> titles;  // How a check's name speaks of each frame.
  std::vector<Finding> findings;
  std::vector<Plot> plots;
  std::set<const Frame*> on_knife_edges;

  std::function<void(const Frame&)> on_frame;  // Told of each frame that has values, as it is made.

  const Frame& keep(const Frame& frame, std::string title);

  // The check does not run if a frame of its evidence is absent. Throws if its name is taken.
  void record(Finding finding);
  void record_absence(std::string name, const Absence& absence, Finding::Kind kind = Finding::Kind::not_run,
                      Evidence evidence = {});

  // Null if there is none.
  const Frame* frame_named(std::string_view name) const;
  Finding* finding_named(std::string_view name);
};

}  // namespace lux
