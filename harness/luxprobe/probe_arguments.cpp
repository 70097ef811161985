#include "probe_arguments.h"

namespace lux {

void add_probe_arguments(Command command, ProbeArguments& arguments) {
  command.add("--shader FILE", arguments.shader, "Judge this GLSL in place of the core's");
  command.add("--budgets FILE", arguments.budgets, "Your own limits for the checks");
}

SuiteOptions with_arguments(SuiteOptions suite, const ProbeArguments& arguments) {
  std::vector<std::string> words = to_arguments(arguments.device);
  if (arguments.shader) words.insert(words.end(), {"--shader", arguments.shader->string()});
  if (arguments.budgets) words.insert(words.end(), {"--budgets", arguments.budgets->string()});
  suite.each.arguments = words;
  // Into another folder, so that the report from which the command was copied stays as it is.
  suite.repeat = {"run", "out/again"};
  suite.repeat.insert(suite.repeat.end(), words.begin(), words.end());
  return suite;
}

}  // namespace lux
