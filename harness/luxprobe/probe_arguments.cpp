#include "probe_arguments.h"

#include <algorithm>

#include "luxprobe/budget/budgets.h"
#include "luxprobe/compiler/compile.h"
#include "luxprobe/shader/binding.h"

namespace lux {
namespace {

// A misspelt name would otherwise leave its limits unused, and with them the promise that those checks run.
void require_known_probes(const Budgets& budgets, const Path& file, const SuiteOptions& suite) {
  const std::vector<ProbeProgram> probes = find_probes(suite.probe_folders);
  const auto check = [&](const Limits& limits) {
    for (const auto& [name, checks] : limits) {
      if (name == "verify") continue;  // Those are for `render --verify`.
      if (std::ranges::find(probes, name, &ProbeProgram::name) != probes.end()) continue;
      fail("{} has limits for '{}', but there is no such probe; see 'luxprobe list'", file.string(), name);
    }
  };
  check(budgets.limits);
  for (const auto& [driver, limits] : budgets.driver_limits) check(limits);
}

}  // namespace

void add_probe_arguments(Command command, ProbeArguments& arguments) {
  add_shader_options(command, arguments.shader);
  add_budgets_option(command, arguments.budgets);
  command.flag("--full-reference", arguments.full_reference, "Judge every pixel, where the default is a grid");
}

void add_budgets_option(Command command, std::optional<Path>& budgets) {
  command.add("--budgets FILE", budgets, "What your shader or engine supports, its conventions, and your own limits");
}

SuiteOptions with_arguments(SuiteOptions suite, const ProbeArguments& arguments) {
  const Path replay = suite.each.out_dir / "replay";
  std::vector<std::string> words = to_arguments(arguments.device);
  if (arguments.full_reference) words.emplace_back("--full-reference");
  if (arguments.shader.file) {
    const std::string spirv = compile_shader(arguments.shader);
    bind_resources(spirv, arguments.shader);  // So that what is unbound is said once, and not by every probe.
    std::ranges::copy(to_arguments(keep_shader(arguments.shader, spirv, replay)), std::back_inserter(words));
  }
  if (arguments.budgets) {
    require_known_probes(read_budgets(*arguments.budgets), *arguments.budgets, suite);
    make_directories(replay);
    const Path copy = replay / "budgets.toml";
    write_file(copy, read_text(*arguments.budgets));
    words.insert(words.end(), {"--budgets", copy.string()});
  }
  suite.each.arguments = words;
  // Into another folder, so that the report from which the command was copied stays as it is.
  suite.repeat = {"run", "out/again"};
  suite.repeat.insert(suite.repeat.end(), words.begin(), words.end());
  return suite;
}

}  // namespace lux
