#include "subcommands.h"

int main(int argc, char** argv) {
  const lux::Program program{"luxprobe", "Proves real-time lighting right, against a double-precision reference.",
                             "luxprobe run out\n"
                             "luxprobe run out --shader my_lighting.glsl\n"
                             "luxprobe eval cases.jsonl --compare"};
  return lux::run_program(program, argc, argv, [&](lux::Command command) {
    lux::declare_identify(command);
    lux::declare_run(command);
    lux::declare_list(command);
    lux::declare_sweep(command);
    lux::declare_lights(command);
    lux::declare_render(command, {argv, argv + argc});
    lux::declare_merge(command);
    lux::declare_approve(command);
    lux::declare_doctor(command);
    lux::declare_eval(command);
    lux::declare_compile(command);
    lux::declare_pack(command);
    lux::declare_budget(command);
    lux::declare_export(command);
    lux::declare_judge(command);
    command.action([]() -> int { lux::fail("a subcommand is required; see 'luxprobe --help'"); });
  });
}
