// Colour and progress, which appear only on a terminal.
#pragma once

#include <cstddef>
#include <mutex>
#include <string>
#include <string_view>

namespace lux {

enum class Color { red = 31, green = 32, yellow = 33, dim = 2 };

// `text` in colour, if stdout is a terminal and NO_COLOR is not set.
std::string colored(std::string_view text, Color color);

bool input_is_terminal();

// A user's text with its control characters spelled out, so that it cannot steer the terminal or forge a line.
std::string printable(std::string_view text);

// The same, line by line, each after so many spaces.
std::string indented(std::string_view text, std::size_t spaces);

// A bar on stderr, wiped at the end. Any thread may advance it.
class ProgressBar {
 public:
  ProgressBar(std::string label, std::size_t total);
  ~ProgressBar();
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;

  void advance(std::size_t steps = 1);
  // Writes `text` to stdout, above the bar.
  void print(std::string_view text);

 private:
  void draw() const;
  void wipe() const;

  std::string label_;
  std::size_t total_;
  std::size_t done_ = 0;
  bool visible_;
  std::mutex mutex_;
};

}  // namespace lux
