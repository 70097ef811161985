#include <fmt/core.h>

#include "luxprobe/base/terminal.h"
#include "luxprobe/report/formats.h"

namespace lux {
namespace {

std::string csv_field(std::string_view name) {
  std::string text = printable(name);
  if (text.find_first_of("=+-@") == 0) text.insert(text.begin(), '\'');  // Or a spreadsheet would run it as a formula.
  if (text.find_first_of(",;\"#") == std::string::npos) return text;
  std::string quoted = "\"";
  for (const char character : text) quoted.append(character == '"' ? 2 : 1, character);
  return quoted + '"';
}

}  // namespace

std::string results_csv(const RunResult& run) {
  std::string text;
  for (const ProbeResult& probe : run.probes) {
    text += fmt::format("{},{},{:.3f}", csv_field(full_name(probe)), status_name(probe.status), probe.seconds);
    // As a baseline, the line must say what the probe itself did.
    if (probe.own_status && *probe.own_status != what_it_did(probe.status))
      text.append(",").append(status_name(*probe.own_status));
    text += '\n';
  }
  return text;
}

}  // namespace lux
