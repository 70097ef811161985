// A folder of references against a folder of test images, matched by their paths.
#pragma once

#include <string>
#include <vector>

#include "luxprobe/compare/comparison.h"
#include "luxprobe/store/rules.h"

namespace lux {

// The last words of the names of a pair, as in "button-expected.png" and "button-actual.png".
struct PairWords {
  std::string reference;
  std::string test;
};

// From "expected,actual".
PairWords parse_pair_words(std::string_view text);

struct ImageTrees {
  Path reference;
  Path test;
  ToleranceRules rules;
  std::optional<PairWords> words;  // Without them, the two images of a pair have one name.

  Path reference_file(const std::string& name) const;
  Path test_file(const std::string& name) const { return test / name; }
};

struct ImagePair {
  std::string name;  // The test image's path within its folder.
  bool has_reference = false;
  bool has_test = false;
};

struct TreeListing {
  std::vector<ImagePair> pairs;          // Sorted by name.
  std::vector<std::string> passed_over;  // The other files, sorted: those that are no images, or lack the pair's words.
};

// An image is a file that is named or starts like one, so that one in a format we cannot read fails rather than goes
// unseen. Throws if a folder cannot be listed, if each image would be held against itself, or if there are no images.
TreeListing list_pairs(const ImageTrees& trees, bool references_may_be_absent = false);

enum class PairOutcome { same, different, added, missing, unreadable };

// "same", "different", "new", "missing", "unreadable".
std::string_view outcome_name(PairOutcome outcome);

struct PairResult {
  std::string name;
  PairOutcome outcome = PairOutcome::unreadable;
  std::string message;                        // One line.
  std::optional<ImageComparison> comparison;  // If the two were read.
  double seconds = 0;
};

// A file that cannot be judged is a result, not an exception. Any thread may call this.
PairResult judge_pair(const ImageTrees& trees, const ImagePair& pair, DiffPicture picture);

}  // namespace lux
