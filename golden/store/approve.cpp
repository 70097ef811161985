#include "luxprobe/store/approve.h"

#include <algorithm>

#include "luxprobe/image/mapped_file.h"
#include "luxprobe/image/read.h"
#include "luxprobe/support/error.h"
#include "luxprobe/support/parallel.h"

namespace lux {
namespace {

// Once copied, the image must pass against itself.
void require_fit_for_reference(const Path& file, const ImageTolerances& tolerances) {
  if (!std::filesystem::is_regular_file(file)) fail("cannot approve {}: it is not a regular file", file.string());
  const MappedFile mapped(file);
  ImageReader(mapped.bytes(), file.string()).check_by_decoding();
  if (tolerances.scale != 1 || tolerances.upside_down) {
    fail("cannot approve {}: it is scaled or turned before it is compared, so a copy would not pass", file.string());
  }
  const ImageComparison with_itself = compare_files(file, file, tolerances);
  if (!with_itself.same()) fail("cannot approve {}: it would never pass ({})", file.string(), summarize(with_itself));
}

std::vector<ImagePair> chosen_pairs(const ImageTrees& trees, const std::vector<std::string>& patterns) {
  std::vector<ImagePair> pairs = list_pairs(trees, /*references_may_be_absent=*/true);
  // A render step that failed must not empty the references.
  if (std::ranges::none_of(pairs, &ImagePair::has_test))
    fail("nothing to approve: {} holds no images", trees.test.string());
  for (const std::string& pattern : patterns) {
    if (std::ranges::none_of(pairs, [&](const ImagePair& pair) { return matches_image(pattern, pair.name); })) {
      fail("no image matches '{}'; give its path within the folder, such as '{}'", pattern, pairs.front().name);
    }
  }
  std::erase_if(pairs, [&](const ImagePair& pair) {
    const auto chooses = [&](const std::string& pattern) { return matches_image(pattern, pair.name); };
    return !patterns.empty() && std::ranges::none_of(patterns, chooses);
  });
  return pairs;
}

}  // namespace

Approval plan_approval(const ImageTrees& trees, const std::vector<std::string>& patterns) {
  if (lies_within(trees.reference, trees.test) || lies_within(trees.test, trees.reference)) {
    fail("{} and {} overlap; keep references and test images in separate folders", trees.reference.string(),
         trees.test.string());
  }
  const std::vector<ImagePair> pairs = chosen_pairs(trees, patterns);
  std::vector<PairOutcome> outcomes(pairs.size());
  parallel_for(pairs.size(), [&](std::size_t i) {
    outcomes[i] = judge_pair(trees, pairs[i], DiffPicture::skip).outcome;
    if (outcomes[i] == PairOutcome::same || outcomes[i] == PairOutcome::missing) return;
    require_fit_for_reference(trees.test / pairs[i].name, trees.rules.tolerances_for(pairs[i].name));
  });

  Approval approval;
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    if (outcomes[i] == PairOutcome::same) {
      ++approval.unchanged;
    } else if (outcomes[i] == PairOutcome::missing) {
      approval.stale.push_back(pairs[i].name);
    } else {
      (pairs[i].has_reference ? approval.replaced : approval.added).push_back(pairs[i].name);
    }
  }
  return approval;
}

void copy_approved(const ImageTrees& trees, const Approval& approval) {
  for (const auto* names : {&approval.added, &approval.replaced}) {
    for (const std::string& name : *names) {
      make_directories((trees.reference / name).parent_path());
      write_file(trees.reference / name, MappedFile(trees.test / name).bytes());
    }
  }
}

void remove_stale(const ImageTrees& trees, const Approval& approval) {
  for (const std::string& name : approval.stale) std::filesystem::remove(trees.reference / name);
}

}  // namespace lux
