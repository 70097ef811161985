#include "luxprobe/shader/binding.h"

#include "luxprobe/shader/blocks.h"
#include "luxprobe/shader/entry_point.h"
#include "luxprobe/shader/half_precision.h"
#include "luxprobe/shader/pass_layout.h"
#include "luxprobe/shader/sky_inputs.h"
#include "luxprobe/shader/textures.h"
#include "luxprobe/vulkan/shaders/shade_layout.glsl"

namespace lux::spirv {
namespace {

// HLSL's semantics and type names, which compilers leave for reflection. A device would need extensions to ignore them.
void drop_reflection_notes(Module& module) {
  std::erase_if(module.preamble, [](const Instruction& each) {
    return each.op == spv::OpExtension && each.text(0).starts_with("SPV_GOOGLE_");
  });
  std::erase_if(module.decorations, [](const Instruction& each) {
    return each.op == spv::OpDecorateString || each.op == spv::OpMemberDecorateString ||
           (each.op == spv::OpDecorateId && each.words.at(1) == spv::DecorationCounterBuffer);
  });
}

// Source-level debug information, which may speak of code that is about to be dropped.
void drop_non_semantic_instructions(Module& module) {
  std::set<Id> sets;
  for (const Instruction& each : module.preamble) {
    if (each.op == spv::OpExtInstImport && each.text(1).starts_with("NonSemantic.")) sets.insert(each.result());
  }
  for (auto* section : {&module.preamble, &module.declarations, &module.code}) {
    std::erase_if(*section, [&](const Instruction& each) {
      if (each.op == spv::OpExtension) return each.text(0) == "SPV_KHR_non_semantic_info";
      return sets.contains(each.op == spv::OpExtInst ? each.words.at(2) : each.result());
    });
  }
}

ShaderNeeds needs_of(const Module& module) {
  ShaderNeeds needs{module.version};
  for (const Instruction& each : module.preamble) {
    if (each.op == spv::OpCapability) needs.capabilities.push_back(each.words.at(0));
    if (each.op == spv::OpExtension) needs.extensions.push_back(each.text(0));
  }
  return needs;
}

// Whatever set and binding the user chose, each resource moves to the next free binding of our one set.
std::vector<ShaderResource> bind_by_name(Module& module, const Reflection& reflection, const Uniforms& uniforms,
                                         const ShaderOptions& options) {
  const std::string file = options.file->string();
  const auto used = reflection.get_shader_resources(reflection.get_active_interface_variables());
  for (const auto* list : {&used.storage_images, &used.subpass_inputs, &used.acceleration_structures}) {
    for (const auto& each : *list) fail("{}: {} cannot be bound; use a texture or a block", file, each.name);
  }
  std::string unbound;
  std::map<Id, ShaderResource> bound = bind_textures(module, reflection, options, unbound);
  bound.merge(bind_blocks(module, reflection, uniforms, options, unbound));
  if (!unbound.empty()) fail("{} reads what nothing is bound to; add{}", file, unbound);
  if (bound.size() > LUX_SHARED_LIGHTS_BINDING) {
    fail("{} has more than {} textures, samplers and blocks", file, LUX_SHARED_LIGHTS_BINDING);
  }

  std::vector<ShaderResource> resources;
  for (auto& [id, resource] : bound) {
    resource.binding = static_cast<std::uint32_t>(resources.size());
    module.decorate(id, spv::DecorationDescriptorSet, 0);
    module.decorate(id, spv::DecorationBinding, resource.binding);
    resources.push_back(std::move(resource));
  }
  return resources;
}

// A shader shades lights that have an image or a profile if it reads any of their resources.
bool shades_luminaires(const Reflection& reflection) {
  const auto used = reflection.get_shader_resources(reflection.get_active_interface_variables());
  for (const auto* list : {&used.uniform_buffers, &used.storage_buffers, &used.sampled_images}) {
    for (const auto& each : *list) {
      if (belongs_to_the_luminaires(reflection, each)) return true;
    }
  }
  return false;
}

UserShader bind_module(Module module, const ShaderOptions& options) {
  const std::string file = options.file->string();
  drop_reflection_notes(module);
  drop_non_semantic_instructions(module);
  choose_entry_point(module, options);
  Uniforms uniforms = uniforms_of(options);
  const PassConstants constants = specialise(module, uniforms);

  const Reflection reflection(module);
  UserShader shader{.needs = needs_of(module),
                    .most_lights = check_pass_layout(reflection, file),
                    .mixes_lights = constants.takes_mixed_lights,
                    .shades_materials = constants.takes_materials};
  if (shades_luminaires(reflection)) shader.extensions.push_back(Extension::luminaires);
  note_sky_inputs(reflection, file, shader);
  shader.resources = bind_by_name(module, reflection, uniforms, options);
  sample_first_level(module);
  wrap_entry_point(module, reflection, file);

  if (const std::optional<Module> half = at_half_precision(module)) shader.half_spirv = bytes_of(words_of(*half));
  insist_on_full_precision(module);
  shader.spirv = bytes_of(words_of(module));
  return shader;
}

}  // namespace
}  // namespace lux::spirv

namespace lux {

UserShader bind_resources(std::string_view bytes, const ShaderOptions& options) {
  try {
    return spirv::bind_module(spirv::parse(bytes), options);
  } catch (const std::out_of_range&) {
    fail("{} is damaged SPIR-V", options.file->string());
  } catch (const spirv_cross::CompilerError& error) {
    fail("{} is damaged SPIR-V: {}", options.file->string(), error.what());
  }
}

}  // namespace lux
