#include "luxprobe/compiler/compile.h"

#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>

#include <cctype>
#include <cstring>
#include <spirv-tools/optimizer.hpp>
#include <sstream>

#include "luxprobe/compiler/includer.h"
#include "luxprobe/shader/binding.h"
#include "luxprobe/shader/half_precision.h"

namespace lux {
namespace {

// The user's file is included, not pasted, so that errors keep its name and its line numbers. Its own main goes unused,
// its push constants become a block to set by name, and its default precision ends with it.
constexpr const char* fragment_shader = R"(#version 460
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_scalar_block_layout : enable
#define LUX_FIRST_OUTPUT LUX_SPARE_OUTPUT
#include <shade_layout.glsl>
#include <luxprobe/types.glsl>
#define main lux_unused_main
#define push_constant std430
#include <lux_user_file>
#undef main
#undef push_constant
precision highp float;
precision highp int;
#ifdef LUX_HAS_ENVIRONMENT
#include <shade_sky.glsl>
#endif
#ifdef LUX_HAS_MATERIAL
#include <shade_whole.glsl>
#endif
#include <shade_loop.glsl>
#include <shade_fragment.glsl>
)";

constexpr auto rules = static_cast<EShMessages>(EShMsgSpvRules | EShMsgVulkanRules);

[[noreturn]] void fail_with_log(const Path& file, const char* log) {
  std::istringstream lines(log);
  std::string errors;
  for (std::string line; std::getline(lines, line);) {
    const bool is_summary = line.find("compilation terminated") != std::string::npos || line.ends_with("generated.") ||
                            line.starts_with("ERROR: 0:");
    if (line.starts_with("ERROR: ") && !is_summary) errors += "\n" + line.substr(std::strlen("ERROR: "));
  }
  const bool in_the_pass = errors.starts_with(fmt::format("\n{}shade_", built_in_prefix));
  if (in_the_pass && errors.find("'lux_shade'") != std::string::npos) {
    fail("{} must define: LuxLighting lux_shade(LuxLight light, LuxSurface surface)", file.string());
  }
  if (in_the_pass && errors.find("'lux_material_color'") != std::string::npos) {
    fail("{} must define it as: vec3 lux_material_color(LuxLight light, LuxSurface surface, LuxMaterial material)",
         file.string());
  }
  if (in_the_pass && errors.find("'lux_shade_environment'") != std::string::npos) {
    fail("{} must define it as: LuxLighting lux_shade_environment(LuxLight light, LuxSurface surface)", file.string());
  }
  fail("{} does not compile:{}", file.string(), errors);
}

std::string macros_of(const ShaderOptions& options) {
  std::string macros;
  for (std::string define : options.defines) {
    const std::size_t equals = define.find('=');
    macros += fmt::format("#define {}\n", equals == std::string::npos ? define + " 1" : define.replace(equals, 1, " "));
  }
  return macros;
}

// `macros` must outlive the shader.
void set_up(glslang::TShader& shader, const std::string& macros) {
  shader.setStrings(&fragment_shader, 1);
  shader.setPreamble(macros.c_str());
  shader.setEnvInput(glslang::EShSourceGlsl, EShLangFragment, glslang::EShClientVulkan, 100);
  shader.setEnvClient(glslang::EShClientVulkan, glslang::EShTargetVulkan_1_1);
  shader.setEnvTarget(glslang::EShTargetSpv, glslang::EShTargetSpv_1_3);
  // OpenGL's loose uniforms and samplers without bindings then compile as they are.
  shader.setEnvInputVulkanRulesRelaxed();
  shader.setAutoMapBindings(true);
  shader.setAutoMapLocations(true);
}

// The text that the compiler will see, read again if reading it showed which core it uses. Errors are left to the
// parser.
std::string preprocess(const std::string& macros, Includer& includer) {
  const std::optional<Path> copy = includer.copy();
  glslang::TShader shader(EShLangFragment);
  set_up(shader, macros);
  std::string text;
  shader.preprocess(GetDefaultResources(), 460, ENoProfile, false, false, rules, &text, includer);
  includer.rethrow_any_error();
  return includer.copy() == copy ? text : preprocess(macros, includer);
}

bool has_word(std::string_view text, std::string_view word) {
  const auto continues = [&](std::size_t at) {
    return at < text.size() && (std::isalnum(text[at] & 0xFF) != 0 || text[at] == '_');
  };
  for (std::size_t at = text.find(word); at != std::string_view::npos; at = text.find(word, at + 1)) {
    if (!continues(at - 1) && !continues(at + word.size())) return true;
  }
  return false;
}

std::vector<std::uint32_t> compile_glsl(const ShaderOptions& options) {
  if (!std::filesystem::is_regular_file(*options.file)) {
    fail("{} is a pipe or a device; save the shader in a file", options.file->string());
  }
  static const bool initialised = glslang::InitializeProcess();
  if (!initialised) fail("the GLSL compiler did not start");
  std::string macros = macros_of(options);
  Includer includer(options);
  const std::string text = preprocess(macros, includer);
  if (has_word(text, "lux_material_color")) macros += "#define LUX_HAS_MATERIAL\n";
  if (has_word(text, "lux_shade_environment")) macros += "#define LUX_HAS_ENVIRONMENT\n";

  glslang::TShader shader(EShLangFragment);
  set_up(shader, macros);
  const bool parsed = shader.parse(GetDefaultResources(), 460, false, rules, includer);
  includer.rethrow_any_error();
  if (!parsed) fail_with_log(*options.file, shader.getInfoLog());
  glslang::TProgram program;
  program.addShader(&shader);
  if (!program.link(rules) || !program.mapIO()) fail_with_log(*options.file, program.getInfoLog());
  std::vector<std::uint32_t> words;
  glslang::GlslangToSpv(*program.getIntermediate(EShLangFragment), words);
  return words;
}

// Drivers trust their input, and crash on what breaks the rules.
void require_valid(const std::vector<std::uint32_t>& words, const Path& file) {
  std::string complaint;
  spvtools::SpirvTools tools(SPV_ENV_VULKAN_1_3);  // Whether a device takes this version is asked of the device.
  tools.SetMessageConsumer(
      [&](spv_message_level_t, const char*, const spv_position_t&, const char* text) { complaint = text; });
  spvtools::ValidatorOptions options;
  options.SetScalarBlockLayout(true);
  if (!tools.Validate(words.data(), words.size(), options)) {
    fail("{} is not valid SPIR-V for Vulkan: {}", file.string(), complaint);
  }
}

// Once a run, since lavapipe would otherwise inline it all again for each pipeline of each probe, cache or no cache.
void optimise(std::vector<std::uint32_t>& words, const Path& file) {
  spvtools::OptimizerOptions options;
  options.set_preserve_bindings(true);  // What is declared may be bound, even if nothing reads it.
  options.set_preserve_spec_constants(true);
  options.set_run_validator(false);
  spvtools::Optimizer optimizer(SPV_ENV_VULKAN_1_1);
  if (!optimizer.RegisterPerformancePasses().Run(words.data(), words.size(), &words, options)) {
    fail("{} could not be optimised", file.string());
  }
}

}  // namespace

std::string compile_shader(const ShaderOptions& options) {
  for (const Path& folder : options.include_folders) {
    if (!std::filesystem::is_directory(folder)) fail("-I {}: there is no such folder", folder.string());
  }
  const std::string bytes = read_shader(options);
  std::vector<std::uint32_t> words = is_spirv(bytes) ? spirv::words_of(bytes) : compile_glsl(options);
  require_valid(words, *options.file);
  // The optimiser takes mediump as a hint, and drops it wherever it removes a variable.
  if (!is_spirv(bytes) && !spirv::at_half_precision(spirv::parse(spirv::bytes_of(words))))
    optimise(words, *options.file);
  return spirv::bytes_of(words);
}

std::optional<UserShader> load_shader(const ShaderOptions& options) {
  if (!options.file) return std::nullopt;
  return bind_resources(compile_shader(options), options);
}

}  // namespace lux
