#include "luxprobe/store/trees.h"

#include <algorithm>
#include <chrono>
#include <fstream>
#include <map>

#include "luxprobe/base/error.h"
#include "luxprobe/image/read.h"
#include "luxprobe/store/listing.h"

namespace lux {
namespace {

namespace fs = std::filesystem;

bool is_image(const fs::directory_entry& entry) {
  constexpr std::string_view extensions[] = {".png",  ".exr", ".jpg", ".jpeg", ".hdr",  ".tga",  ".bmp",
                                             ".avif", ".dds", ".gif", ".jxl",  ".ktx",  ".ktx2", ".pfm",
                                             ".pgm",  ".ppm", ".qoi", ".tif",  ".tiff", ".webp"};
  std::string extension = entry.path().extension().string();
  for (char& letter : extension) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  // macOS keeps a file's attributes in ._NAME, so of those only the content tells.
  if (std::ranges::count(extensions, extension) > 0 && !entry.path().filename().string().starts_with("._")) return true;
  std::error_code broken_link;
  if (!entry.is_regular_file(broken_link)) return false;
  std::string start(16, '\0');
  std::ifstream(entry.path(), std::ios::binary).read(start.data(), std::ssize(start));
  return has_image_signature(start);
}

ImageComparison compare_pair(const ImageTrees& trees, const std::string& name, DiffPicture picture) {
  for (const Path& file : {trees.reference / name, trees.test / name}) {
    // Opening a pipe that nobody writes to would hang the whole run.
    if (std::error_code absent; fs::is_other(file, absent))
      fail("cannot read {}: it is not a regular file", file.string());
  }
  return compare_files(trees.reference / name, trees.test / name, trees.rules.tolerances_for(name), picture);
}

}  // namespace

std::vector<ImagePair> list_pairs(const ImageTrees& trees, bool references_may_be_absent) {
  std::map<std::string, ImagePair> by_name;
  const auto add = [&](const Path& folder, bool ImagePair::* side) {
    for (const std::string& name : list_files(folder, is_image)) {
      by_name.try_emplace(name, ImagePair{name}).first->second.*side = true;
    }
  };
  if (!references_may_be_absent || fs::exists(trees.reference)) add(trees.reference, &ImagePair::has_reference);
  add(trees.test, &ImagePair::has_test);
  // A mask is neither new nor missing. An image that both folders hold is compared, even if it also serves as one.
  std::erase_if(by_name, [&](const auto& entry) {
    const ImagePair& pair = entry.second;
    return pair.has_reference != pair.has_test &&
           trees.rules.is_mask((pair.has_reference ? trees.reference : trees.test) / pair.name);
  });
  if (by_name.empty()) {
    fail("nothing to compare: there are no images in {} or {}; check the paths", trees.reference.string(),
         trees.test.string());
  }
  std::vector<ImagePair> pairs;
  pairs.reserve(by_name.size());
  for (auto& [name, pair] : by_name) pairs.push_back(std::move(pair));
  return pairs;
}

std::string_view outcome_name(PairOutcome outcome) {
  constexpr std::string_view names[] = {"same", "different", "new", "missing", "unreadable"};
  return names[static_cast<std::size_t>(outcome)];
}

PairResult judge_pair(const ImageTrees& trees, const ImagePair& pair, DiffPicture picture) {
  if (!pair.has_reference)
    return {pair.name, PairOutcome::added, "it has no reference; 'luxdiff approve' makes it one"};
  if (!pair.has_test) return {pair.name, PairOutcome::missing, "the reference has no test image"};

  const auto start = std::chrono::steady_clock::now();
  PairResult result{pair.name};
  try {
    result.comparison = compare_pair(trees, pair.name, picture);
    result.outcome = result.comparison->same() ? PairOutcome::same : PairOutcome::different;
    result.message = summarize(*result.comparison);
  } catch (const std::bad_alloc&) {
    result.message = "out of memory";
  } catch (const std::exception& error) {
    result.message = error.what();
  }
  result.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  return result;
}

}  // namespace lux
