#include "subcommands.h"

int main(int argc, char** argv) {
  const lux::Program program{"luxprobe", "Proves real-time lighting right, against a double-precision reference.",
                             "luxprobe run out\n"
                             "luxprobe run out --shader my_lighting.glsl\n"
                             "luxprobe eval cases.jsonl --compare"};
  return lux::run_program(program, argc, argv, [](lux::Command command) {
    lux::declare_eval(command);
    command.action([]() -> int { lux::fail("a subcommand is required; see 'luxprobe --help'"); });
  });
}
