// Changes values in the text of a TOML file. toml++ could write the file, but would drop its comments and its order.
#pragma once

#include <toml++/toml.h>

#include <map>
#include <string>
#include <vector>

namespace lux {

// Gathers changes by their places in the text as it was, so that it is parsed only once. It adds to a table rightly
// only if that has a header of its own, so the caller reads the result back.
class TomlEditor {
 public:
  // The names of a table and of those that hold it, from the outermost in.
  using TablePath = std::vector<std::string>;

  explicit TomlEditor(std::string text);

  // `value` is TOML.
  void set(const TablePath& path, const std::string& key, const std::string& value, bool always_quote_key = false);
  // Its comments stay.
  void remove(const TablePath& path, const std::string& key);

  std::string edited() const;

 private:
  struct Edit {
    std::size_t end = 0;  // Of the bytes that it replaces.
    std::string text;
  };

  const toml::table* table_at(const TablePath& path) const;
  void end_last_line();
  void remove_lines_of(const toml::node& node);
  std::size_t offset_of(const toml::source_position& position) const;

  std::string text_;
  toml::table root_;
  std::string_view newline_;
  std::vector<std::size_t> line_starts_;
  std::map<std::size_t, Edit> edits_;            // By where they start.
  std::map<TablePath, std::string> new_tables_;  // With their lines.
};

}  // namespace lux
