#include "luxprobe/shader/entry_point.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <bit>
#include <map>
#include <set>
#include <utility>

#include "luxprobe/vulkan/shaders/shade_layout.glsl"

namespace lux::spirv {
namespace {

using enum spv::Op;

// The words of OpEntryPoint.
constexpr std::size_t entry_model = 0;
constexpr std::size_t entry_function = 1;
constexpr std::size_t entry_name = 2;

bool is_mode(const Instruction& each) { return each.op == OpExecutionMode || each.op == OpExecutionModeId; }

// What other entry points read must not be asked of the user.
void keep_only_what_is_called(Module& module, Id entry) {
  std::multimap<Id, Id> calls;
  Id function = 0;
  for (const Instruction& each : module.code) {
    if (each.op == OpFunction) function = each.result();
    if (each.op == OpFunctionCall) calls.emplace(function, each.words.at(2));
  }
  const std::set<Id> called = reachable(entry, calls);
  std::set<Id> dropped;
  for (Instruction& each : std::exchange(module.code, {})) {
    if (each.op == OpFunction) function = each.result();
    if (called.contains(function)) {
      module.code.push_back(std::move(each));
    } else {
      dropped.insert(each.result());
    }
  }
  const auto is_about_one = [&](const Instruction& each) {
    return (each.op == OpName || each.op == OpDecorate) && dropped.contains(each.words.at(0));
  };
  std::erase_if(module.preamble, is_about_one);
  std::erase_if(module.decorations, is_about_one);
}

// The outputs for diffuse and specular.
std::array<spirv_cross::Resource, 2> lobe_outputs(const Reflection& reflection, const std::string& file) {
  const auto outputs = reflection.get_shader_resources(reflection.get_active_interface_variables()).stage_outputs;
  const auto at = [&](std::uint32_t location) {
    return std::ranges::find_if(outputs, [&](const spirv_cross::Resource& each) {
      const spirv_cross::SPIRType& type = reflection.get_type(each.type_id);
      return reflection.get_decoration(each.id, spv::DecorationLocation) == location &&
             reflection.get_decoration(each.id, spv::DecorationIndex) == 0 &&
             type.basetype == spirv_cross::SPIRType::Float && type.vecsize >= 3 && type.array.empty();
    });
  };
  const std::uint32_t first = at(LUX_SPARE_OUTPUT) == outputs.end() ? 0 : LUX_SPARE_OUTPUT;
  if (at(first) == outputs.end() || at(first + 1) == outputs.end()) {
    fail("{} must write diffuse to location 0 and specular to location 1, each as a vector of 32-bit floats", file);
  }
  return {*at(first), *at(first + 1)};
}

// Whatever the shader writes stays inside it.
void make_outputs_private(Module& module) {
  std::set<Id> outputs;
  for (Instruction& each : module.declarations) {
    if (each.op != OpTypePointer && each.op != OpVariable) continue;
    std::uint32_t& storage = each.words.at(each.op == OpVariable ? 2 : 1);
    if (storage != spv::StorageClassOutput) continue;
    storage = spv::StorageClassPrivate;
    outputs.insert(each.result());
  }
  std::erase_if(module.decorations, [&](const Instruction& each) {
    return outputs.contains(each.words.at(0)) ||
           (each.op == OpMemberDecorate && each.words.at(2) == spv::DecorationBuiltIn);
  });
  std::erase_if(module.preamble, [](const Instruction& each) {
    return is_mode(each) && each.words.at(1) >= spv::ExecutionModeDepthReplacing &&
           each.words.at(1) <= spv::ExecutionModeDepthUnchanged;
  });
}

// What the entry point must still list: from SPIR-V 1.4 on every variable, and before that only inputs and outputs.
Words remaining_interface(const Module& module, const Instruction& entry, const Reflection& reflection) {
  const auto active = reflection.get_active_interface_variables();
  Words kept;
  for (std::size_t i = entry_name + entry.text(entry_name).size() / sizeof(Id) + 1; i < entry.words.size(); ++i) {
    const Id id = entry.words[i];
    const bool is_input = module.declaration(id).words.at(2) == spv::StorageClassInput;
    if (is_input ? active.contains(id) : module.version >= 0x10400) kept.push_back(id);
  }
  return kept;
}

// lavapipe 22.3 gives an invocation 65,535 iterations in all, and from then on leaves every loop after its first. So a
// loop that comes last tells: this one yields 1 if it ran to its end, and 0 otherwise. `before` is the open block.
Id emit_last_loop(Module& module, Id before) {
  const Id integer = module.type(OpTypeInt, {32, 1});
  const Id real = module.type(OpTypeFloat, {32});
  const Id truth = module.type(OpTypeBool);
  const auto whole = [&](std::uint32_t value) { return module.declare(OpConstant, integer, {value}); };
  const auto number = [&](float value) { return module.declare(OpConstant, real, {std::bit_cast<Id>(value)}); };
  const auto id = [&] { return module.new_id(); };
  const auto [loop, after, count, next, unfinished, finished, alpha] =
      std::array{id(), id(), id(), id(), id(), id(), id()};
  module.code.insert(module.code.end(), {{OpBranch, {loop}},
                                         {OpLabel, {loop}},
                                         {OpPhi, {integer, count, whole(0), before, next, loop}},
                                         {OpIAdd, {integer, next, count, whole(1)}},
                                         {OpSLessThan, {truth, unfinished, next, whole(3)}},
                                         {OpLoopMerge, {after, loop, spv::LoopControlDontUnrollMask}},
                                         {OpBranchConditional, {unfinished, loop, after}},
                                         {OpLabel, {after}},
                                         // Asked anew, since the compiler takes `unfinished` to be false here.
                                         {OpIEqual, {truth, finished, next, whole(3)}},
                                         {OpSelect, {real, alpha, finished, number(1), number(0)}}});
  return alpha;
}

// Copies `theirs`, with `alpha`, to a new output, which it returns.
Id emit_output(Module& module, const spirv_cross::Resource& theirs, Id alpha, std::uint32_t location) {
  const Id real = module.type(OpTypeFloat, {32});
  const Id vec3 = module.type(OpTypeVector, {real, 3});
  const Id vec4 = module.type(OpTypeVector, {real, 4});
  const Id output = module.declare(OpVariable, module.type(OpTypePointer, {spv::StorageClassOutput, vec4}),
                                   {spv::StorageClassOutput});
  module.decorate(output, spv::DecorationLocation, location);
  const auto [value, rgb, rgba] = std::array{module.new_id(), module.new_id(), module.new_id()};
  module.code.insert(module.code.end(), {{OpLoad, {module.declaration(theirs.type_id).words.at(2), value, theirs.id}},
                                         {OpVectorShuffle, {vec3, rgb, value, value, 0, 1, 2}},
                                         {OpCompositeConstruct, {vec4, rgba, rgb, alpha}},
                                         {OpStore, {output, rgba}}});
  return output;
}

}  // namespace

void choose_entry_point(Module& module, const ShaderOptions& options) {
  std::vector<std::string> names;
  std::vector<Instruction> chosen;
  for (const Instruction& each : module.preamble) {
    if (each.op != OpEntryPoint || each.words.at(entry_model) != spv::ExecutionModelFragment) continue;
    names.push_back(each.text(entry_name));
    if (options.entry_point.value_or(names.back()) == names.back()) chosen.push_back(each);
  }
  if (names.empty()) fail("{} holds no fragment shader", options.file->string());
  if (chosen.size() != 1) {
    fail("{}: --entry must name one of its fragment shaders: {}", options.file->string(), fmt::join(names, ", "));
  }
  std::erase_if(module.preamble, [&](const Instruction& each) {
    if (each.op == OpEntryPoint) return each.words != chosen[0].words;
    return is_mode(each) && each.words.at(0) != chosen[0].words.at(entry_function);
  });
  keep_only_what_is_called(module, chosen[0].words.at(entry_function));
}

void wrap_entry_point(Module& module, const Reflection& reflection, const std::string& file) {
  for (const auto& input : reflection.get_shader_resources(reflection.get_active_interface_variables()).stage_inputs) {
    fail("{} reads the input {}, which no vertex shader feeds; take it from the LuxSurface", file, input.name);
  }
  const std::array lobes = lobe_outputs(reflection, file);
  make_outputs_private(module);

  Instruction& entry = *std::ranges::find(module.preamble, OpEntryPoint, &Instruction::op);
  const Id nothing = module.type(OpTypeVoid);
  const auto [main, start, call] = std::array{module.new_id(), module.new_id(), module.new_id()};
  module.code.insert(
      module.code.end(),
      {{OpFunction, {nothing, main, spv::FunctionControlMaskNone, module.type(OpTypeFunction, {nothing})}},
       {OpLabel, {start}},
       {OpFunctionCall, {nothing, call, entry.words.at(entry_function)}}});
  const Id alpha = emit_last_loop(module, start);
  const Id diffuse = emit_output(module, lobes[0], alpha, 0);
  const Id specular = emit_output(module, lobes[1], alpha, 1);
  module.code.insert(module.code.end(), {{OpReturn, {}}, {OpFunctionEnd, {}}});

  const Words interface = remaining_interface(module, entry, reflection);
  entry.words = {spv::ExecutionModelFragment, main, words_of("main").at(0), 0, diffuse, specular};
  entry.words.insert(entry.words.end(), interface.begin(), interface.end());
  for (Instruction& each : module.preamble) {
    if (is_mode(each)) each.words.at(0) = main;
  }
}

}  // namespace lux::spirv
