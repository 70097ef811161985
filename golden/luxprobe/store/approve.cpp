#include "luxprobe/store/approve.h"

#include <algorithm>
#include <set>
#include <utility>

#include "luxprobe/base/error.h"
#include "luxprobe/base/parallel.h"
#include "luxprobe/base/system.h"
#include "luxprobe/image/read.h"

namespace lux {
namespace {

// Once copied, the image must pass against itself.
void require_fit_for_reference(const Path& file, const ImageTolerances& tolerances) {
  if (!std::filesystem::is_regular_file(file)) fail("cannot approve {}: it is not a regular file", file.string());
  const MappedFile mapped(file);
  ImageReader(mapped.bytes(), file.string()).check_by_decoding();
  if (tolerances.alters_test_image()) {
    fail("cannot approve {}: it is scaled or turned before it is compared, so a copy would not pass", file.string());
  }
  const ImageComparison with_itself = compare_files(file, file, tolerances);
  if (!with_itself.same()) fail("cannot approve {}: it would never pass ({})", file.string(), summarize(with_itself));
}

std::vector<ImagePair> chosen_pairs(const ImageTrees& trees, std::vector<ImagePair> pairs,
                                    const std::vector<std::string>& patterns) {
  // A render step that failed must not empty the references.
  if (std::ranges::none_of(pairs, &ImagePair::has_test))
    fail("nothing to approve: {} holds no images", trees.test.string());
  if (patterns.empty()) return pairs;
  const GlobSet globs(patterns);
  const std::string example = pairs.front().name;
  std::vector<bool> used(patterns.size());
  std::erase_if(pairs, [&](const ImagePair& pair) {
    const std::vector<std::size_t> matches = globs.matching(pair.name);
    for (const std::size_t pattern : matches) used[pattern] = true;
    return matches.empty();
  });
  for (std::size_t i = 0; i < patterns.size(); ++i) {
    if (!used[i]) fail("no image matches '{}'; give its path within the folder, such as '{}'", patterns[i], example);
  }
  return pairs;
}

Path real_path(const Path& file) {
  std::error_code broken_link;
  return exists(file, broken_link) ? resolved_path(file, broken_link) : Path();
}

// Through links, a stale name may lead to the very file that another image is read from.
void spare_linked(const ImageTrees& trees, const std::vector<ImagePair>& all, Approval& approval) {
  if (approval.stale.empty()) return;
  std::set<Path> in_use;
  for (const ImagePair& pair : all) {
    if (pair.has_test) in_use.insert(real_path(trees.test_file(pair.name)));
    if (pair.has_reference && !std::ranges::binary_search(approval.stale, pair.name)) {
      in_use.insert(real_path(trees.reference_file(pair.name)));
    }
  }
  for (std::string& name : std::exchange(approval.stale, {})) {
    const Path file = trees.reference_file(name);
    const bool is_linked = !is_link(file) && in_use.contains(real_path(file));
    (is_linked ? approval.linked : approval.stale).push_back(std::move(name));
  }
}

}  // namespace

Approval plan_approval(const ImageTrees& trees, const std::vector<std::string>& patterns) {
  if (!trees.words && (lies_within(trees.reference, trees.test) || lies_within(trees.test, trees.reference))) {
    fail("{} and {} overlap; keep references and test images in separate folders", trees.reference.string(),
         trees.test.string());
  }
  const std::vector<ImagePair> all = list_pairs(trees, /*references_may_be_absent=*/true).pairs;
  const std::vector<ImagePair> pairs = chosen_pairs(trees, all, patterns);
  std::vector<PairOutcome> outcomes(pairs.size());
  parallel_for(pairs.size(), [&](std::size_t i) {
    outcomes[i] = judge_pair(trees, pairs[i], DiffPicture::skip).outcome;
    if (outcomes[i] == PairOutcome::same || outcomes[i] == PairOutcome::missing) return;
    if (const Path target = trees.reference_file(pairs[i].name); trees.rules.is_mask(target)) {
      fail("cannot approve {}: it would replace the mask {}; rename one of them", pairs[i].name, target.string());
    }
    require_fit_for_reference(trees.test_file(pairs[i].name), trees.rules.tolerances_for(pairs[i].name));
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
  spare_linked(trees, all, approval);
  return approval;
}

void copy_approved(const ImageTrees& trees, const Approval& approval) {
  for (const auto* names : {&approval.added, &approval.replaced}) {
    for (const std::string& name : *names) {
      make_directories((trees.reference_file(name)).parent_path());
      write_file(trees.reference_file(name), MappedFile(trees.test_file(name)).bytes());
    }
  }
}

void remove_stale(const ImageTrees& trees, const Approval& approval) {
  for (const std::string& name : approval.stale) std::filesystem::remove(trees.reference_file(name));
}

}  // namespace lux
