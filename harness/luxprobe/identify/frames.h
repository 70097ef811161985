// Identifies an engine from its pictures of exported scenes.
#pragma once

#include "luxprobe/identify/identify.h"

namespace lux {

// The scenes and frames are filed as those of a probe with this name.
inline constexpr const char* identification_scenes = "identify";

// Whether these budgets' engine can be identified: they declare that it hands in frames alone.
bool identifies_by_frames(const Support& support);

// Returns the scenes' paths.
std::vector<std::string> export_identification(const Path& folder, const Budgets& budgets);

// Throws if a frame is absent or unreadable, or if the scenes were exported with another [supports].
Identification identify_frames(const Path& folder, const Budgets& budgets);

}  // namespace lux
