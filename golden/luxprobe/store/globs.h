// Shell patterns for paths with slashes. A star crosses slashes, "**/" may match no folder, and a pattern also matches
// the name that it spells, whatever characters that holds.
#pragma once

#include <map>
#include <string>
#include <unordered_map>
#include <vector>

namespace lux {

// Finds the patterns that match a name without trying them all, so that a rule for each image costs no more for each
// than a rule for all. A pattern is filed under a piece of plain text that every match must contain.
class GlobSet {
 public:
  GlobSet() = default;
  explicit GlobSet(std::vector<std::string> patterns);

  // Their indices, in order.
  std::vector<std::size_t> matching(const std::string& name) const;

 private:
  std::vector<std::string> patterns_;
  // By the length of the text, and then by its hash.
  std::map<std::size_t, std::unordered_multimap<std::size_t, std::size_t>> filed_;
};

}  // namespace lux
