// A folder of references against a folder of test images, matched by their paths.
#pragma once

#include <string>
#include <vector>

#include "luxprobe/compare/comparison.h"
#include "luxprobe/store/rules.h"

namespace lux {

struct ImageTrees {
  Path reference;
  Path test;
  ToleranceRules rules;
};

struct ImagePair {
  std::string name;  // The path within either folder.
  bool has_reference = false;
  bool has_test = false;
};

// Every image under either folder, sorted by name. An image is a file that is named or starts like one, so that one in
// a format we cannot read fails rather than goes unseen. Throws if a folder cannot be listed, or there are no images.
std::vector<ImagePair> list_pairs(const ImageTrees& trees, bool references_may_be_absent = false);

enum class PairOutcome { same, different, added, missing, unreadable };

// "same", "different", "new", "missing", "unreadable".
std::string_view outcome_name(PairOutcome outcome);

struct PairResult {
  std::string name;
  PairOutcome outcome = PairOutcome::unreadable;
  std::string message;                        // One line.
  std::optional<ImageComparison> comparison;  // If same or different.
  double seconds = 0;
};

// A file that cannot be judged is a result, not an exception. Any thread may call this.
PairResult judge_pair(const ImageTrees& trees, const ImagePair& pair, DiffPicture picture);

}  // namespace lux
