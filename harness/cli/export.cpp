// luxprobe export: the probes' scenes and cases, for another engine to render.
#include <algorithm>
#include <sstream>

#include "luxprobe/base/parallel.h"
#include "luxprobe/base/system.h"
#include "luxprobe/base/terminal.h"
#include "luxprobe/budget/budgets.h"
#include "luxprobe/sources/judge_source.h"
#include "luxprobe/sources/layout.h"
#include "luxprobe/sources/scene_files.h"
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

// Returns the paths of the probe's scenes, one a line.
std::string export_probe(const ProbeProgram& probe, const ExportOptions& options) {
  std::vector<std::string> arguments = to_arguments(options.device);
  arguments.insert(arguments.end(), {"--export", std::filesystem::absolute(options.folder).string()});
  if (options.budgets) arguments.insert(arguments.end(), {"--budgets", options.budgets->string()});
  const ProcessResult process = run_process(probe.file, arguments);
  if (process.exit_code != exit_holds) fail("{} {}: {}", probe.name, describe_ending(process), process.err);
  return process.out;
}

int export_all(const ExportOptions& options) {
  if (options.budgets) read_budgets(*options.budgets);  // A fault in them is then said once.
  const std::vector<ProbeProgram> probes = select_probes(find_probes(options.probe_folders), options.selection);
  make_directories(options.folder);
  const DirectoryLock lock(options.folder);
  // An engine that then wrote nothing would be judged on its earlier work.
  if (exchange::has_frames(options.folder) || exchange::has_results(options.folder)) {
    fail("{} holds an engine's earlier {}/ or {}; remove them, or export to a new folder", options.folder.string(),
         exchange::frames_folder, exchange::results_file);
  }
  remove_file(options.folder / exchange::index_file);  // An export that ends early must not look whole.

  std::vector<std::string> listings(probes.size());
  {
    ProgressBar progress("probes", probes.size());
    parallel_for(probes.size(), [&](std::size_t i) {
      listings[i] = export_probe(probes[i], options);
      progress.advance();
    });
  }

  std::vector<std::string> names;
  std::vector<std::string> scenes;
  std::string cases;
  for (std::size_t i = 0; i < probes.size(); ++i) {
    names.push_back(probes[i].name);
    std::istringstream lines(listings[i]);
    for (std::string line; std::getline(lines, line);) scenes.push_back(line);
    const Path share = options.folder / exchange::scene_folder(probes[i].name) / exchange::cases_file;
    cases += read_file(share, SIZE_MAX);
    remove_file(share);
  }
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
  command.add("NAME", options.selection, "Probes, by name or glob; all by default");
  add_probe_folders_option(command, options.probe_folders);
  add_budgets_option(command, options.budgets);
  add_device_options(command, options.device);
  command.action([&options] { return export_all(options); });
}

}  // namespace lux
