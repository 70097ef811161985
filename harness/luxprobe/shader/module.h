// A SPIR-V module as lists of instructions, to be edited. SPIRV-Tools keeps its own such class private.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <span>
#include <spirv_cross.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace lux::spirv {

using Id = std::uint32_t;
using Words = std::vector<std::uint32_t>;

struct Instruction {
  spv::Op op = spv::OpNop;
  Words words;  // All but the first: the result's type and id, if it has them, and then the operands.

  // These two are 0 if it has none.
  Id result() const;
  Id result_type() const;
  // The string that starts at `word`.
  std::string text(std::size_t word) const;
};

struct Module {
  std::uint32_t version = 0;
  Id bound = 0;                       // The next free id.
  std::vector<Instruction> preamble;  // Capabilities, extensions, entry points, their modes, and names.
  std::vector<Instruction> decorations;
  std::vector<Instruction> declarations;  // Types, constants and global variables.
  std::vector<Instruction> code;

  Id new_id() { return bound++; }
  const Instruction& declaration(Id id) const;
  std::string name_of(Id id) const;  // Empty if it was stripped.

  void decorate(Id id, spv::Decoration kind, std::uint32_t value);

  // Finds the type, or declares it.
  Id type(spv::Op op, const Words& operands = {});
  // Declares a constant or a variable.
  Id declare(spv::Op op, Id type, const Words& operands);
};

// SPIRV-Cross's view of a module's types and resources.
struct Reflection : spirv_cross::Compiler {
  explicit Reflection(const Module& module);
  using Compiler::evaluate_constant_u32;
};

// Whatever follows reads operands with at(), so a damaged module throws std::out_of_range.
Module parse(std::string_view bytes);
Words words_of(const Module& module);

// `start`, and every id to which `links` lead from it.
std::set<Id> reachable(Id start, const std::multimap<Id, Id>& links);

Words words_of(std::string_view bytes);
std::string bytes_of(std::span<const std::uint32_t> words);

}  // namespace lux::spirv
