// The way from a question to a frame. Each stage makes a value from those before it, and changes none of them.
#pragma once

#include "luxprobe/budget/budgets.h"
#include "luxprobe/judge/frame.h"
#include "luxprobe/judge/source.h"

namespace lux {

struct ProbeSettings {
  bool full_reference = false;  // Integrate at every pixel, however long that takes.
  Budgets budgets;
  std::optional<int> resolution;  // Draw each scene again to look at, with this many pixels on its longer side.
  std::optional<int> stride;      // Of the reference's grid, in place of the affordable one.
};

// Each throws Unavailable if the source is not to be asked. The second needs no surfaces, so it can spare the
// rasteriser.
void require_ability(const Source& source, Ability ability);
void require_answerable(const Question& question, const Source& source, const Support& support);

// The part of the question that the source supports, its answer, and the truth under its conventions.
Frame frame_for(Question question, Source& source, const ProbeSettings& settings);

// The same frame with its truth at every pixel, for the pictures of a failure. The checks stand as they were.
Frame with_whole_truth(const Frame& frame, const Source& source);

}  // namespace lux
