// Makes test images the new references.
#pragma once

#include "luxprobe/store/trees.h"

namespace lux {

// Names within the two folders.
struct Approval {
  std::vector<std::string> added;
  std::vector<std::string> replaced;
  std::vector<std::string> stale;   // References without a test image.
  std::vector<std::string> linked;  // The same, but never removed: a link makes the file another image too.
  std::size_t unchanged = 0;        // Those that pass keep their reference, so that small drifts cannot add up.
};

// What approving the images that match `patterns` (all, if there are none) would do. Throws if a pattern matches
// nothing, or if an image could not serve as a reference, being unreadable or holding NaN.
Approval plan_approval(const ImageTrees& trees, const std::vector<std::string>& patterns);

// Each reference is replaced whole or not at all.
void copy_approved(const ImageTrees& trees, const Approval& approval);
void remove_stale(const ImageTrees& trees, const Approval& approval);

}  // namespace lux
