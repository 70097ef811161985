#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "luxprobe/base/terminal.h"
#include "luxprobe/report/formats.h"
#include "luxprobe/results/json.h"

namespace lux {
namespace {

// One line of plain text, cut if long, with everything that GitHub would take for markup disarmed.
std::string markdown(std::string_view raw) {
  constexpr std::size_t longest = 600;
  const std::string text = valid_utf8(printable(raw.substr(0, longest))) + (raw.size() > longest ? "…" : "");
  const auto in_word = [&](std::size_t i) {
    return i < text.size() && std::isalnum(static_cast<unsigned char>(text[i]));
  };
  std::string result;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char character = text[i];
    const bool markup = std::string_view("\\`*[]<>&|~#!$@").find(character) != std::string_view::npos ||
                        (character == '_' && !(in_word(i - 1) && in_word(i + 1))) ||
                        (character == ':' && text[i + 1] != ' ') || (character == '.' && result.ends_with("www"));
    result += markup ? fmt::format("&#{};", static_cast<int>(character)) : std::string(1, character);
  }
  return result;
}

std::string first_reason(const ProbeResult& probe) {
  const auto is_failing = [](const CheckResult& check) { return !is_passing(check.status); };
  const auto check = std::ranges::find_if(probe.checks, is_failing);
  if (check == probe.checks.end()) return markdown(probe.message.substr(0, probe.message.find('\n')));
  std::string text = markdown(check->name + ": " + describe_numbers(*check));
  if (!check->message.empty()) text += "<br>" + markdown(check->message.substr(0, check->message.find('\n')));
  const auto others = std::ranges::count_if(probe.checks, is_failing) - 1;
  return others > 0 ? fmt::format("{}<br>and {} more", text, others) : text;
}

std::string table(const RunResult& run, bool passing) {
  constexpr std::size_t most_bytes = 200'000;
  std::string rows;
  int left_out = 0;
  for (const ProbeResult& probe : run.probes) {
    if (is_passing(probe.status) != passing) continue;
    if (rows.size() > most_bytes) {
      ++left_out;
      continue;
    }
    rows += fmt::format("| {} | {} | {} |\n", markdown(full_name(probe)), status_name(probe.status),
                        probe.status == Status::pass ? markdown(probe.claim) : first_reason(probe));
  }
  if (left_out > 0) rows += fmt::format("| and {} more | | in report.html |\n", left_out);
  return rows.empty() ? "" : "| Name | Status | Detail |\n|---|---|---|\n" + rows + "\n";
}

}  // namespace

std::string step_summary(const RunResult& run) {
  std::string text =
      fmt::format("\n## {} {}: {}\n\n", holds(run) ? "✅" : "❌", markdown(run.title), describe_totals(run));
  if (run.shard) text += fmt::format("Shard {} of {}.\n\n", run.shard->index, run.shard->count);
  if (!run.device.name.empty()) text += "On " + markdown(describe(run.device)) + "\n\n";
  for (const Column& column : run.columns) {
    text += fmt::format("Column {}: {}\n\n", markdown(column.name), markdown(describe(column.device)));
  }
  text += table(run, false);
  if (const std::string passing = table(run, true); !passing.empty()) {
    text += "<details><summary>Not failing</summary>\n\n" + passing + "</details>\n";
  }
  return text;
}

}  // namespace lux
