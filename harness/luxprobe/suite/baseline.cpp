#include "luxprobe/suite/baseline.h"

#include <algorithm>
#include <sstream>

#include "luxprobe/base/error.h"
#include "luxprobe/base/terminal.h"

namespace lux {
namespace {

constexpr std::size_t max_baseline_bytes = std::size_t{16} << 20;

// Without the spaces and quotes that people and spreadsheets add.
std::string trimmed(std::string_view field, bool keep_quotes = false) {
  for (std::size_t size = 0; size != field.size();) {
    size = field.size();
    for (const std::string_view padding : {" ", "\t", "\"", "\u00A0"}) {
      if (keep_quotes && padding == "\"") continue;
      if (field.starts_with(padding)) field.remove_prefix(padding.size());
      if (field.ends_with(padding)) field.remove_suffix(padding.size());
    }
  }
  return std::string(field);
}

// The first field, and what follows its comma. In quotes it may hold commas, and quotes that are doubled.
std::pair<std::string, std::optional<std::string>> split_name(const std::string& line) {
  std::string name;
  std::size_t at = line.find_first_not_of(" \t");
  if (at != std::string::npos && line[at] == '"') {
    for (++at; at < line.size() && (line[at] != '"' || line[at + 1] == '"'); at += line[at] == '"' ? 2 : 1)
      name += line[at];
  }
  const std::size_t comma = line.find(',', at);
  name = name.empty() ? trimmed(line.substr(0, comma)) : trimmed(name, true);
  if (name.starts_with('\'') && name.find_first_of("=+-@") == 1)
    name.erase(0, 1);  // It kept a spreadsheet from running it.
  return {name, comma == std::string::npos ? std::nullopt : std::optional(line.substr(comma + 1))};
}

// "Status", or as results.csv has it, "Status,seconds" and perhaps the probe's own status after that.
std::string status_word(const std::string& fields) {
  std::istringstream stream(fields.substr(0, fields.find('#')));
  std::vector<std::string> words;
  for (std::string word; std::getline(stream, word, ',');) words.push_back(trimmed(word));
  if (words.size() >= 3 && status_named(words[0]) && status_named(words[2])) return words[2];
  return words.empty() ? "" : words[0];
}

std::map<std::string, Status> read_lines(const Path& file) {
  std::string text = read_text(file, max_baseline_bytes);
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\r') text[i] = text[i + 1] == '\n' ? ' ' : '\n';
  }
  std::map<std::string, Status> listed;
  std::istringstream lines(text);
  int number = 0;
  for (std::string line; std::getline(lines, line);) {
    ++number;
    const auto [name, rest] = split_name(line);
    const std::string word = status_word(rest.value_or(""));
    const std::optional<Status> status = status_named(word);
    const bool is_comment = name.starts_with('#') && !(line.starts_with('"') && status);
    if (is_comment || (name.empty() && word.empty())) continue;
    if (name.empty() || !rest) {
      fail("{}:{}: '{}' is not name,Status, with a comma between them", file.string(), number,
           printable(trimmed(line)));
    }
    if (!status) {
      fail("{}:{}: '{}' is not a status; write Fail, Crash, Timeout, Missing, Skip or Pass", file.string(), number,
           printable(word));
    }
    const Status expected = what_it_did(*status);
    if (listed.emplace(name, expected).first->second != expected) {
      fail("{}:{}: {} is listed twice, with different statuses; keep one", file.string(), number, printable(name));
    }
  }
  return listed;
}

}  // namespace

Baseline read_baseline(const Path& file) { return baseline_for(read_baseline_of_columns(file), std::nullopt); }

Baseline read_baseline_of_columns(const Path& file) { return {file, read_lines(file)}; }

Baseline baseline_for(const Baseline& whole, const std::optional<std::string>& column) {
  Baseline baseline{whole.file};
  std::map<std::string, Status> of_columns;
  for (const auto& [name, status] : whole.expected) {
    const std::size_t slash = name.find('/');
    if (slash == std::string::npos) baseline.expected.emplace(name, status);
    if (slash == std::string::npos || (column && name.substr(0, slash) != *column)) continue;
    const std::string probe = name.substr(slash + 1);
    if (of_columns.emplace(probe, status).first->second == status) continue;
    fail("{} is of a sweep whose columns differ on {}; use the results.csv in the folder of one column",
         whole.file.string(), printable(probe));
  }
  for (const auto& [probe, status] : of_columns) baseline.expected[probe] = status;
  return baseline;
}

void apply_baseline(const Baseline& baseline, ProbeResult& probe) {
  const auto entry = baseline.expected.find(probe.name);
  if (entry == baseline.expected.end() || is_passing(entry->second)) return;

  std::string note = fmt::format("{} expects {}", baseline.file.string(), status_name(entry->second));
  if (probe.status == entry->second) {
    probe.status = Status::expected_fail;
    probe.in_baseline = true;
  } else if (is_passing(probe.status)) {
    note += fmt::format(", but the probe now {}; remove its line", probe.status == Status::pass ? "passes" : "skips");
    probe.status = probe.status == Status::pass ? Status::unexpected_improvement : Status::missing;
  } else {
    note += fmt::format(", not {}", status_name(probe.status));
  }
  add_message(probe, note);
}

}  // namespace lux
