#include "luxprobe/report/reports.h"

#include <cstdlib>
#include <fstream>

#include "luxprobe/base/error.h"
#include "luxprobe/base/terminal.h"
#include "luxprobe/report/formats.h"
#include "luxprobe/report/page.h"
#include "luxprobe/report/unrecorded.h"
#include "luxprobe/results/output_folder.h"

namespace lux {
namespace {

// A run may take the last one's results.csv as its baseline. This keeps that file when the new one replaces it.
constexpr const char* baseline_copy = "results.previous.csv";

Path path_in_variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

void append_step_summary(const RunResult& run) {
  const Path file = path_in_variable("GITHUB_STEP_SUMMARY");
  if (file.empty()) return;
  std::ofstream stream(file, std::ios::app | std::ios::binary);
  stream << step_summary(run) << std::flush;
  if (stream) return;
  fmt::print(stderr, "Warning: cannot append the summary to {}; correct or unset GITHUB_STEP_SUMMARY\n",
             printable(file.string()));
}

}  // namespace

void write_results(const Path& folder, const RunResult& run) {
  set_input_aside(folder / "results.csv", folder / baseline_copy);
  write_file(folder / "results.csv", results_csv(run));
  write_results_json(folder / "results.json", run);
}

void write_reports(const Path& folder, const RunResult& run) {
  make_directories(folder);
  const Path checkout = path_in_variable("CI_PROJECT_DIR");
  try {
    write_page(folder, run);
    const Path from_checkout = std::filesystem::proximate(folder, checkout.empty() ? "." : checkout);
    write_file(folder / "junit.xml", junit_xml(run, from_checkout));
    write_results(folder, run);
  } catch (...) {
    remove_reports(folder);
    throw;
  }
  append_step_summary(run);
}

void remove_reports(const Path& folder) {
  adopt_unrecorded_reports(folder);
  std::vector<Path> paths = {folder / report_values_folder, folder / "shard.txt"};
  for (const char* name : report_names) paths.push_back(folder / name);
  remove_ours(paths);
}

void make_way_for_reports(const Path& folder) {
  remove_reports(folder);
  for (const std::string_view name : report_names) {
    const bool is_our_baseline = name == "results.csv" && is_ours(folder / name);
    require_replaceable(folder / (is_our_baseline ? baseline_copy : name));
  }
}

}  // namespace lux
