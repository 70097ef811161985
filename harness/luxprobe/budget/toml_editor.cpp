#include "luxprobe/budget/toml_editor.h"

#include <fmt/core.h>

#include <algorithm>

#include "luxprobe/base/json_quoted.h"

namespace lux {
namespace {

// A JSON string is a TOML string too.
std::string toml_key(const std::string& name) {
  const bool is_bare = name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") == std::string::npos;
  return is_bare && !name.empty() ? name : json_quoted(name);
}

// Under a header, or with dotted keys.
bool has_lines_of_its_own(const toml::node& node) { return node.is_table() && !node.as_table()->is_inline(); }

}  // namespace

TomlEditor::TomlEditor(std::string text) : text_(std::move(text)), root_(toml::parse(text_)) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  line_starts_.push_back(text_.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
  for (std::size_t i = 0; i < text_.size(); ++i) {
    if (text_[i] == '\n') line_starts_.push_back(i + 1);
  }
  newline_ = text_.find("\r\n") == std::string::npos ? "\n" : "\r\n";
}

void TomlEditor::set(const TablePath& path, const std::string& key, const std::string& value, bool always_quote_key) {
  const toml::table* table = table_at(path);
  const toml::node* old = table != nullptr ? table->get(key) : nullptr;
  if (old != nullptr && !has_lines_of_its_own(*old)) {
    edits_[offset_of(old->source().begin)] = {offset_of(old->source().end), value};
    return;
  }
  end_last_line();
  remove(path, key);
  const std::string line =
      fmt::format("{} = {}{}", always_quote_key ? json_quoted(key) : toml_key(key), value, newline_);
  if (table == nullptr) {
    new_tables_[path] += line;
    return;
  }
  toml::source_index last_line = table->source().begin.line;
  for (const auto& [name, node] : *table) {
    if (!has_lines_of_its_own(node)) last_line = std::max(last_line, node.source().end.line);
  }
  const std::size_t below = line_starts_.at(last_line);
  edits_.try_emplace(below, Edit{below}).first->second.text += line;
}

void TomlEditor::remove(const TablePath& path, const std::string& key) {
  const toml::table* table = table_at(path);
  if (table != nullptr && table->contains(key)) remove_lines_of(*table->get(key));
}

std::string TomlEditor::edited() const {
  std::string text;
  std::size_t copied = 0;
  for (const auto& [start, edit] : edits_) {
    text.append(text_, copied, std::max(start, copied) - copied).append(edit.text);
    copied = std::max(copied, edit.end);
  }
  text.append(text_, copied);
  for (const auto& [path, lines] : new_tables_) {
    std::string header;
    for (const std::string& name : path) header += (header.empty() ? "" : ".") + toml_key(name);
    text += fmt::format("{0}[{1}]{0}{2}", newline_, header, lines);
  }
  return text;
}

const toml::table* TomlEditor::table_at(const TablePath& path) const {
  const toml::table* table = &root_;
  for (const std::string& name : path) table = table != nullptr ? (*table)[name].as_table() : nullptr;
  return table;
}

void TomlEditor::end_last_line() {
  if (!text_.ends_with('\n')) line_starts_.push_back(text_.append(newline_).size());
}

void TomlEditor::remove_lines_of(const toml::node& node) {
  end_last_line();
  const std::size_t start = line_starts_.at(node.source().begin.line - 1);
  std::size_t end = offset_of(node.source().end);
  if (has_lines_of_its_own(node)) {
    for (const auto& [name, value] : *node.as_table()) remove_lines_of(value);
    if (text_[text_.find_first_not_of(" \t", start)] != '[') return;
    end = text_.find(']', start) + 1;
  }
  end = text_.find_first_not_of(" \t\r", end);
  edits_[start].end = text_[end] == '\n' ? end + 1 : end;
}

// toml++ counts lines from 1, and columns in characters from 1.
std::size_t TomlEditor::offset_of(const toml::source_position& position) const {
  std::size_t offset = line_starts_.at(position.line - 1);
  for (std::size_t column = 1; column < position.column && offset < text_.size(); ++column) {
    do {
      ++offset;
    } while (offset < text_.size() && (text_[offset] & 0xC0) == 0x80);
  }
  return offset;
}

}  // namespace lux
