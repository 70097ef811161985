#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <map>

#include "luxprobe/base/terminal.h"
#include "luxprobe/report/formats.h"
#include "luxprobe/results/json.h"

namespace lux {
namespace {

// XML cannot hold most control characters, U+FFFE or U+FFFF, even as references.
std::string xml(std::string_view text) {
  std::string result;
  for (const char character : valid_utf8(text)) {
    if (std::string_view("<>&\"").find(character) != std::string_view::npos) {
      result += character == '<' ? "&lt;" : character == '>' ? "&gt;" : character == '&' ? "&amp;" : "&quot;";
    } else {
      result += character == '\n' ? "\n" : printable({&character, 1});
    }
    if (result.ends_with("\uFFFE") || result.ends_with("\uFFFF")) result.replace(result.size() - 3, 3, "\uFFFD");
  }
  return result;
}

// JUnit's word for a status, or "" for a pass.
std::string_view outcome(Status status) {
  if (status == Status::pass) return "";
  if (is_passing(status)) return "skipped";
  return status == Status::fail || status == Status::unexpected_improvement ? "failure" : "error";
}

// GitLab shows only the first attachment. That is the probe's sheet, which holds all its pictures; or without one, the
// error map of the first frame that a failing check blames.
std::string attachments(const ProbeResult& probe, const Path& folder) {
  const auto attachment = [&](const std::string& file) {
    return fmt::format("[[ATTACHMENT|{}]]\n", printable((folder / file).lexically_normal().string()));
  };
  if (!probe.sheet.empty()) return attachment(probe.sheet);

  std::vector<FrameResult> frames = probe.frames;
  for (const CheckResult& check : probe.checks) {
    if (is_passing(check.status) || !check.worst_pixel) continue;
    const auto blamed = std::ranges::find(frames, check.worst_pixel->frame, &FrameResult::name);
    if (blamed != frames.end()) std::rotate(frames.begin(), blamed, blamed + 1);
    break;
  }

  std::string text;
  for (const FrameResult& frame : frames) {
    for (const ImageFiles* image : {&frame.error, &frame.rendered, &frame.reference, &frame.approved}) {
      if (image->picture.empty() || (is_passing(probe.status) && image != &frame.rendered)) continue;
      text += attachment(image->picture);
    }
  }
  return text;
}

std::string test_case(const ProbeResult& probe, const std::string& suite, const Path& folder) {
  std::string text = fmt::format("    <testcase classname=\"{}\" name=\"{}\" time=\"{:.3f}\">\n", xml(suite),
                                 xml(printable(probe.name)), probe.seconds);
  if (const std::string_view tag = outcome(probe.status); !tag.empty()) {
    const std::string body = describe_failure(probe);
    text += fmt::format("      <{0} type=\"{1}\" message=\"{1}: {2}\">{3}</{0}>\n", tag, status_name(probe.status),
                        xml(body.substr(0, body.find('\n'))), xml(body));
  }
  if (const std::string files = attachments(probe, folder); !files.empty()) {
    text += fmt::format("      <system-out>{}</system-out>\n", xml(files));
  }
  return text + "    </testcase>\n";
}

std::string test_suite(const RunResult& run, const Column& column, const Path& folder) {
  std::vector<ProbeResult> probes;
  std::ranges::copy_if(run.probes, std::back_inserter(probes),
                       [&](const ProbeResult& probe) { return probe.column == column.name; });
  // CI services paint a suite of nothing but skips green.
  if (std::ranges::all_of(probes, [](const ProbeResult& probe) { return probe.status == Status::skip; })) {
    probes.push_back({.name = "(the run)", .status = Status::missing, .message = "nothing was judged"});
  }

  const std::string name = printable(column.name.empty() ? run.title : run.title + "." + column.name);
  std::map<std::string_view, int> counts;
  double seconds = 0;
  std::string cases;
  for (const ProbeResult& probe : probes) {
    ++counts[outcome(probe.status)];
    seconds += probe.seconds;
    cases += test_case(probe, name, folder);
  }
  return fmt::format(
      "  <testsuite name=\"{}\" tests=\"{}\" failures=\"{}\" errors=\"{}\" skipped=\"{}\" time=\"{:.3f}\">\n"
      "    <properties><property name=\"device\" value=\"{}\"/></properties>\n{}  </testsuite>\n",
      xml(name), probes.size(), counts["failure"], counts["error"], counts["skipped"], seconds,
      xml(describe(column.device)), cases);
}

}  // namespace

std::string junit_xml(const RunResult& run, const Path& folder) {
  std::string text = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n";
  if (run.columns.empty()) text += test_suite(run, {.device = run.device}, folder);
  for (const Column& column : run.columns) text += test_suite(run, column, folder);
  return text + "</testsuites>\n";
}

}  // namespace lux
