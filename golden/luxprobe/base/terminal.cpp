#include "luxprobe/base/terminal.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "luxprobe/base/system.h"

namespace lux {

std::string colored(std::string_view text, Color color) {
  const char* no_color = std::getenv("NO_COLOR");
  if (!is_terminal(stdout) || (no_color != nullptr && *no_color != '\0')) return std::string(text);
  return fmt::format("\x1b[{}m{}\x1b[0m", static_cast<int>(color), text);
}

bool input_is_terminal() { return is_terminal(stdin); }

std::string printable(std::string_view text) {
  std::string result;
  for (const char character : text) {
    const auto code = static_cast<unsigned char>(character);
    result += code < 0x20 || code == 0x7F ? fmt::format("\\x{:02x}", code) : std::string(1, character);
  }
  return result;
}

std::string indented(std::string_view text, std::size_t spaces) {
  std::string result;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    result += std::string(spaces, ' ') + printable(line) + '\n';
    text.remove_prefix(std::min(line.size() + 1, text.size()));
  }
  return result;
}

ProgressBar::ProgressBar(std::string label, std::size_t total)
    : label_(std::move(label)), total_(total), visible_(total > 0 && is_terminal(stderr)) {
  draw();
}

ProgressBar::~ProgressBar() { wipe(); }

void ProgressBar::advance(std::size_t steps) {
  const std::scoped_lock lock(mutex_);
  done_ = std::min(done_ + steps, total_);
  draw();
}

void ProgressBar::print(std::string_view text) {
  const std::scoped_lock lock(mutex_);
  wipe();
  fmt::print("{}", text);
  std::fflush(stdout);
  draw();
}

void ProgressBar::draw() const {
  constexpr std::size_t columns = 30;
  if (!visible_) return;
  const std::string bar(done_ * columns / total_, '#');
  fmt::print(stderr, "\r{} [{:<{}}] {}/{}", label_, bar, columns, done_, total_);
}

void ProgressBar::wipe() const {
  if (visible_) fmt::print(stderr, "\r\x1b[K");
}

}  // namespace lux
