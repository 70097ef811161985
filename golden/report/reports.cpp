#include "luxprobe/report/reports.h"

namespace lux {

void write_reports(const Path& folder, const RunResult& run) {
  make_directories(folder);
  write_results_json(folder / "results.json", run);
}

void remove_reports(const Path& folder) { std::filesystem::remove(folder / "results.json"); }

}  // namespace lux
