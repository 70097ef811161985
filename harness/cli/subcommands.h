// Each of these is one file, which declares a subcommand's arguments and what it does.
#pragma once

#include "luxprobe/base/command_line.h"

namespace lux {

void declare_identify(Command parent);
void declare_run(Command parent);
void declare_list(Command parent);
void declare_sweep(Command parent);
void declare_lights(Command parent);
void declare_render(Command parent, const std::vector<std::string>& command_line);
void declare_merge(Command parent);
void declare_approve(Command parent);
void declare_doctor(Command parent);
void declare_eval(Command parent);
void declare_compile(Command parent);
void declare_pack(Command parent);
void declare_budget(Command parent);
void declare_export(Command parent);
void declare_judge(Command parent);

}  // namespace lux
