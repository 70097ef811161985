#include "luxprobe/shader/module.h"

#include <algorithm>
#include <array>
#include <stdexcept>

namespace lux::spirv {
namespace {

constexpr std::size_t header_words = 5;

struct Results {
  bool id = false;
  bool type = false;
};

Results results_of(spv::Op op) {
  Results has;
  spv::HasResultAndType(op, &has.id, &has.type);
  return has;
}

// The first of a module's four lists that may hold it.
std::size_t earliest_section(spv::Op op) {
  using enum spv::Op;
  if (op == OpFunction) return 3;
  if (op == OpLine || op == OpNoLine || (op >= OpTypeVoid && op <= OpTypeForwardPointer)) return 2;
  const bool decorates = (op >= OpDecorate && op <= OpGroupMemberDecorate) || op == OpDecorateId ||
                         op == OpDecorateString || op == OpMemberDecorateString;
  return decorates ? 1 : 0;
}

}  // namespace

Id Instruction::result() const {
  const Results has = results_of(op);
  return has.id ? words.at(has.type ? 1 : 0) : 0;
}

Id Instruction::result_type() const { return results_of(op).type ? words.at(0) : 0; }

std::string Instruction::text(std::size_t word) const {
  const std::string rest = bytes_of(words).substr(word * sizeof(Id));
  return rest.substr(0, rest.find('\0'));
}

const Instruction& Module::declaration(Id id) const {
  const auto found = std::ranges::find(declarations, id, &Instruction::result);
  if (found == declarations.end()) throw std::out_of_range("an id is not declared");
  return *found;
}

std::string Module::name_of(Id id) const {
  for (const Instruction& each : preamble) {
    if (each.op == spv::OpName && each.words.at(0) == id) return each.text(1);
  }
  return "";
}

void Module::decorate(Id id, spv::Decoration kind, std::uint32_t value) {
  std::erase_if(decorations, [&](const Instruction& each) {
    return each.op == spv::OpDecorate && each.words.at(0) == id && each.words.at(1) == kind;
  });
  decorations.push_back({spv::OpDecorate, {id, kind, value}});
}

Id Module::type(spv::Op op, const Words& operands) {
  for (const Instruction& each : declarations) {
    if (each.op == op && std::ranges::equal(std::span(each.words).last(each.words.size() - 1), operands)) {
      return each.result();
    }
  }
  Instruction& added = declarations.emplace_back(Instruction{op, {new_id()}});
  added.words.insert(added.words.end(), operands.begin(), operands.end());
  return added.result();
}

Id Module::declare(spv::Op op, Id type, const Words& operands) {
  Instruction& added = declarations.emplace_back(Instruction{op, {type, new_id()}});
  added.words.insert(added.words.end(), operands.begin(), operands.end());
  return added.result();
}

Reflection::Reflection(const Module& module) : Compiler(words_of(module)) {}

Module parse(std::string_view bytes) {
  const Words words = words_of(bytes);
  Module module{.version = words.at(1), .bound = words.at(3)};
  const std::array sections = {&module.preamble, &module.decorations, &module.declarations, &module.code};
  std::size_t section = 0;
  for (std::span rest = std::span(words).subspan(std::min(header_words, words.size())); !rest.empty();) {
    const std::size_t length = rest[0] >> spv::WordCountShift;
    if (length == 0 || length > rest.size()) throw std::out_of_range("an instruction is cut short");
    const auto op = static_cast<spv::Op>(rest[0] & spv::OpCodeMask);
    const auto operands = rest.subspan(1, length - 1);
    section = std::max(section, earliest_section(op));
    sections[section]->push_back({op, {operands.begin(), operands.end()}});
    rest = rest.subspan(length);
  }
  return module;
}

Words words_of(const Module& module) {
  Words words = {spv::MagicNumber, module.version, 0, module.bound, 0};
  for (const auto* section : {&module.preamble, &module.decorations, &module.declarations, &module.code}) {
    for (const Instruction& each : *section) {
      words.push_back(static_cast<std::uint32_t>(each.words.size() + 1) << spv::WordCountShift | each.op);
      words.insert(words.end(), each.words.begin(), each.words.end());
    }
  }
  return words;
}

std::set<Id> reachable(Id start, const std::multimap<Id, Id>& links) {
  std::set<Id> reached;
  for (Words open = {start}; !open.empty();) {
    const Id id = open.back();
    open.pop_back();
    if (!reached.insert(id).second) continue;
    for (auto [link, end] = links.equal_range(id); link != end; ++link) open.push_back(link->second);
  }
  return reached;
}

Words words_of(std::string_view bytes) {
  Words words(bytes.size() / sizeof(Id));
  std::ranges::copy(bytes.substr(0, words.size() * sizeof(Id)), reinterpret_cast<char*>(words.data()));
  return words;
}

std::string bytes_of(std::span<const std::uint32_t> words) {
  return {reinterpret_cast<const char*>(words.data()), words.size_bytes()};
}

}  // namespace lux::spirv
