#include "luxprobe/compiler/compile.h"

#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>

#include <algorithm>
#include <cstring>
#include <deque>
#include <exception>
#include <spirv-tools/optimizer.hpp>
#include <sstream>

#include "glsl_files.h"
#include "luxprobe/shader/binding.h"

namespace lux {
namespace {

constexpr std::size_t max_include_depth = 64;
constexpr std::string_view core_folder = "luxprobe/";
constexpr std::string_view types_file = "luxprobe/types.glsl";

// The user's file is included, not pasted, so that errors keep its name and its line numbers.
constexpr std::string_view user_file = "lux_user_file";
constexpr const char* fragment_shader = R"(#version 460
#extension GL_GOOGLE_include_directive : require
#include <shade_layout.glsl>
#include <luxprobe/types.glsl>
#include <lux_user_file>
#include <shade_loop.glsl>
#include <shade_fragment.glsl>
)";

// A file that is a whole shader elsewhere starts with #version, which may stand only at the very top.
std::string read_source(const Path& file) {
  std::string text = read_text(file, max_shader_bytes);
  if (is_lfs_pointer(text)) fail("{} {}", file.string(), lfs_advice);
  for (std::size_t at = text.find("#version"); at != std::string::npos; at = text.find("#version", at + 1)) {
    const std::size_t before = at == 0 ? std::string::npos : text.find_last_not_of(" \t", at - 1);
    if (before == std::string::npos || text[before] == '\n') text.replace(at, 2, "//");
  }
  return text + "\n";
}

class Includer final : public glslang::TShader::Includer {
 public:
  explicit Includer(const ShaderOptions& options) : options_(options) {}

  // glslang goes on to includeSystem when this finds nothing.
  IncludeResult* includeLocal(const char* name, const char* includer, std::size_t depth) override {
    return !built_in(includer).empty() ? nullptr : from_disk(Path(includer).parent_path() / name, depth);
  }

  IncludeResult* includeSystem(const char* name, const char* includer, std::size_t depth) override {
    if (name == user_file) return from_disk(*options_.file, depth);
    // The structs and the pass must be those that this executable fills. But whoever has a copy of the core means
    // that copy to be judged.
    const std::string_view text = built_in(name);
    const bool must_be_ours = !text.empty() && (name == types_file || !std::string_view(name).starts_with(core_folder));
    for (const Path& folder : must_be_ours ? std::vector<Path>() : folders_for(name, includer)) {
      if (IncludeResult* found = from_disk(folder / name, depth)) return found;
    }
    return text.empty() ? nullptr : &results_.emplace_back(name, text.data(), text.size(), nullptr);
  }

  void releaseInclude(IncludeResult* /*result*/) override {}

  // glslang is built without exceptions, so none may pass through it. Call this once it has returned.
  void rethrow_any_error() const {
    if (error_) std::rethrow_exception(error_);
  }

 private:
  // Empty if there is no such file.
  static std::string_view built_in(std::string_view name) {
    const auto* found = std::ranges::find(embedded::glsl_files, name, [](const auto& file) { return file.first; });
    return found == std::end(embedded::glsl_files) ? "" : found->second;
  }

  // The core's files name each other from the folder above theirs, so a copy of it is found there without any -I.
  std::vector<Path> folders_for(std::string_view name, const char* includer) const {
    std::vector<Path> folders = options_.include_folders;
    if (!name.starts_with(core_folder) || !built_in(includer).empty()) return folders;
    Path above;
    for (const Path& part : (working_folder_ / includer).lexically_normal().parent_path()) {
      std::error_code absent;  // A user may well give that name to a folder of their own files.
      const bool is_copy = part / "" == core_folder && std::filesystem::exists(above / types_file, absent);
      if (is_copy) folders.insert(folders.begin(), above);
      above /= part;
    }
    return folders;
  }

