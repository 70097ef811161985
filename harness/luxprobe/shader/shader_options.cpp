#include "luxprobe/shader/shader_options.h"

#include <algorithm>
#include <cmath>

#include "luxprobe/base/number_in.h"

namespace lux {
namespace {

std::pair<std::string, std::string> name_and_value(const std::string& text, std::string_view usage) {
  const std::size_t equals = text.find('=');
  if (equals == 0 || equals == std::string::npos || equals + 1 == text.size()) fail("'{}' is not {}", text, usage);
  return {text.substr(0, equals), text.substr(equals + 1)};
}

double parse_value(std::string_view word, const std::string& option) {
  word.remove_prefix(std::min(word.find_first_not_of(" +"), word.size()));
  word.remove_suffix(word.size() - (word.find_last_not_of(' ') + 1));
  if (word == "true" || word == "false") return word == "true" ? 1 : 0;
  const std::optional<double> value = number_in<double>(word);
  if (!value || !std::isfinite(*value)) {
    fail("--uniform {}: '{}' is not a number; write a vector as 1,0.5,0", option, word);
  }
  return *value;
}

}  // namespace

void add_shader_options(Command command, ShaderOptions& options) {
  const Argument shader = command.add("--shader FILE", options.file,
                                      "Judge the lux_shade of this GLSL, or this SPIR-V, in place of the core");
  command.add("-I DIR", options.include_folders, "Look here for the shader's includes").needs(shader);
  command.add("-D NAME[=VALUE]", options.defines, "Define a macro in the shader").needs(shader);
  command
      .add("--texture NAME=FILE[,nearest]", options.textures, "Bind an image, a DDS or a KTX2 to the shader's texture")
      .needs(shader);
  command.add("--uniform NAME=VALUE[,...]", options.uniforms, "Set the shader's uniform or specialisation constant")
      .needs(shader);
  command.add("--buffer NAME=FILE", options.buffers, "Fill the shader's block with a file's bytes").needs(shader);
  command.add("--entry NAME", options.entry_point, "Choose among the fragment shaders of SPIR-V").needs(shader);
}

std::vector<std::string> to_arguments(const ShaderOptions& options) {
  if (!options.file) return {};
  std::vector<std::string> words = {"--shader", options.file->string()};
  for (const Path& folder : options.include_folders) words.insert(words.end(), {"-I", folder.string()});
  for (const std::string& define : options.defines) words.insert(words.end(), {"-D", define});
  for (const std::string& texture : options.textures) words.insert(words.end(), {"--texture", texture});
  for (const std::string& uniform : options.uniforms) words.insert(words.end(), {"--uniform", uniform});
  for (const std::string& buffer : options.buffers) words.insert(words.end(), {"--buffer", buffer});
  if (options.entry_point) words.insert(words.end(), {"--entry", *options.entry_point});
  return words;
}

TextureOption parse_texture(const std::string& text) {
  auto [name, file] = name_and_value(text, "--texture NAME=FILE[,nearest]");
  TextureOption texture{name};
  while (file.ends_with(",nearest") || file.ends_with(",linear") || file.ends_with(",greater")) {
    texture.nearest = texture.nearest || file.ends_with(",nearest");
    texture.greater = texture.greater || file.ends_with(",greater");
    file.resize(file.rfind(','));
  }
  texture.file = file;
  return texture;
}

std::string flags_of(const TextureOption& texture) {
  return std::string(texture.nearest ? ",nearest" : "") + (texture.greater ? ",greater" : "");
}

BufferOption parse_buffer(const std::string& text) {
  const auto [name, file] = name_and_value(text, "--buffer NAME=FILE");
  return {name, file};
}

UniformOption parse_uniform(const std::string& text) {
  const auto [name, list] = name_and_value(text, "--uniform NAME=VALUE[,...]");
  UniformOption uniform{name};
  for (std::size_t start = 0; start <= list.size();) {
    const std::size_t end = std::min(list.find(',', start), list.size());
    uniform.values.push_back(parse_value(std::string_view(list).substr(start, end - start), text));
    start = end + 1;
  }
  return uniform;
}

std::vector<Path> input_files(const ShaderOptions& options) {
  std::vector<Path> files;
  if (options.file) files.push_back(*options.file);
  const auto add = [&](const std::vector<std::string>& texts, auto parse) {
    for (const std::string& text : texts) {
      try {
        files.push_back(parse(text).file);
      } catch (const std::runtime_error&) {
        continue;  // That is said later, once the earlier reports are gone.
      }
    }
  };
  add(options.textures, parse_texture);
  add(options.buffers, parse_buffer);
  return files;
}

bool is_spirv(std::string_view bytes) { return bytes.starts_with("\x03\x02\x23\x07"); }

std::string read_shader(const ShaderOptions& options) {
  std::string bytes = read_file(*options.file, max_shader_bytes);
  if (is_spirv(bytes) && !options.defines.empty()) {
    fail("{} is compiled already, so -D cannot change it; define the macro when you compile it",
         options.file->string());
  }
  return bytes;
}

ShaderOptions keep_shader(const ShaderOptions& options, std::string_view spirv, const Path& folder) {
  ShaderOptions kept{.file = folder / "shader.spv", .uniforms = options.uniforms, .entry_point = options.entry_point};
  // All are read before any is written, since a replay takes its inputs from this very folder.
  std::vector<std::pair<Path, std::string>> files = {{*kept.file, std::string(spirv)}};
  for (const std::string& text : options.textures) {
    const TextureOption texture = parse_texture(text);
    const Path copy = folder / (Path("texture-" + texture.name).filename() += texture.file.extension());
    files.emplace_back(copy, read_file(texture.file, max_texture_bytes));
    kept.textures.push_back(fmt::format("{}={}{}", texture.name, copy.string(), flags_of(texture)));
  }
  for (const std::string& text : options.buffers) {
    const BufferOption buffer = parse_buffer(text);
    const Path copy = folder / Path("buffer-" + buffer.name).filename();
    files.emplace_back(copy, read_file(buffer.file, max_block_bytes));
    kept.buffers.push_back(fmt::format("{}={}", buffer.name, copy.string()));
  }
  make_directories(folder);
  for (const auto& [path, bytes] : files) write_file(path, bytes);
  return kept;
}

}  // namespace lux
