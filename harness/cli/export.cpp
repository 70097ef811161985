// luxprobe export: the probes' scenes and cases, for another engine to render.
#include <algorithm>
#include <iterator>
#include <sstream>

#include "luxprobe/base/json_quoted.h"
#include "luxprobe/base/system.h"
#include "luxprobe/base/terminal.h"
#include "luxprobe/budget/budgets.h"
#include "luxprobe/identify/frames.h"
#include "luxprobe/results/output_folder.h"
#include "luxprobe/sources/judge_source.h"
#include "luxprobe/sources/layout.h"
#include "luxprobe/sources/scene_files.h"
#include "luxprobe/suite/dispatch.h"
#include "probe_arguments.h"
#include "subcommands.h"

namespace lux {
namespace {

struct ExportOptions {
  Path folder;
  std::vector<std::string> selection;
  std::vector<Path> probe_folders;
  DeviceOptions device;
  std::optional<Path> budgets;
};

// Returns the paths of each probe's scenes, one a line.
std::vector<std::string> export_probes(const std::vector<ProbeProgram>& probes, const ExportOptions& options) {
  Dispatch how{.arguments = to_arguments(options.device)};
  how.arguments.insert(how.arguments.end(), {"--export", std::filesystem::absolute(options.folder).string()});
  if (options.budgets) how.arguments.insert(how.arguments.end(), {"--budgets", options.budgets->string()});
  std::vector<std::string> listings(probes.size());
  ProgressBar progress("probes", probes.size());
  how.ended = [&](std::size_t index, const ProcessResult& process) {
    if (process.exit_code != exit_holds) fail("{} {}: {}", probes[index].name, describe_ending(process), process.err);
    listings[index] = process.out;
    progress.advance();
  };
  how.failed = [](std::size_t /*index*/, const std::string& why) { fail("{}", why); };
  dispatch(probes, how);
  return listings;
}

// Release 0.1.0 kept no ledger, so an export of its own is known by how its files start.
void adopt_unrecorded_export(const Path& folder) {
  const Path index = folder / exchange::index_file;
  const Path cases = folder / exchange::cases_file;
  if (is_ours(index) || !matches_glob("{\n \"format\": 1,\n \"version\": *\n \"probes\": *", start_of(index, 80)))
    return;
  const std::string first_case = start_of(cases, 256);
  if (first_case.empty() || matches_glob(R"({"id": "*:*:*", "light": *)", first_case)) adopt({cases});
  adopt({index});
}

void adopt_unrecorded_scenes(const Path& folder, const std::string& probe) {
  const std::string start = fmt::format("{{\"format\": 1,\n \"probe\": {},", json_quoted(probe));
  std::error_code absent;
  for (const Path& scene : std::vector<Path>(std::filesystem::directory_iterator(folder, absent), {})) {
    if (scene.extension() != ".json" || start_of(scene, start.size()) != start || is_ours(scene)) continue;
    for (const char* ending : {".gltf", ".mask.png", ".points", ".json"})
      adopt({Path(scene).replace_extension(ending)});
  }
}

// The index goes first, since an export that ends early must not look whole.
void make_way_for_export(const Path& folder, const std::vector<ProbeProgram>& probes) {
  adopt_unrecorded_export(folder);
  const std::vector<Path> lists = {folder / exchange::index_file, folder / exchange::cases_file};
  std::ranges::for_each(lists, require_replaceable);
  remove_ours(lists);
  std::ranges::for_each(remove_ours({folder / exchange::scene_folder(identification_scenes)}), require_replaceable);
  for (const ProbeProgram& probe : probes) {
    const Path scenes = folder / exchange::scene_folder(probe.name);
    adopt_unrecorded_scenes(scenes, probe.name);
    std::ranges::for_each(remove_ours({scenes}), require_replaceable);
  }
}

int export_all(const ExportOptions& options) {
  const Budgets budgets = options.budgets ? read_budgets(*options.budgets) : Budgets();
  std::vector<std::string> selection = options.selection;
  const bool names_identify = std::erase(selection, identification_scenes) > 0;
  const bool identifies = names_identify || (selection.empty() && identifies_by_frames(budgets.support));
  if (identifies && !identifies_by_frames(budgets.support)) {
    fail(R"(the scenes for identify need budgets with inputs = ["frames"] under [supports])");
  }
  const std::vector<ProbeProgram> probes = names_identify && selection.empty()
                                               ? std::vector<ProbeProgram>()
                                               : select_probes(find_probes(options.probe_folders), selection);
  const OutputFolder out(options.folder, {options.budgets.value_or("")});
  // An engine that then wrote nothing would be judged on its earlier work.
  if (exchange::has_frames(options.folder) || exchange::has_results(options.folder)) {
    fail("{} holds an engine's earlier {}/ or {}; remove them, or export to a new folder", options.folder.string(),
         exchange::frames_folder, exchange::results_file);
  }
  make_way_for_export(options.folder, probes);

  const std::vector<std::string> listings = export_probes(probes, options);
  std::vector<std::string> names;
  std::vector<std::string> scenes;
  std::string cases;
  for (std::size_t i = 0; i < probes.size(); ++i) {
    names.push_back(probes[i].name);
    std::istringstream lines(listings[i]);
    for (std::string line; std::getline(lines, line);) scenes.push_back(line);
    const Path share = options.folder / exchange::scene_folder(probes[i].name) / exchange::cases_file;
    cases += read_file(share, SIZE_MAX);
    remove_ours({share});
  }
  if (identifies) std::ranges::copy(export_identification(options.folder, budgets), std::back_inserter(scenes));
  if (scenes.empty() && cases.empty()) fail("these probes have nothing that another engine could render");
  write_file(options.folder / exchange::cases_file, cases);
  exchange::write_index(options.folder, names, scenes);
  fmt::print("{} scenes and {} cases are listed in {}\n", scenes.size(), std::ranges::count(cases, '\n'),
             (options.folder / exchange::index_file).string());
  return exit_holds;
}

}  // namespace

void declare_export(Command parent) {
  const Command command =
      parent.subcommand("export", "Write the probes' scenes and cases, for another engine to render",
                        "luxprobe export scenes\n"
                        "luxprobe export scenes --budgets engine.toml 'wall_*'");
  auto& options = command.options<ExportOptions>();
  command.add("DIR", options.folder, "Where they go; the engine adds its frames or its results.jsonl here").required();
  command.add("NAME", options.selection, "Probes, by name or glob, or 'identify' for its scenes; all by default");
  add_probe_folders_option(command, options.probe_folders);
  add_budgets_option(command, options.budgets);
  add_device_options(command, options.device);
  command.action([&options] { return export_all(options); });
}

}  // namespace lux
