#include "luxprobe/shader/uniforms.h"

#include <algorithm>
#include <cmath>
#include <glm/gtc/packing.hpp>
#include <limits>

#include "luxprobe/vulkan/shaders/shade_layout.glsl"

namespace lux::spirv {
namespace {

using spirv_cross::SPIRType;

template <typename T>
std::string bytes_of_value(T value) {
  return {reinterpret_cast<const char*>(&value), sizeof value};
}

bool is_signed(const SPIRType& type) {
  using enum SPIRType::BaseType;
  return type.basetype == SByte || type.basetype == Short || type.basetype == Int || type.basetype == Int64;
}

void set_default(Instruction& constant, const SPIRType& type, double value, const std::string& name) {
  if (type.basetype == SPIRType::Boolean) {
    if (value != 0 && value != 1) fail("--uniform {}: {} is neither true nor false", name, value);
    constant.op = value == 1 ? spv::OpSpecConstantTrue : spv::OpSpecConstantFalse;
    return;
  }
  std::string bytes = encode(value, type, name);
  bytes.resize(std::max(bytes.size(), sizeof(Id)), is_signed(type) && value < 0 ? '\xFF' : '\0');
  constant.words.resize(2);
  for (const std::uint32_t word : words_of(bytes)) constant.words.push_back(word);
}

}  // namespace

Uniforms uniforms_of(const ShaderOptions& options) {
  Uniforms uniforms;
  for (const std::string& text : options.uniforms) {
    const UniformOption option = parse_uniform(text);
    if (!uniforms.emplace(option.name, option.values).second) fail("{} is given two values", option.name);
  }
  return uniforms;
}

void require_count(const std::string& name, std::size_t given, std::size_t wanted) {
  if (given == wanted) return;
  fail("--uniform {} takes {} number(s), not {}; a comma separates numbers, and a point marks decimals", name, wanted,
       given);
}

std::string encode(double value, const SPIRType& type, const std::string& name) {
  if (type.basetype == SPIRType::Double) return bytes_of_value(value);
  if (type.basetype == SPIRType::Float || type.basetype == SPIRType::Half) {
    const bool is_half = type.basetype == SPIRType::Half;
    if (std::abs(value) > (is_half ? 65504.0F : std::numeric_limits<float>::max())) {
      fail("--uniform {}: {} does not fit a {}-bit float", name, value, type.width);
    }
    const auto single = static_cast<float>(value);
    return is_half ? bytes_of_value(glm::packHalf1x16(single)) : bytes_of_value(single);
  }
  const double end = std::ldexp(1.0, static_cast<int>(type.width) - (is_signed(type) ? 1 : 0));
  if (value != std::trunc(value) || value < (is_signed(type) ? -end : 0) || value >= end) {
    fail("--uniform {}: {} does not fit its integer type", name, value);
  }
  const std::string wide =
      value < 0 ? bytes_of_value(static_cast<std::int64_t>(value)) : bytes_of_value(static_cast<std::uint64_t>(value));
  return wide.substr(0, type.width / 8);
}

PassConstants specialise(Module& module, Uniforms& uniforms) {
  const Reflection reflection(module);
  const auto constants = reflection.get_specialization_constants();
  const auto is_reserved = [](const spirv_cross::SpecializationConstant& each) {
    return each.constant_id >= LUX_TYPE_CONSTANT && each.constant_id <= LUX_MATERIAL_CONSTANT;
  };
  // A shader that has none of those may take the type, the model and the lobe as integers 0 to 2, and never LUX_MIXED.
  const bool uses_low_ids = std::ranges::none_of(constants, is_reserved);

  PassConstants pass;
  for (const spirv_cross::SpecializationConstant& each : constants) {
    if (each.constant_id == LUX_MATERIAL_CONSTANT) pass.takes_materials = true;
    if (is_reserved(each)) continue;
    Instruction& constant = *std::ranges::find(module.declarations, Id{each.id}, &Instruction::result);
    const SPIRType& type = reflection.get_type(constant.result_type());
    if (const auto given = uniforms.extract(module.name_of(each.id))) {
      require_count(given.key(), given.mapped().size(), 1);
      set_default(constant, type, given.mapped().front(), given.key());
    } else if (uses_low_ids && each.constant_id <= LUX_LOBE_CONSTANT - LUX_TYPE_CONSTANT &&
               (type.basetype == SPIRType::Int || type.basetype == SPIRType::UInt)) {
      const std::uint32_t id = LUX_TYPE_CONSTANT + each.constant_id;
      module.decorate(each.id, spv::DecorationSpecId, id);
      if (id != LUX_LOBE_CONSTANT) pass.takes_mixed_lights = false;
    }
  }
  return pass;
}

}  // namespace lux::spirv
