// Results in words, for the terminal and for the bodies of JUnit failures.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

#include "luxprobe/base/terminal.h"
#include "luxprobe/results/results.h"

namespace lux {
namespace {

std::string number(double value, int digits = 6) {
  if (std::isnan(value) || std::abs(value) >= std::numeric_limits<double>::max()) return "not finite";
  return fmt::format("{:.{}g}", value, digits);
}

// The significant digits with which `value` shows a change of `step`.
int digits_to_resolve(double value, double step) {
  const double digits = std::ceil(std::log10(std::abs(value / step))) + 2;
  return std::isfinite(digits) ? static_cast<int>(std::clamp(digits, 5.0, 17.0)) : 6;
}

std::string rgb(const std::array<double, 3>& color) {
  return fmt::format("[{}, {}, {}]", number(color[0]), number(color[1]), number(color[2]));
}

std::string colored_status(Status status) {
  const Color color = status == Status::pass ? Color::green : is_passing(status) ? Color::yellow : Color::red;
  return colored(status_name(status), color);
}

// What a reader needs beyond the numbers, when a check did not pass.
std::string details(const CheckResult& check, std::size_t spaces) {
  std::string text = indented(check.message, spaces);
  if (const auto& pixel = check.worst_pixel) {
    text += indented(fmt::format("worst pixel: ({}, {}) of {}, measured {}, expected {}", pixel->x, pixel->y,
                                 pixel->frame, rgb(pixel->measured), rgb(pixel->expected)),
                     spaces);
  }
  if (!check.worst_case.empty()) text += indented("worst case: " + check.worst_case, spaces);
  if (!check.basis.empty()) text += indented("basis of the limit: " + check.basis, spaces);
  return text;
}

}  // namespace

std::string describe_commands(const ProbeResult& probe, std::size_t spaces) {
  const auto line = [&](const char* label, const std::string& command) {
    return command.empty() ? "" : indented(label + command, spaces);
  };
  return line("reproduce: ", probe.command) + line("try a fix: ", probe.rerun_command);
}

std::string describe_numbers(const CheckResult& check) {
  if (!ran(check)) return "not run";
  const bool near = check.relation == Relation::near;
  const int digits = digits_to_resolve(check.measured, near ? check.limit : check.measured - check.limit);
  const std::string bound = near ? fmt::format("{}, limit ±{}", number(check.expected, digits), number(check.limit, 3))
                                 : fmt::format("{} the limit {}", check.relation == Relation::above ? "above" : "below",
                                               number(check.limit, digits));
  const std::string allowed =
      check.after_allowance && std::isfinite(*check.after_allowance) && check.after_allowance != check.measured
          ? fmt::format(" ({} at best, for the image's precision)", number(*check.after_allowance, digits))
          : "";
  return fmt::format("measured {}{}, expected {}{}", number(check.measured, digits), allowed, bound,
                     check.unit.empty() ? "" : " (" + printable(check.unit) + ")");
}

std::string describe(const ProbeResult& probe) {
  constexpr std::size_t widest_aligned_name = 56;
  std::size_t width = 0;
  for (const CheckResult& check : probe.checks) width = std::max(width, check.name.size());

  std::string text = fmt::format("{}  {}  {}{}\n", colored_status(probe.status), printable(full_name(probe)),
                                 colored(fmt::format("{:.2f} s", probe.seconds), Color::dim),
                                 probe.caveat.empty() ? "" : "; " + printable(probe.caveat));
  text += indented(probe.message, 2);
  for (const CheckResult& check : probe.checks) {
    text += fmt::format("  {}  {:<{}}  {}\n", colored_status(check.status), printable(check.name),
                        std::min(width, widest_aligned_name), describe_numbers(check));
    if (check.status != Status::pass) text += details(check, 8);
  }
  if (!is_passing(probe.status)) text += describe_commands(probe, 2);
  return text;
}

std::string describe_failure(const ProbeResult& probe) {
  std::string text = indented(probe.message, 0);
  for (const CheckResult& check : probe.checks) {
    if (check.status == Status::pass || (check.status == Status::skip && probe.status != Status::skip)) continue;
    text += fmt::format("{}: {}\n{}", printable(check.name), describe_numbers(check), details(check, 2));
  }
  if (probe.status != Status::skip) text += describe_commands(probe, 0);
  return text;
}

std::string full_name(const ProbeResult& probe) {
  return probe.column.empty() ? probe.name : probe.column + "/" + probe.name;
}

std::string describe(const DeviceInfo& device) {
  return device.name + (device.driver.empty() ? "" : ", " + device.driver);
}

std::string describe_totals(const RunResult& run) {
  std::map<Status, int> counts;
  for (const ProbeResult& probe : run.probes) ++counts[probe.status];
  std::string text;
  for (const auto& [status, count] : counts) {
    text += fmt::format("{}{} {}", text.empty() ? "" : ", ", count, status_name(status));
  }
  return text.empty() ? "nothing ran" : text;
}

}  // namespace lux
