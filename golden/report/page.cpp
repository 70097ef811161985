#include "luxprobe/report/page.h"

#include <fmt/format.h>

#include <set>

#include "luxprobe/image/color.h"
#include "luxprobe/report/json.h"
#include "luxprobe/report/packed_values.h"
#include "luxprobe/support/parallel.h"
#include "page_css.h"
#include "page_html.h"
#include "page_js.h"

namespace lux {
namespace {

constexpr std::string_view values_folder = "report.values";

// Writes INDEX.js for each file of values that can be read, and returns their quoted names by index, with "" for the
// others: the page then shows only the picture.
std::vector<std::string> write_values(const Path& folder, const RunResult& run) {
  std::set<std::string> distinct;
  for (const ProbeResult& probe : run.probes) {
    for (const FrameResult& frame : probe.frames) {
      distinct.insert({frame.rendered.values, frame.reference.values, frame.error.values, frame.approved.values});
    }
  }
  distinct.erase("");
  std::vector<std::string> files(distinct.begin(), distinct.end());
  if (!files.empty()) make_directories(folder / values_folder);
  parallel_for(files.size(), [&](std::size_t index) {
    const std::optional<std::string> packed = packed_values(folder / files[index], index);
    if (packed) write_file(folder / values_folder / fmt::format("{}.js", index), *packed);
    files[index] = json_string(packed ? files[index] : "");
  });
  return files;
}

std::string json_color(const Rgb8& color) { return fmt::format("[{}]", fmt::join(color, ",")); }

// JSON has "<" only in strings, where an escape means the same and cannot end the script element.
std::string safe_in_script(std::string_view json) {
  std::string text;
  for (const char character : json) character == '<' ? text.append("\\u003c") : text.append(1, character);
  return text;
}

}  // namespace

void write_page(const Path& folder, const RunResult& run) {
  remove_page_values(folder);
  std::vector<std::string> heat;
  for (int step = 0; step <= 255; ++step) heat.push_back(json_color(heat_color(step / 255.0)));
  const std::string data =
      fmt::format(R"({{"holds": {}, "folder": "{}", "values": [{}], "heat": [{}], "not_finite": {}, "run": {}}})",
                  holds(run), values_folder, fmt::join(write_values(folder, run), ","), fmt::join(heat, ","),
                  json_color(not_finite_color), results_json(run));
  write_file(folder / "report.html",
             fmt::format(fmt::runtime(embedded::page_html), fmt::arg("style", embedded::page_css),
                         fmt::arg("script", embedded::page_js), fmt::arg("data", safe_in_script(data))));
}

void remove_page_values(const Path& folder) {
  std::error_code absent;
  for (const auto& entry : std::filesystem::directory_iterator(folder / values_folder, absent)) {
    const bool numbered = entry.path().stem().string().find_first_not_of("0123456789") == std::string::npos;
    if (numbered && entry.path().extension() == ".js") remove_file(entry.path());
  }
}

}  // namespace lux
