#include "luxprobe/report/unrecorded.h"

#include <algorithm>
#include <sstream>

#include "luxprobe/report/formats.h"
#include "luxprobe/report/reports.h"
#include "luxprobe/results/output_folder.h"
#include "luxprobe/results/probe_folder.h"

namespace lux {
namespace {

bool has_the_form(const Path& file, std::string_view start, std::string_view middle, std::string_view end) {
  if (start_of(file, start.size()) != start) return false;
  const MappedFile text(file);
  return text.bytes().find(middle) != std::string_view::npos && text.bytes().ends_with(end);
}

// Without the run, the seconds tell it from a baseline that somebody wrote.
bool is_our_csv(const Path& file, const std::optional<RunResult>& run) {
  if (start_of(file, 1).empty()) return false;
  const MappedFile text(file);
  if (run) return text.bytes() == results_csv(*run);
  std::istringstream lines{std::string(text.bytes())};
  for (std::string line; std::getline(lines, line);) {
    if (!matches_glob("*,[A-Z]*,*[0-9].[0-9][0-9][0-9]", line)) return false;
  }
  return true;
}

// Those at any depth whose names match.
void add_matching(std::vector<Path>& files, const Path& folder, std::initializer_list<const char*> patterns) {
  std::error_code absent;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder, absent)) {
    const auto matches = [&](const char* pattern) { return matches_glob(pattern, entry.path().filename().string()); };
    if (std::ranges::any_of(patterns, matches)) files.push_back(entry);
  }
}

}  // namespace

void adopt_unrecorded_reports(const Path& folder) {
  if (std::ranges::any_of(report_names, [&](const char* name) { return is_ours(folder / name); })) return;

  std::vector<Path> files;
  std::optional<RunResult> run = read_if_results(folder / "results.json");
  if (run) files.push_back(folder / "results.json");
  if (is_our_csv(folder / "results.csv", run)) files.push_back(folder / "results.csv");
  if (has_the_form(folder / "report.html", "<!DOCTYPE html>\n", "<title>luxprobe report</title>", "</html>\n")) {
    files.push_back(folder / "report.html");
  }
  if (has_the_form(folder / "junit.xml", "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n  <testsuite name=",
                   "\n    <properties><property name=\"device\" value=", "</testsuites>\n")) {
    files.push_back(folder / "junit.xml");
  }
  if (files.size() < 2) return;

  if (start_of(folder / "shard.txt", 9) == "format 1\n") files.push_back(folder / "shard.txt");
  add_matching(files, folder / report_values_folder, {"[0-9]*.js", "[0-9]*.png"});
  add_matching(files, folder / report_images_folder, {"reference.*", "test.*", "diff.*", "[0-9]*.js", "[0-9]*.png"});
  add_matching(files, folder / "replay", {"shader.spv", "budgets.toml", "texture-*"});
  // A merge copies images, but not the result.json through which a probe's are known.
  for (ProbeResult& probe : run ? std::move(run->probes) : std::vector<ProbeResult>()) {
    if (exists(result_file(folder / probe.column, probe.name))) continue;
    for (const Path& image : images_as_listed(folder, probe)) {
      if (lies_within(image, folder)) files.push_back(image);
    }
  }
  std::ranges::reverse(files);  // The reports last, so that a run that is killed here starts over.
  adopt(files);
}

}  // namespace lux
