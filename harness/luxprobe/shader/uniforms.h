// The numbers that --uniform gives, as a shader's scalars.
#pragma once

#include <map>

#include "luxprobe/shader/module.h"
#include "luxprobe/shader/shader_options.h"

namespace lux::spirv {

// The options' uniforms that nothing has yet claimed, by name.
using Uniforms = std::map<std::string, std::vector<double>>;
Uniforms uniforms_of(const ShaderOptions& options);

void require_count(const std::string& name, std::size_t given, std::size_t wanted);

// The bytes of one scalar of `type`. Throws if it cannot hold the value.
std::string encode(double value, const spirv_cross::SPIRType& type, const std::string& name);

// What a shader lets the pass tell it through specialisation constants.
struct PassConstants {
  bool takes_mixed_lights = true;
  bool takes_materials = false;
};

// Gives the shader's own specialisation constants the values that `uniforms` has for them, which it removes, and the
// pass's constants the ids by which the pass sets them.
PassConstants specialise(Module& module, Uniforms& uniforms);

}  // namespace lux::spirv
