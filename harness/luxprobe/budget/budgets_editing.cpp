// Sets limits in the text of a budgets file. toml++ could write the file, but would drop its comments and its order.
#include <toml++/toml.h>

#include <algorithm>

#include "luxprobe/base/error.h"
#include "luxprobe/base/json_quoted.h"
#include "luxprobe/budget/budgets.h"

namespace lux {
namespace {

// A JSON string is a TOML string too.
std::string toml_key(const std::string& name) {
  const bool is_bare = name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") == std::string::npos;
  return is_bare && !name.empty() ? name : json_quoted(name);
}

const toml::table* table_of(const toml::table& root, const LimitChange& change) {
  return (change.driver.empty() ? root["limits"] : root["drivers"][change.driver])[change.probe].as_table();
}

// Gathers changes to a text by their places in it as it was, so that it is parsed only once.
class LimitEditor {
 public:
  explicit LimitEditor(std::string text) : text_(std::move(text)), root_(toml::parse(text_)) {
    for (std::size_t i = 0; i < text_.size(); ++i) {
      if (text_[i] == '\n') line_starts_.push_back(i + 1);
    }
    newline_ = text_.find("\r\n") == std::string::npos ? "\n" : "\r\n";
  }

  void set(const LimitChange& change) {
    const toml::table* table = table_of(root_, change);
    if (const toml::node* old = table != nullptr ? table->get(change.check) : nullptr) {
      edits_[offset_of(old->source().begin)] = {offset_of(old->source().end), fmt::format("{}", change.limit)};
      return;
    }
    if (!text_.ends_with('\n')) line_starts_.push_back(text_.append(newline_).size());
    const std::string line = fmt::format("{} = {}{}", json_quoted(change.check), change.limit, newline_);
    if (table == nullptr) {
      const std::string owner = change.driver.empty() ? "limits" : "drivers." + toml_key(change.driver);
      new_tables_[owner + "." + toml_key(change.probe)] += line;
      return;
    }
    toml::source_index last_line = table->source().begin.line;
    for (const auto& [name, value] : *table) last_line = std::max(last_line, value.source().begin.line);
    const std::size_t below = line_starts_.at(last_line);
    edits_.try_emplace(below, Edit{below}).first->second.text += line;
  }

  std::string edited() const {
    std::string text;
    std::size_t copied = 0;
    for (const auto& [start, edit] : edits_) {
      text.append(text_, copied, start - copied).append(edit.text);
      copied = edit.end;
    }
    text.append(text_, copied);
    for (const auto& [header, lines] : new_tables_) text += fmt::format("{0}[{1}]{0}{2}", newline_, header, lines);
    return text;
  }

 private:
  struct Edit {
    std::size_t end = 0;  // Of the bytes that it replaces.
    std::string text;
  };

  // toml++ counts lines from 1, and columns in characters from 1.
  std::size_t offset_of(const toml::source_position& position) const {
    std::size_t offset = line_starts_.at(position.line - 1);
    for (std::size_t column = 1; column < position.column; ++column) {
      do {
        ++offset;
      } while (offset < text_.size() && (text_[offset] & 0xC0) == 0x80);
    }
    return offset;
  }

  std::string text_;
  toml::table root_;
  std::string_view newline_;
  std::vector<std::size_t> line_starts_{0};
  std::map<std::size_t, Edit> edits_;  // By where they start.
  std::map<std::string, std::string> new_tables_;
};

bool has_limits(std::string_view text, const std::vector<LimitChange>& changes) {
  try {
    const toml::table root = toml::parse(text);
    return std::ranges::all_of(changes, [&](const LimitChange& change) {
      const toml::table* table = table_of(root, change);
      return table != nullptr && (*table)[change.check].value<double>() == change.limit;
    });
  } catch (const toml::parse_error&) {
    return false;
  }
}

}  // namespace

std::string with_limits(std::string text, const std::vector<LimitChange>& changes) {
  LimitEditor editor(text.empty() ? fmt::format("format = {}\n", budgets_format) : std::move(text));
  for (const LimitChange& change : changes) editor.set(change);
  std::string edited = editor.edited();
  if (!has_limits(edited, changes)) {
    fail("a table that is inline or has dotted keys takes no new limit; write it under a header, as [limits.PROBE]");
  }
  return edited;
}

}  // namespace lux
