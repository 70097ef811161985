// luxprobe compile: a user's shader as SPIR-V.
#include "luxprobe/compiler/compile.h"

#include "subcommands.h"

namespace lux {
namespace {

struct CompileOptions {
  Path out;
  ShaderOptions shader;
};

// By the names in our wrapper, and by an extension that it asks of the compiler.
bool is_our_spirv(std::string_view bytes) {
  return is_spirv(bytes) && bytes.find("lux_") != std::string_view::npos &&
         bytes.find("GL_GOOGLE_cpp_style_line_directive") != std::string_view::npos;
}

// An earlier result goes first, or after an error the next command would judge the shader as it used to be.
void make_way_for_spirv(const CompileOptions& options) {
  if (!exists(options.out)) return;
  if (std::error_code absent; equivalent(options.out, *options.shader.file, absent)) {
    fail("{} is also the input; name another file to write", options.out.string());
  }
  const std::string earlier = read_file(options.out, max_shader_bytes);
  if (!earlier.empty() && !is_our_spirv(earlier)) {
    fail("{} exists and is not SPIR-V that luxprobe compiled; name another file to write", options.out.string());
  }
  remove_file(options.out);
}

}  // namespace

void declare_compile(Command parent) {
  const Command command = parent.subcommand("compile", "Compile a shader into the SPIR-V that --shader also takes",
                                            "luxprobe compile mine.spv --shader mine.glsl -I engine/shaders -D FAST");
  auto& options = command.options<CompileOptions>();
  command.add("OUT.spv", options.out, "The file to write").required();
  add_shader_options(command, options.shader);
  command.action([&options] {
    if (!options.shader.file) fail("--shader is required; see 'luxprobe compile --help'");
    make_way_for_spirv(options);
    write_file(options.out, compile_shader(options.shader));
    return exit_holds;
  });
}

}  // namespace lux
