#include "luxprobe/report/reports.h"

#include <cstdlib>
#include <fstream>

#include "luxprobe/base/error.h"
#include "luxprobe/report/formats.h"
#include "luxprobe/report/page.h"

namespace lux {
namespace {

Path path_in_variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

void append_step_summary(const RunResult& run) {
  const Path file = path_in_variable("GITHUB_STEP_SUMMARY");
  if (file.empty()) return;
  std::ofstream stream(file, std::ios::app | std::ios::binary);
  stream << step_summary(run) << std::flush;
  if (!stream) fail("cannot append to {}; correct or unset GITHUB_STEP_SUMMARY", file.string());
}

}  // namespace

void write_results(const Path& folder, const RunResult& run) {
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
    append_step_summary(run);
  } catch (...) {
    remove_reports(folder);
    throw;
  }
}

void remove_reports(const Path& folder) {
  for (const char* name : {"results.json", "results.csv", "junit.xml", "report.html"}) remove_file(folder / name);
  remove_page_values(folder);
}

}  // namespace lux
