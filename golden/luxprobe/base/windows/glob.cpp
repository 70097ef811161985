// POSIX's fnmatch, which Windows lacks, so that a luxdiff.toml means the same on every system.
#include <regex>

#include "luxprobe/base/system.h"

namespace lux {
namespace {

bool is_in_class(std::string_view name, char character) {
  const std::regex_traits<char> traits;
  return traits.isctype(character, traits.lookup_classname(name.begin(), name.end()));
}

unsigned char take_literal(std::string_view& pattern) {
  if (pattern.size() > 1 && pattern[0] == '\\') pattern.remove_prefix(1);
  const auto literal = static_cast<unsigned char>(pattern[0]);
  pattern.remove_prefix(1);
  return literal;
}

// Takes a whole [...] off the pattern, and says whether it holds `character`. Nothing if the bracket is never closed.
std::optional<bool> take_set(std::string_view& pattern, unsigned char character) {
  std::string_view rest = pattern.substr(1);
  const bool negated = rest.starts_with('!') || rest.starts_with('^');
  rest.remove_prefix(negated ? 1 : 0);
  bool found = false;
  for (bool first = true; first || !rest.starts_with(']'); first = false) {
    if (rest.empty()) return std::nullopt;
    if (const std::size_t end = rest.find(":]", 2); rest.starts_with("[:") && end != std::string_view::npos) {
      found = found || is_in_class(rest.substr(2, end - 2), static_cast<char>(character));
      rest.remove_prefix(end + 2);
      continue;
    }
    const unsigned char low = take_literal(rest);
    const bool is_range = rest.size() > 1 && rest[0] == '-' && rest[1] != ']';
    rest.remove_prefix(is_range ? 1 : 0);
    const unsigned char high = is_range ? take_literal(rest) : low;
    found = found || (low <= character && character <= high);
  }
  pattern = rest.substr(1);
  return found != negated;
}

// Takes what stands for one character off the pattern.
bool take_match(std::string_view& pattern, unsigned char character) {
  if (pattern.empty() || pattern == "\\") return false;
  if (pattern[0] == '[') {
    if (const std::optional<bool> found = take_set(pattern, character)) return *found;
  }
  const bool is_any = pattern[0] == '?';
  return take_literal(pattern) == character || is_any;
}

}  // namespace

bool matches_glob(const std::string& pattern, const std::string& name) {
  std::string_view rest = pattern;
  std::optional<std::string_view> after_star;  // Only the last star ever needs to take more.
  std::size_t star_end = 0;
  for (std::size_t at = 0; at < name.size();) {
    if (rest.starts_with('*')) {
      after_star = rest = rest.substr(1);
      star_end = at;
    } else if (take_match(rest, static_cast<unsigned char>(name[at]))) {
      ++at;
    } else if (after_star) {
      rest = *after_star;
      at = ++star_end;
    } else {
      return false;
    }
  }
  return rest.find_first_not_of('*') == std::string_view::npos;
}

}  // namespace lux
