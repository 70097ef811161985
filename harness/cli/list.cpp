#include <algorithm>

#include "luxprobe/base/parallel.h"
#include "luxprobe/base/terminal.h"
#include "luxprobe/suite/suite.h"
#include "subcommands.h"

namespace lux {
namespace {

struct ListOptions {
  std::vector<std::string> selection;
  std::vector<Path> probe_folders;
  bool oracles = false;
};

int list(const ListOptions& options) {
  const std::vector<ProbeProgram> probes = select_probes(find_probes(options.probe_folders), options.selection);
  std::vector<ProbeDescription> descriptions(probes.size());
  parallel_for(probes.size(), [&](std::size_t i) { descriptions[i] = ask_description(probes[i]); });

  std::size_t width = 0;
  for (const ProbeProgram& probe : probes) width = std::max(width, probe.name.size());
  for (std::size_t i = 0; i < probes.size(); ++i) {
    fmt::print("{:<{}}  {}\n", printable(probes[i].name), width,
               printable(options.oracles ? descriptions[i].oracle : descriptions[i].claim));
  }
  return exit_holds;
}

}  // namespace

void declare_list(Command parent) {
  const Command command = parent.subcommand("list", "Name each probe, with what it claims; needs no device",
                                            "luxprobe list\n"
                                            "luxprobe list 'tube_*' --oracles");
  auto& options = command.options<ListOptions>();
  command.add("NAME", options.selection, "Probes, by name or glob; all by default");
  add_probe_folders_option(command, options.probe_folders);
  command.flag("--oracles", options.oracles, "Say what each is held against, in place of its claim");
  command.action([&options] { return list(options); });
}

}  // namespace lux
