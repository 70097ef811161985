#include "luxprobe/suite/baseline.h"

#include <algorithm>
#include <sstream>

#include "luxprobe/base/error.h"
#include "luxprobe/base/terminal.h"

namespace lux {
namespace {

constexpr std::size_t max_baseline_bytes = std::size_t{16} << 20;

// Without the spaces and quotes that people and spreadsheets add.
std::string trimmed(std::string_view field) {
  for (std::size_t size = 0; size != field.size();) {
    size = field.size();
    for (const std::string_view padding : {" ", "\t", "\"", "\u00A0"}) {
      if (field.starts_with(padding)) field.remove_prefix(padding.size());
      if (field.ends_with(padding)) field.remove_suffix(padding.size());
    }
  }
  return std::string(field);
}

Status what_the_probe_did(Status status) {
  if (status == Status::expected_fail) return Status::fail;
  return status == Status::unexpected_improvement ? Status::pass : status;
}

}  // namespace

Baseline read_baseline(const Path& file) {
  std::string text = read_text(file, max_baseline_bytes);
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\r') text[i] = text[i + 1] == '\n' ? ' ' : '\n';
  }
  Baseline baseline{file};
  std::istringstream lines(text);
  int number = 0;
  for (std::string line; std::getline(lines, line);) {
    ++number;
    const std::size_t comma = line.find(',');
    const std::string name = trimmed(line.substr(0, comma));
    const std::string rest = comma == std::string::npos ? "" : line.substr(comma + 1);
    const std::string word = trimmed(rest.substr(0, rest.find_first_of(",#")));
    if (name.starts_with('#') || (name.empty() && word.empty())) continue;
    if (name.empty() || comma == std::string::npos) {
      fail("{}:{}: '{}' is not name,Status, with a comma between them", file.string(), number,
           printable(trimmed(line)));
    }
    const std::optional<Status> status = status_named(word);
    if (!status) {
      fail("{}:{}: '{}' is not a status; write Fail, Crash, Timeout, Missing, Skip or Pass", file.string(), number,
           printable(word));
    }
    const Status expected = what_the_probe_did(*status);
    if (baseline.expected.emplace(name, expected).first->second != expected) {
      fail("{}:{}: {} is listed twice, with different statuses; keep one", file.string(), number, printable(name));
    }
  }
  return baseline;
}

void apply_baseline(const Baseline& baseline, ProbeResult& probe) {
  const auto entry = baseline.expected.find(probe.name);
  if (entry == baseline.expected.end() || is_passing(entry->second)) return;

  std::string note = fmt::format("{} expects {}", baseline.file.string(), status_name(entry->second));
  if (probe.status == entry->second) {
    probe.status = Status::expected_fail;
  } else if (is_passing(probe.status)) {
    note += fmt::format(", but the probe now {}; remove its line", probe.status == Status::pass ? "passes" : "skips");
    probe.status = probe.status == Status::pass ? Status::unexpected_improvement : Status::missing;
  } else {
    note += fmt::format(", not {}", status_name(probe.status));
  }
  add_message(probe, note);
}

}  // namespace lux
