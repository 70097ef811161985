#include "probe_arguments.h"

#include <algorithm>
#include <iterator>

#include "luxprobe/budget/budgets.h"
#include "luxprobe/compiler/compile.h"
#include "luxprobe/probe/illustrations.h"
#include "luxprobe/render/against.h"
#include "luxprobe/render/verification.h"
#include "luxprobe/shader/binding.h"

namespace lux {
namespace {

// A misspelt name would otherwise leave its limits unused, and with them the promise that those checks run.
void require_known_probes(const Budgets& budgets, const Path& file, const SuiteOptions& suite) {
  const std::vector<ProbeProgram> probes = find_probes(suite.probe_folders);
  const auto check = [&](const Limits& limits) {
    for (const auto& [name, checks] : limits) {
      if (name == verification_name || name == against_name) continue;  // Those are for `render`.
      if (std::ranges::find(probes, name, &ProbeProgram::name) != probes.end()) continue;
      fail("{} has limits for '{}', but there is no such probe; see 'luxprobe list'", file.string(), name);
    }
  };
  check(budgets.limits);
  for (const auto& [driver, limits] : budgets.driver_limits) check(limits);
}

}  // namespace

void add_probe_arguments(Command command, ProbeArguments& arguments) {
  add_shader_options(command, arguments.shader);
  add_budgets_option(command, arguments.budgets);
  command.flag("--full-reference", arguments.full_reference, "Judge every pixel, where the default is a grid");
  add_resolution_option(command, arguments.resolution);
}

void add_budgets_option(Command command, std::optional<Path>& budgets) {
  command.add("--budgets FILE", budgets, "What your shader or engine supports, its conventions, and your own limits");
}

std::vector<Path> input_files(const SuiteOptions& suite, const ProbeArguments& arguments) {
  std::vector<Path> files = input_files(arguments.shader);
  for (const std::optional<Path>& file : {suite.baseline, arguments.budgets}) {
    if (file) files.push_back(*file);
  }
  return files;
}

SuiteOptions with_arguments(SuiteOptions suite, const ProbeArguments& arguments) {
  const Path replay = suite.each.out_dir / "replay";
  std::vector<std::string> words = to_arguments(arguments.device);
  if (arguments.full_reference) {
    words.emplace_back("--full-reference");
    suite.inputs["--full-reference"] = "on";
  }
  if (arguments.resolution) words.insert(words.end(), {"--resolution", std::to_string(*arguments.resolution)});
  if (arguments.device.validate) suite.inputs["--validate"] = "on";
  std::vector<std::string> originals = words;
  if (arguments.shader.file) {
    suite.shader_name = arguments.shader.file->string();
    std::ranges::copy(to_arguments(arguments.shader), std::back_inserter(originals));
    const std::string spirv = compile_shader(arguments.shader);
    bind_resources(spirv, arguments.shader);  // So that what is unbound is said once, and not by every probe.
    const ShaderOptions kept = keep_shader(arguments.shader, spirv, replay);
    std::ranges::copy(to_arguments(kept), std::back_inserter(words));
    suite.inputs["--shader"] = spirv;
    if (kept.entry_point) suite.inputs["--entry"] = *kept.entry_point;
    for (const std::string& uniform : kept.uniforms) suite.inputs["--uniform"] += uniform + '\n';
    for (const std::string& text : kept.textures) {
      const TextureOption texture = parse_texture(text);
      const std::string bytes = read_file(texture.file, std::filesystem::file_size(texture.file));
      suite.inputs["--texture"] += fmt::format("{} {} {}", texture.name, texture.nearest, bytes);
      if (texture.greater) suite.inputs["--texture"] += " greater";
    }
    for (const std::string& text : kept.buffers) {
      const BufferOption buffer = parse_buffer(text);
      suite.inputs["--buffer"] += fmt::format("{} {}", buffer.name, read_file(buffer.file, max_block_bytes));
    }
  }
  if (arguments.budgets) {
    // Only once: a pipe would be empty the second time.
    const std::string& text = suite.inputs["--budgets"] = read_budgets_text(*arguments.budgets);
    require_known_probes(parse_budgets(text, *arguments.budgets), *arguments.budgets, suite);
    make_directories(replay);
    const Path copy = replay / "budgets.toml";
    write_file(copy, text);
    words.insert(words.end(), {"--budgets", copy.string()});
    // What came through a pipe is gone, but for the copy.
    originals.insert(originals.end(),
                     {"--budgets", (is_regular_file(*arguments.budgets) ? *arguments.budgets : copy).string()});
  }
  suite.each.arguments = words;
  // Into another folder, so that the report from which the command was copied stays as it is.
  suite.repeat = {"run", "out/again"};
  if (originals != words) {
    suite.rerun = suite.repeat;
    suite.rerun.insert(suite.rerun.end(), originals.begin(), originals.end());
  }
  suite.repeat.insert(suite.repeat.end(), words.begin(), words.end());
  return suite;
}

}  // namespace lux
