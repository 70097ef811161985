#include "luxprobe/store/trees.h"

#include <algorithm>
#include <chrono>
#include <fstream>
#include <iterator>
#include <map>
#include <set>

#include "luxprobe/base/error.h"
#include "luxprobe/base/system.h"
#include "luxprobe/image/formats.h"
#include "luxprobe/store/listing.h"

namespace lux {
namespace {

namespace fs = std::filesystem;

bool is_image(const Path& folder, std::string_view path) {
  const std::string_view name = path.substr(path.rfind('/') + 1);
  // macOS keeps a file's attributes in ._NAME, so of those only the content tells.
  if (format_by_name(name) != nullptr && !name.starts_with("._")) return true;
  if (std::error_code broken_link; !fs::is_regular_file(folder / path, broken_link)) return false;
  std::string start(4096, '\0');  // A Netpbm header may hold long comments.
  std::ifstream file(folder / path, std::ios::binary);
  if (!file) return true;  // It may be one, and judging it will say why it cannot be read.
  start.resize(static_cast<std::size_t>(file.read(start.data(), std::ssize(start)).gcount()));
  return format_by_content(start) != nullptr;
}

// `name` with `to` for the word `from`, if that comes last before its extension.
std::optional<std::string> with_last_word(std::string name, const std::string& from, const std::string& to) {
  const std::size_t end = name.size() - Path(name).extension().string().size();
  if (!std::string_view(name).substr(0, end).ends_with(from)) return std::nullopt;
  const std::size_t start = end - from.size();
  if (start > 0 && std::string_view("-_./ ").find(name[start - 1]) == std::string_view::npos) return std::nullopt;
  return name.replace(start, from.size(), to);
}

// Files that are equal to the byte hold the same picture, even in a format that is not read.
const ImageFormat* format_of_unread_twins(const Path& reference, const Path& test, const ImageTolerances& tolerances) {
  if (tolerances.alters_test_image()) return nullptr;
  const MappedFile reference_file(reference);
  const std::string_view bytes = reference_file.bytes();
  if (bytes.empty() || is_lfs_pointer(bytes) || bytes != MappedFile(test).bytes()) return nullptr;
  return unsupported_format(bytes, test.string());
}

void compare_pair(const ImageTrees& trees, DiffPicture picture, PairResult& result) {
  const Path reference = trees.reference_file(result.name);
  const Path test = trees.test_file(result.name);
  for (const Path& file : {reference, test}) {
    // Opening a pipe that nobody writes to would hang the whole run.
    if (std::error_code absent; fs::is_other(file, absent)) {
      fail("cannot read {}: it is not a regular file", file.string());
    }
  }
  const ImageTolerances tolerances = trees.rules.tolerances_for(result.name);
  try {
    result.comparison = compare_files(reference, test, tolerances, picture);
    result.outcome = result.comparison->same() ? PairOutcome::same : PairOutcome::different;
    result.message = summarize(*result.comparison);
  } catch (const std::runtime_error&) {
    const ImageFormat* format = format_of_unread_twins(reference, test, tolerances);
    if (format == nullptr) throw;
    result.outcome = PairOutcome::same;
    result.message = fmt::format("the same bytes, in the {} format, which is not read", format->name);
  }
}

}  // namespace

PairWords parse_pair_words(std::string_view text) {
  const std::size_t comma = std::min(text.find(','), text.size());
  PairWords words{std::string(text.substr(0, comma)), std::string(text.substr(std::min(comma + 1, text.size())))};
  const auto is_word = [](const std::string& word) {
    return !word.empty() && word.find_first_of(",-_./ ") == std::string::npos;
  };
  if (!is_word(words.reference) || !is_word(words.test) || words.reference == words.test) {
    fail("--pair: '{}' is not two different words, such as expected,actual", text);
  }
  return words;
}

Path ImageTrees::reference_file(const std::string& name) const {
  return reference / (words ? with_last_word(name, words->test, words->reference).value_or(name) : name);
}

TreeListing list_pairs(const ImageTrees& trees, bool references_may_be_absent) {
  if (std::error_code absent; !trees.words && fs::equivalent(trees.reference, trees.test, absent)) {
    fail("{} and {} are one folder, so each image would be held against itself; give two, or see --pair",
         trees.reference.string(), trees.test.string());
  }
  std::map<std::string, ImagePair> by_name;
  std::set<std::string> others;
  std::set<std::string> paired;
  const auto add = [&](const Path& folder, bool ImagePair::* side, std::string PairWords::* word) {
    for (const std::string& file : list_files(folder)) {
      const std::optional<std::string> name =
          trees.words ? with_last_word(file, *trees.words.*word, trees.words->test) : file;
      if (name && is_image(folder, file)) {
        by_name.try_emplace(*name, ImagePair{*name}).first->second.*side = true;
        if (trees.words) paired.insert(file);
      } else if (Path(file).filename() != rules_file_name) {
        others.insert(file);
      }
    }
  };
  if (!references_may_be_absent || fs::exists(trees.reference)) {
    add(trees.reference, &ImagePair::has_reference, &PairWords::reference);
  }
  add(trees.test, &ImagePair::has_test, &PairWords::test);
  // A mask is neither new nor missing. An image that both folders hold is compared, even if it also serves as one.
  std::erase_if(by_name, [&](const auto& entry) {
    const ImagePair& pair = entry.second;
    return pair.has_reference != pair.has_test &&
           trees.rules.is_mask(pair.has_reference ? trees.reference_file(pair.name) : trees.test_file(pair.name));
  });
  if (by_name.empty()) {
    fail("nothing to compare: there are no images{} in {} or {}; check the paths",
         trees.words ? fmt::format(" whose names end in {} or {}", trees.words->reference, trees.words->test) : "",
         trees.reference.string(), trees.test.string());
  }

  TreeListing listing;
  listing.pairs.reserve(by_name.size());
  for (auto& [name, pair] : by_name) listing.pairs.push_back(std::move(pair));
  std::ranges::copy_if(others, std::back_inserter(listing.passed_over),
                       [&](const std::string& file) { return !paired.contains(file) && !by_name.contains(file); });
  return listing;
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
    compare_pair(trees, picture, result);
  } catch (const std::bad_alloc&) {
    result.message = "out of memory";
  } catch (const std::exception& error) {
    result.message = error.what();
  }
  result.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  return result;
}

}  // namespace lux
