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
  std::vector<std::string> textures;       // NAME=FILE, and perhaps ,nearest or ,greater
  std::vector<std::string> uniforms;       // NAME=VALUE or NAME=X,Y,...
  std::vector<std::string> buffers;        // NAME=FILE
  std::optional<std::string> entry_point;  // Of SPIR-V that has several fragment shaders.
};

// Declares --shader, -I, -D, --texture, --uniform, --buffer and --entry.
void add_shader_options(Command command, ShaderOptions& options);

// The same options, spelled for another process.
std::vector<std::string> to_arguments(const ShaderOptions& options);

struct TextureOption {
  std::string name;
  Path file;
  bool nearest = false;
  bool greater = false;  // A shadow sampler's depth is reversed.
};
TextureOption parse_texture(const std::string& text);
std::string flags_of(const TextureOption& texture);  // As they follow the file's name.

struct BufferOption {
  std::string name;
  Path file;
};
BufferOption parse_buffer(const std::string& text);

struct UniformOption {
  std::string name;
  std::vector<double> values;
};
UniformOption parse_uniform(const std::string& text);

inline constexpr std::size_t max_shader_bytes = std::size_t{64} << 20;
inline constexpr std::size_t max_texture_bytes = std::size_t{1} << 30;
inline constexpr std::size_t max_block_bytes = std::size_t{128} << 20;  // All that Vulkan guarantees.

// By content, whatever the file is called.
bool is_spirv(std::string_view bytes);

// The bytes of the options' file. Refuses macros for SPIR-V, where they would change nothing.
std::string read_shader(const ShaderOptions& options);

// Puts the compiled shader and copies of its textures and buffers into `folder`, and returns options that use nothing
// else.
ShaderOptions keep_shader(const ShaderOptions& options, std::string_view spirv, const Path& folder);

// The shader, its textures and its buffers, though not its includes.
std::vector<Path> input_files(const ShaderOptions& options);

}  // namespace lux
