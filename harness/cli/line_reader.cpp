#include "line_reader.h"

#include <cerrno>
#include <cstring>
#include <iostream>

#include "luxprobe/base/error.h"
#include "luxprobe/base/terminal.h"

namespace lux {

LineReader::LineReader(const std::optional<Path>& file)
    : stream_(file ? file_ : std::cin),
      origin_(file ? file->string() : "standard input"),
      interactive_(!file && input_is_terminal()) {
  std::ios::sync_with_stdio(false);  // Or std::cin reads a byte at a time.
  if (file) file_.open(*file, std::ios::binary);
  if (!stream_) fail("cannot read {}: {}", origin_, std::strerror(errno));
}

std::vector<Line> LineReader::next_batch(std::size_t most) {
  std::vector<Line> lines;
  std::string buffer(max_line_bytes + 1, '\0');
  std::size_t bytes = 0;
  while (lines.size() < (interactive_ ? 1 : most) && bytes < max_batch_bytes && stream_.good()) {
    stream_.getline(buffer.data(), std::ssize(buffer));
    ++lines_read_;
    if (stream_.fail()) break;
    const auto length = static_cast<std::size_t>(stream_.gcount()) - (stream_.eof() ? 0 : 1);
    // Files that were joined end to end have a mark at the start of each.
    const std::string_view text = without_byte_order_mark({buffer.data(), length}, origin_);
    if (text.find_first_not_of(" \t\r") == std::string_view::npos) continue;
    if (lines.empty() && text.find("}\r{") != std::string_view::npos) {
      fail("{}, line {}: its cases end in a lone CR; save it with LF or CRLF line ends", origin_, lines_read_);
    }
    lines.push_back({lines_read_, std::string(text)});
    bytes += text.size();
  }
  if (!lines.empty()) return lines;  // A fault after them is reported by the next call.
  if (stream_.bad()) fail("cannot read {}: {}", origin_, std::strerror(errno));
  if (!stream_.eof()) {
    fail("{}, line {}: longer than the limit of {} bytes; write one case a line", origin_, lines_read_, max_line_bytes);
  }
  return lines;
}

}  // namespace lux
