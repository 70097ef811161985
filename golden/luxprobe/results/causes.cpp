#include "luxprobe/results/causes.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>
#include <map>
#include <span>
#include <tuple>

#include "luxprobe/base/terminal.h"

namespace lux {
namespace {

// In the order in which they are shown.
enum class CauseKind { of_a_probe, absence, diagnosed, of_another_check, undiagnosed };

std::string first_line(const CheckResult& check) {
  return check.message.empty() ? check.name : check.message.substr(0, check.message.find('\n'));
}

// Failures of one kind that have the same key are one cause.
std::pair<CauseKind, std::string> key_of(const CheckResult& check) {
  if (check.status == Status::missing) return {CauseKind::absence, ""};
  if (!check.cause.empty()) return {CauseKind::diagnosed, check.cause};
  if (!check.subject.empty()) return {CauseKind::undiagnosed, ""};
  return {CauseKind::of_another_check, check.of_goldens ? "" : first_line(check)};
}

std::string text_of(const CheckResult& check, CauseKind kind) {
  if (kind == CauseKind::undiagnosed) return "no one pattern fits";
  if (kind == CauseKind::diagnosed) return check.cause;
  return first_line(check);
}

void add_once(std::vector<std::string>& list, const std::string& item) {
  if (!item.empty() && std::ranges::count(list, item) == 0) list.push_back(item);
}

std::string some_of(std::span<const std::string> names) {
  constexpr std::size_t most = 4;
  if (names.size() <= most) return printable(fmt::format("{}", fmt::join(names, ", ")));
  return printable(fmt::format("{} and {} more", fmt::join(names.first(most - 1), ", "), names.size() - most + 1));
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string describe_cause(const Cause& cause) {
  const std::string status =
      colored(status_name(cause.worst != nullptr ? cause.worst->status : cause.probe->status), Color::red);
  if (cause.worst == nullptr) return fmt::format("{}  {}\n{}", status, some_of(cause.probes), indented(cause.text, 6));

  const std::string size =
      cause.typical_error ? fmt::format(", typically {:.3g}% off", 100 * *cause.typical_error) : "";
  std::string text = fmt::format("{}  {}{}{}\n      {}{}, in {}\n", status, some_of(cause.subjects),
                                 cause.subjects.empty() ? "" : ": ", printable(cause.text),
                                 counted(cause.checks, "check"), size, some_of(cause.probes));
  if (ran(*cause.worst)) {
    text += fmt::format("      worst: {}, {}: {}\n", printable(full_name(*cause.probe)), printable(cause.worst->name),
                        describe_numbers(*cause.worst));
  }
  return text;
}

}  // namespace

std::vector<Cause> causes_of(const RunResult& run) {
  std::map<std::pair<CauseKind, std::string>, Cause> pooled;
  for (const ProbeResult& probe : run.probes) {
    if (is_passing(probe.status)) continue;
    bool explained = false;
    for (const CheckResult& check : probe.checks) {
      if (is_passing(check.status)) continue;
      explained = true;
      const auto key = key_of(check);
      Cause& cause = pooled[key];
      if (cause.worst == nullptr || share_of_limit(check) > share_of_limit(*cause.worst)) {
        std::tie(cause.text, cause.probe, cause.worst) = std::tuple(text_of(check, key.first), &probe, &check);
      }
      ++cause.checks;
      cause.typical_error = std::max(cause.typical_error, check.typical_error);
      add_once(cause.subjects, check.subject);
      add_once(cause.probes, full_name(probe));
    }
    if (explained && (probe.status == Status::fail || probe.status == Status::missing)) continue;
    Cause& cause = pooled[{CauseKind::of_a_probe, std::string(status_name(probe.status))}];
    if (cause.probe == nullptr) std::tie(cause.text, cause.probe) = std::tuple(probe.message, &probe);
    add_once(cause.probes, full_name(probe));
  }

  std::vector<std::pair<CauseKind, Cause>> ranked;
  for (auto& [key, cause] : pooled) ranked.emplace_back(key.first, std::move(cause));
  std::ranges::sort(ranked, [](const auto& a, const auto& b) {
    return std::tie(a.first, b.second.checks, a.second.text) < std::tie(b.first, a.second.checks, b.second.text);
  });
  std::vector<Cause> causes;
  for (auto& [kind, cause] : ranked) causes.push_back(std::move(cause));
  return causes;
}

std::string describe_causes(const RunResult& run) {
  constexpr std::size_t most_shown = 6;
  const std::vector<Cause> causes = causes_of(run);
  if (causes.empty()) return "";
  std::string text;
  std::size_t other_checks = 0;
  for (std::size_t i = 0; i < causes.size(); ++i) {
    if (i < most_shown) text += describe_cause(causes[i]);
    other_checks += i < most_shown ? 0 : causes[i].checks;
  }
  if (causes.size() > most_shown) {
    text += fmt::format("The report has {}, of {}.\n", counted(causes.size() - most_shown, "more cause"),
                        counted(other_checks, "check"));
  }
  const Cause& first = causes.front();
  if (first.worst != nullptr) text += indented(first.probe->message, 0);
  std::vector<std::string> to_approve;
  for (const ProbeResult& probe : run.probes) {
    if (probe.approve_command == first.probe->approve_command)
      std::ranges::copy(probe.approve_words, std::back_inserter(to_approve));
  }
  if (to_approve.size() > first.probe->approve_words.size()) {
    text +=
        indented(fmt::format("or for all like it: {} {}", first.probe->approve_command, fmt::join(to_approve, " ")), 0);
  }
  return text + describe_commands(*first.probe, 0);
}

std::string describe_check_totals(const RunResult& run) {
  std::map<Status, std::size_t> counts;
  for (const ProbeResult& probe : run.probes) {
    for (const CheckResult& check : probe.checks) {
      const bool is_known = check.status == Status::fail && probe.status == Status::expected_fail;
      ++counts[is_known ? Status::expected_fail : check.status];
    }
  }
  std::size_t judged = 0;
  for (const auto& [status, count] : counts) judged += status == Status::skip || status == Status::missing ? 0 : count;
  std::string text = fmt::format("{} judged, {} failed, {} skipped", counted(judged, "check"), counts[Status::fail],
                                 counts[Status::skip]);
  if (counts[Status::missing] > 0) text += fmt::format(", {} missing", counts[Status::missing]);
  if (counts[Status::expected_fail] > 0) text += fmt::format(", {} known to fail", counts[Status::expected_fail]);
  return text;
}

}  // namespace lux
