#include "luxprobe/store/globs.h"

#include <algorithm>
#include <functional>
#include <string_view>
#include <tuple>

#include "luxprobe/base/system.h"

namespace lux {
namespace {

constexpr std::string_view any_folders = "**/";

// Tries each "**/" from `start` on both as it is and as no folder at all.
bool matches_with_any_folders(const std::string& pattern, std::size_t start, const std::string& name) {
  const std::size_t at = pattern.find(any_folders, start);
  if (at == std::string::npos) return matches_glob(pattern, name);
  return matches_with_any_folders(pattern, at + any_folders.size(), name) ||
         matches_with_any_folders(std::string(pattern).erase(at, any_folders.size()), at, name);
}

// The text between the wildcards, of which there is at least one piece, perhaps empty. All from the first opening
// bracket to the last closing one counts as a wildcard, which is safe however the brackets pair up.
std::vector<std::string_view> plain_pieces(std::string_view pattern) {
  std::vector<std::string_view> pieces;
  while (true) {
    const std::size_t end = pattern.find_first_of("*?[\\");
    pieces.push_back(pattern.substr(0, end));
    if (end == std::string_view::npos) return pieces;
    pattern.remove_prefix(end);
    const std::size_t closing = pattern.starts_with('[') ? pattern.rfind(']') : std::string_view::npos;
    pattern.remove_prefix(closing != std::string_view::npos  ? closing + 1
                          : pattern.starts_with(any_folders) ? any_folders.size()
                                                             : 1);
  }
}

}  // namespace

GlobSet::GlobSet(std::vector<std::string> patterns) : patterns_(std::move(patterns)) {
  std::unordered_map<std::string_view, std::size_t> uses;
  for (const std::string& pattern : patterns_) {
    for (const std::string_view piece : plain_pieces(pattern)) ++uses[piece];
  }
  const auto commonness = [&](std::string_view piece) {
    return std::tuple(piece.empty(), uses[piece], -std::ssize(piece));
  };
  for (std::size_t i = 0; i < patterns_.size(); ++i) {
    const std::string_view rarest = std::ranges::min(plain_pieces(patterns_[i]), {}, commonness);
    filed_[rarest.size()].emplace(std::hash<std::string_view>()(rarest), i);
  }
}

std::vector<std::size_t> GlobSet::matching(const std::string& name) const {
  std::vector<std::size_t> found;
  for (const auto& [length, by_hash] : filed_) {
    for (std::size_t start = 0; start + length <= name.size() && (length > 0 || start == 0); ++start) {
      const auto [first, last] = by_hash.equal_range(std::hash<std::string_view>()({name.data() + start, length}));
      for (auto entry = first; entry != last; ++entry) found.push_back(entry->second);
    }
  }
  std::ranges::sort(found);
  found.erase(std::unique(found.begin(), found.end()), found.end());
  std::erase_if(
      found, [&](std::size_t i) { return patterns_[i] != name && !matches_with_any_folders(patterns_[i], 0, name); });
  return found;
}

}  // namespace lux
