// Fits a user's entry point to the shade pass.
#pragma once

#include "luxprobe/shader/module.h"
#include "luxprobe/shader/shader_options.h"

namespace lux::spirv {

// Drops all code but that of the module's one fragment shader, or of the one that the options name.
void choose_entry_point(Module& module, const ShaderOptions& options);

// Puts a main of ours around the entry point. It alone has outputs: diffuse and specular, at full precision, with an
// alpha of 0 if the driver cut a loop short. `reflection` is of the module as it comes.
void wrap_entry_point(Module& module, const Reflection& reflection, const std::string& file);

}  // namespace lux::spirv
