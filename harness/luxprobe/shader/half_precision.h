// mediump, and HLSL's min16float, allow a driver to compute in 16 bits. Phones do; desktop and software drivers mostly
// do not. So that every device shows both, each is spelled out in the module.
#pragma once

#include <optional>

#include "luxprobe/shader/module.h"

namespace lux::spirv {

// With the operands and the result of every mediump operation on floats rounded to a half, which overflows above 65504
// and is 0 below 2^-14. None if there is no such operation.
std::optional<Module> at_half_precision(const Module& module);

// Takes the permission away.
void insist_on_full_precision(Module& module);

}  // namespace lux::spirv
