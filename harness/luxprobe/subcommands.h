// Each of these is one file, which declares a subcommand's arguments and what it does.
#pragma once

#include "luxprobe/support/command_line.h"

namespace lux {

void declare_eval(Command parent);

}  // namespace lux
