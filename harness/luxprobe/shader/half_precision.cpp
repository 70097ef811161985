#include "luxprobe/shader/half_precision.h"

#include <algorithm>
#include <optional>
#include <set>
#include <unordered_map>

namespace lux::spirv {
namespace {

bool relaxes_precision(const Instruction& each) {
  return (each.op == spv::OpDecorate && each.words.at(1) == spv::DecorationRelaxedPrecision) ||
         (each.op == spv::OpMemberDecorate && each.words.at(2) == spv::DecorationRelaxedPrecision);
}

// The scalars and vectors of 32-bit floats. A matrix is rounded as its columns are read.
std::set<Id> float_types(const Module& module) {
  std::set<Id> types;
  for (const Instruction& each : module.declarations) {
    if ((each.op == spv::OpTypeFloat && each.words.at(1) == 32) ||
        (each.op == spv::OpTypeVector && types.contains(each.words.at(1)))) {
      types.insert(each.result());
    }
  }
  return types;
}

// The word from which on an instruction's operands are all numbers that it computes with; past its end if it has none.
std::size_t first_number(const Instruction& each) {
  if (each.op == spv::OpExtInst) return 4;
  return each.op >= spv::OpFNegate && each.op <= spv::OpDot ? 2 : each.words.size();
}

}  // namespace

std::optional<Module> at_half_precision(const Module& module) {
  std::set<Id> relaxed;
  for (const Instruction& each : module.decorations) {
    if (each.op == spv::OpDecorate && relaxes_precision(each)) relaxed.insert(each.words[0]);
  }
  if (relaxed.empty()) return std::nullopt;

  const std::set<Id> floats = float_types(module);
  std::unordered_map<Id, Id> unrounded;  // The type of each float that may have more digits than a half.
  for (const Instruction& each : module.declarations) {
    if (floats.contains(each.result_type())) unrounded[each.result()] = each.result_type();
  }
  Module half = module;
  half.code.clear();
  for (Instruction each : module.code) {
    const Id type = each.result_type();
    const Id result = each.result();
    // Nothing may come between the instructions that open a function or a block.
    const bool opens = each.op == spv::OpFunction || each.op == spv::OpFunctionParameter || each.op == spv::OpPhi;
    if (!floats.contains(type) || !relaxed.contains(result) || opens) {
      if (floats.contains(type)) unrounded[result] = type;
      half.code.push_back(std::move(each));
      continue;
    }
    for (Id& operand : std::span(each.words).subspan(std::min(first_number(each), each.words.size()))) {
      if (!unrounded.contains(operand)) continue;
      half.code.push_back({spv::OpQuantizeToF16, {unrounded[operand], half.new_id(), operand}});
      operand = half.code.back().result();
    }
    const Id exact = each.words.at(1) = half.new_id();
    half.code.push_back(std::move(each));
    half.code.push_back({spv::OpQuantizeToF16, {type, result, exact}});
  }
  if (half.code.size() == module.code.size()) return std::nullopt;
  insist_on_full_precision(half);
  return half;
}

void insist_on_full_precision(Module& module) { std::erase_if(module.decorations, relaxes_precision); }

}  // namespace lux::spirv
