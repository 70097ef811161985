// A user's shader, as the command line describes it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "luxprobe/base/command_line.h"

namespace lux {

struct ShaderOptions {
  std::optional<Path> file;  // GLSL or SPIR-V. None for the core.
  std::vector<Path> include_folders;
  std::vector<std::string> defines;        // NAME or NAME=VALUE
  std::vector<std::string> textures;       // NAME=FILE or NAME=FILE,nearest
  std::vector<std::string> uniforms;       // NAME=VALUE or NAME=X,Y,...
  std::optional<std::string> entry_point;  // Of SPIR-V that has several fragment shaders.
};

// Declares --shader, -I, -D, --texture, --uniform and --entry.
void add_shader_options(Command command, ShaderOptions& options);

// The same options, spelled for another process.
std::vector<std::string> to_arguments(const ShaderOptions& options);

struct TextureOption {
  std::string name;
  Path file;
  bool nearest = false;
};
TextureOption parse_texture(const std::string& text);

struct UniformOption {
  std::string name;
  std::vector<double> values;
};
UniformOption parse_uniform(const std::string& text);

inline constexpr std::size_t max_shader_bytes = std::size_t{64} << 20;

// By content, whatever the file is called.
bool is_spirv(std::string_view bytes);

// The bytes of the options' file. Refuses macros for SPIR-V, where they would change nothing.
std::string read_shader(const ShaderOptions& options);

// Puts the compiled shader and copies of its textures into `folder`, and returns options that use nothing else.
ShaderOptions keep_shader(const ShaderOptions& options, std::string_view spirv, const Path& folder);

// The shader and its textures, though not its includes.
std::vector<Path> input_files(const ShaderOptions& options);

}  // namespace lux
