// The lines of a file or of stdin, a batch at a time, in memory that does not grow with the input.
#pragma once

#include <fstream>
#include <optional>
#include <string>
#include <vector>

#include "luxprobe/base/files.h"

namespace lux {

struct Line {
  std::size_t number = 0;  // From 1.
  std::string text;
};

class LineReader {
 public:
  static constexpr std::size_t max_line_bytes = 1 << 20;
  static constexpr std::size_t max_batch_bytes = 1 << 23;  // A batch of long lines ends early.

  explicit LineReader(const std::optional<Path>& file);

  // Up to `most` lines that are not blank; none at the end. A person typing at a terminal gets each line alone.
  std::vector<Line> next_batch(std::size_t most);

  // "cases.jsonl" or "standard input".
  const std::string& origin() const { return origin_; }

 private:
  std::ifstream file_;
  std::istream& stream_;
  std::string origin_;
  bool interactive_;
  std::size_t lines_read_ = 0;
};

}  // namespace lux
