// luxprobe compile: a user's shader as SPIR-V.
#include "luxprobe/compiler/compile.h"

#include "subcommands.h"

namespace lux {
namespace {

struct CompileOptions {
  Path out;
  ShaderOptions shader;
};

}  // namespace

void declare_compile(Command parent) {
  const Command command = parent.subcommand("compile", "Compile a shader into the SPIR-V that --shader also takes",
                                            "luxprobe compile mine.spv --shader mine.glsl -I engine/shaders -D FAST");
  auto& options = command.options<CompileOptions>();
  command.add("OUT.spv", options.out, "The file to write").required();
  add_shader_options(command, options.shader);
  command.action([&options] {
    if (!options.shader.file) fail("--shader is required; see 'luxprobe compile --help'");
    if (std::filesystem::exists(options.out) && !is_spirv(read_file(options.out, max_shader_bytes))) {
      fail("{} exists and is not SPIR-V; name another file to write", options.out.string());
    }
    write_file(options.out, compile_shader(options.shader));
    return exit_holds;
  });
}

}  // namespace lux