  IncludeResult* from_disk(const Path& file, std::size_t depth) {
    try {
      if (error_ || !std::filesystem::is_regular_file(file)) return nullptr;
      if (depth > max_include_depth) {
        fail("{} is included {} deep; it needs an include guard", file.string(), max_include_depth);
      }
      const std::string& text = texts_.emplace_back(read_source(file));
      return &results_.emplace_back(file.string(), text.data(), text.size(), nullptr);
    } catch (...) {
      error_ = std::current_exception();
      return nullptr;
    }
  }

  const ShaderOptions& options_;
  Path working_folder_ = std::filesystem::current_path();
  std::exception_ptr error_;
  std::deque<std::string> texts_;
  std::deque<IncludeResult> results_;
};

[[noreturn]] void fail_with_log(const Path& file, const char* log) {
  std::istringstream lines(log);
  std::string errors;
  for (std::string line; std::getline(lines, line);) {
    const bool is_summary = line.find("compilation terminated") != std::string::npos || line.ends_with("generated.") ||
                            line.starts_with("ERROR: 0:");
    if (line.starts_with("ERROR: ") && !is_summary) errors += "\n" + line.substr(std::strlen("ERROR: "));
  }
  if (errors.starts_with("\nshade_") && errors.find("'lux_shade'") != std::string::npos) {
    fail("{} must define: LuxLighting lux_shade(LuxLight light, LuxSurface surface)", file.string());
  }
  if (errors.starts_with("\nshade_") || errors.starts_with("\nLinking")) {
    errors += "\nluxprobe supplies main, the outputs, the push constants and constant_id 0 to 2; leave yours out";
  }
  fail("{} does not compile:{}", file.string(), errors);
}

std::vector<std::uint32_t> compile_glsl(const ShaderOptions& options) {
  if (!std::filesystem::is_regular_file(*options.file)) {
    fail("{} is a pipe or a device; save the shader in a file", options.file->string());
  }
  static const bool initialised = glslang::InitializeProcess();
  if (!initialised) fail("the GLSL compiler did not start");
  std::string macros;
  for (std::string define : options.defines) {
    const std::size_t equals = define.find('=');
    macros += fmt::format("#define {}\n", equals == std::string::npos ? define + " 1" : define.replace(equals, 1, " "));
  }

  glslang::TShader shader(EShLangFragment);
  shader.setStrings(&fragment_shader, 1);
  shader.setPreamble(macros.c_str());
  shader.setEnvInput(glslang::EShSourceGlsl, EShLangFragment, glslang::EShClientVulkan, 100);
  shader.setEnvClient(glslang::EShClientVulkan, glslang::EShTargetVulkan_1_1);
  shader.setEnvTarget(glslang::EShTargetSpv, glslang::EShTargetSpv_1_3);
  // OpenGL's loose uniforms and samplers without bindings then compile as they are.
  shader.setEnvInputVulkanRulesRelaxed();
  shader.setAutoMapBindings(true);
  shader.setAutoMapLocations(true);

  const auto rules = static_cast<EShMessages>(EShMsgSpvRules | EShMsgVulkanRules);
  Includer includer(options);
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
  spvtools::SpirvTools tools(SPV_ENV_VULKAN_1_1);
  tools.SetMessageConsumer(
      [&](spv_message_level_t, const char*, const spv_position_t&, const char* text) { complaint = text; });
  if (!tools.Validate(words)) fail("{} is not valid SPIR-V for Vulkan 1.1: {}", file.string(), complaint);
}

// Once a run, since lavapipe would otherwise inline it all again for each pipeline of each probe, cache or no cache.
void optimise(std::vector<std::uint32_t>& words, const Path& file) {
  spvtools::OptimizerOptions options;
  options.set_preserve_bindings(true);  // What is declared may be bound, even if nothing reads it.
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
  std::vector<std::uint32_t> words = is_spirv(bytes) ? words_of(bytes) : compile_glsl(options);
  require_valid(words, *options.file);
  if (!is_spirv(bytes)) optimise(words, *options.file);
  return {reinterpret_cast<const char*>(words.data()), words.size() * sizeof words[0]};
}

std::optional<UserShader> load_shader(const ShaderOptions& options) {
  if (!options.file) return std::nullopt;
  return bind_resources(compile_shader(options), options);
}

}  // namespace lux
