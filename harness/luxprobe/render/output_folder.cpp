#include "luxprobe/render/output_folder.h"

#include <algorithm>
#include <sstream>

#include "luxprobe/base/error.h"
#include "luxprobe/render/verification.h"
#include "luxprobe/report/reports.h"
#include "luxprobe/results/probe_folder.h"

namespace lux {
namespace {

// One line a file: its size in bytes, then its path within the folder.
constexpr const char* record_name = ".luxprobe-render";

Path made(const Path& folder) {
  make_directories(folder);
  return folder;
}

void remove_claimed_files(const Path& folder) {
  if (!is_regular_file(folder / record_name)) return;
  std::istringstream record(read_text(folder / record_name));
  std::uintmax_t size = 0;
  for (std::string name; record >> size >> name;) {
    std::error_code absent;
    // At another size, it is a file that the user has put in its place.
    if (lies_within(folder / name, folder) && file_size(folder / name, absent) == size) remove_file(folder / name);
  }
  remove_file(folder / record_name);
}

void remove_earlier_reports(const Path& folder, bool whatever_the_command) {
  RunResult earlier;
  try {
    if (!is_regular_file(folder / "results.json")) return;
    earlier = read_results_json(folder / "results.json");
  } catch (const std::runtime_error&) {
    return;  // It is no file of ours.
  }
  if (whatever_the_command || std::ranges::count(earlier.probes, verification_name, &ProbeResult::name) > 0) {
    remove_reports(folder);
  }
}

}  // namespace

OutputFolder::OutputFolder(const Path& path, bool will_report) : path_(made(path)), lock_(path_) {
  remove_earlier_reports(path_, will_report);
  remove_claimed_files(path_);
}

void OutputFolder::claim(const std::string& name) {
  record_ += fmt::format("{} {}\n", file_size(path_ / name), name);
  write_file(path_ / record_name, record_);
}

}  // namespace lux
