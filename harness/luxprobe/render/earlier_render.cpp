#include "luxprobe/render/earlier_render.h"

#include <algorithm>
#include <sstream>

#include "luxprobe/render/against.h"
#include "luxprobe/render/verification.h"
#include "luxprobe/report/reports.h"
#include "luxprobe/results/output_folder.h"
#include "luxprobe/results/probe_folder.h"

namespace lux {
namespace {

// Release 0.1.0 listed what it wrote in a file of its own: on each line a size in bytes, and then a path.
void adopt_listed_files(const Path& folder) {
  const Path list = folder / ".luxprobe-render";
  if (!is_regular_file(list)) return;
  std::istringstream lines(read_text(list));
  std::uintmax_t size = 0;
  for (std::string name; lines >> size >> name;) {
    std::error_code absent;
    const Path file = folder / name;
    const bool is_report = std::ranges::count(report_names, name) > 0;  // Those are adopted together.
    if (!is_report && lies_within(file, folder) && file_size(file, absent) == size) adopt({file});
  }
  remove_file(list);
}

bool holds_another_commands_report(const Path& folder) {
  const std::optional<RunResult> run = read_if_results(folder / "results.json");
  const auto is_a_renders = [](const ProbeResult& probe) {
    return probe.name == verification_name || probe.name == against_name;
  };
  return run && std::ranges::none_of(run->probes, is_a_renders);
}

void remove_earlier_pictures(const Path& folder) {
  std::vector<Path> paths = {folder / verification_name, folder / against_name};
  for (const std::string stem : {"render", "dropped", "illuminance", "engine"}) {
    paths.insert(paths.end(), {folder / (stem + ".exr"), folder / (stem + ".png")});
  }
  remove_ours(paths);
}

}  // namespace

void replace_earlier_render(const Path& folder, bool will_report, const std::function<void()>& read) {
  adopt_listed_files(folder);
  if (will_report || !holds_another_commands_report(folder)) remove_reports(folder);
  // The pictures go last, since one may be a texture of the scene.
  try {
    read_inputs(read);
  } catch (...) {
    remove_earlier_pictures(folder);
    throw;
  }
  remove_earlier_pictures(folder);
  for (const char* name : {"render.exr", "render.png"}) require_replaceable(folder / name);
  if (will_report) make_way_for_reports(folder);
}

}  // namespace lux
