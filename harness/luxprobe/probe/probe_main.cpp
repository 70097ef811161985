// A probe as a command.
#include <chrono>

#include "luxprobe/base/json_quoted.h"
#include "luxprobe/base/process.h"
#include "luxprobe/base/system.h"
#include "luxprobe/budget/declared.h"
#include "luxprobe/probe/illustrations.h"
#include "luxprobe/probe/probe.h"
#include "luxprobe/probe/series.h"
#include "luxprobe/probe/verdict.h"
#include "luxprobe/results/output_folder.h"
#include "luxprobe/results/probe_folder.h"
#include "luxprobe/shader/binding.h"
#include "luxprobe/sheet/sheet.h"
#include "luxprobe/sources/gpu_source.h"
#include "luxprobe/sources/judge_source.h"
#include "luxprobe/sources/layout.h"

namespace lux {
namespace {

struct ProbeOptions {
  std::optional<Path> out_dir;
  DeviceOptions device;
  ShaderOptions shader;
  std::optional<Path> budgets;
  bool full_reference = false;
  std::optional<int> resolution;
  bool describe = false;
  bool exporting = false;
  std::optional<Path> judged_folder;
};

// The compiler is 7 MB, so only luxprobe has it, and it hands probes SPIR-V. A probe that runs alone asks it for that.
std::optional<UserShader> user_shader(const ShaderOptions& options, const Path& folder) {
  if (!options.file) return std::nullopt;
  std::string spirv = read_shader(options);
  if (!is_spirv(spirv)) {
    const Path beside = this_executable().parent_path() / program_file("luxprobe");
    const Path compiled = folder / ".luxprobe-shader.spv";
    std::vector<std::string> arguments = {"compile", compiled.string()};
    std::ranges::copy(to_arguments(options), std::back_inserter(arguments));
    const ProcessResult compiler = run_process(is_executable_file(beside) ? beside : "luxprobe", arguments);
    if (compiler.exit_code == exit_cannot_judge)
      fail("{}", compiler.err.substr(0, compiler.err.find_last_not_of('\n') + 1));
    if (compiler.exit_code != exit_holds) fail("'luxprobe compile' {}: {}", describe_ending(compiler), compiler.err);
    spirv = read_file(compiled, max_shader_bytes);
    remove_file(compiled);
  }
  return bind_resources(spirv, options);
}

// Starts a device, unless an earlier probe of this process left its own.
void with_device(const ProbeInfo& info, const ProbeOptions& options, double scale,
                 const std::function<void(Source&)>& work) {
  // The validation layer must see the device's end too.
  std::unique_ptr<Source>* spare = options.device.validate ? nullptr : spare_source();
  std::unique_ptr<Source> source = spare != nullptr ? std::move(*spare) : nullptr;
  if (!source) {
    source =
        std::make_unique<GpuSource>(options.device, user_shader(options.shader, *options.out_dir / info.name), scale);
  }
  work(*source);
  if (spare != nullptr) *spare = std::move(source);
}

ProbeSettings settings_of(const ProbeOptions& options) {
  return {options.full_reference, options.budgets ? read_budgets(*options.budgets) : Budgets(), options.resolution};
}

void fail_on_validation_messages(ProbeResult& result) {
  const std::vector<std::string> messages = validation_messages();
  result.checks.push_back({.name = "messages from the validation layer",
                           .status = messages.empty() ? Status::pass : Status::fail,
                           .measured = static_cast<double>(messages.size()),
                           .basis = "any warning or error is a fault",
                           .message = messages.empty() ? "" : messages.front()});
  if (!messages.empty()) result.status = Status::fail;
}

RunResult run_probe(const ProbeInfo& info, const ProbeBody& body, const ProbeOptions& options) {
  ProbeSettings settings = settings_of(options);
  RunResult run;
  Notebook notebook;
  FrameWriter writer(*options.out_dir, info.name);
  notebook.on_frame = [&](const Frame& frame) { writer.start(frame); };
  const auto run_on = [&](Source& source) {
    run.device = source.device();
    run_body(info, body, source, settings, notebook);
    run.probes = {conclude(info, notebook, source, settings.budgets, writer)};
  };
  try {
    if (options.judged_folder) {
      exchange::JudgeSource files(*options.judged_folder, info.name, settings.budgets);
      run_on(files);
    } else {
      with_device(info, options, settings.budgets.conventions.scale, [&](Source& source) {
        if (options.shader.file && source.can(Ability::undeclared_environments)) {
          settings.budgets.support = with_environments(settings.budgets.support);
        }
        run_on(source);
        illustrate(run.probes.front(), notebook, source, settings, *options.out_dir);
      });
    }
  } catch (const DeviceLost& loss) {
    run.probes = {{.name = info.name, .claim = info.claim, .status = Status::crash, .message = loss.what()}};
    return run;
  }
  if (options.device.validate) fail_on_validation_messages(run.probes.front());
  return run;
}

std::vector<Path> input_files(const ProbeOptions& options) {
  std::vector<Path> files = input_files(options.shader);
  if (options.budgets) files.push_back(*options.budgets);
  return files;
}

int judge(const ProbeInfo& info, const ProbeBody& body, const ProbeOptions& options, const std::string& command_line) {
  const auto start = std::chrono::steady_clock::now();
  require_no_goldens(*options.out_dir, info.name);
  const OutputFolder out(*options.out_dir / info.name, input_files(options));
  make_way_for_probe(*options.out_dir, info.name);

  RunResult run = run_probe(info, body, options);
  ProbeResult& result = run.probes.front();
  result.command = command_line;
  result.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  if (options.shader.file) result.shader = options.shader.file->string();
  write_sheet(*options.out_dir, result);
  write_results_json(result_file(*options.out_dir, info.name), run);
  fmt::print("{}", describe(result));
  if (result.status == Status::skip) fail("every check was skipped, so nothing was judged");
  return result.status == Status::pass ? exit_holds : exit_does_not_hold;
}

int export_frames(const ProbeInfo& info, const ProbeBody& body, const ProbeOptions& options) {
  const ProbeSettings settings = settings_of(options);
  const OutputFolder out(*options.out_dir / exchange::scene_folder(info.name), input_files(options));
  with_device(info, options, 1, [&](Source& rasteriser) {
    exchange::ExportSource source(*options.out_dir, info.name, settings.budgets, &rasteriser);
    Notebook unread;
    run_body(info, body, source, settings, unread);
    source.write_cases();
    for (const std::string& scene : source.scenes()) fmt::print("{}\n", scene);
  });
  return exit_holds;
}

int describe(const ProbeInfo& info) {
  fmt::print("{{\"name\": {}, \"claim\": {}, \"oracle\": {}}}\n", json_quoted(info.name), json_quoted(info.claim),
             json_quoted(info.oracle));
  return exit_holds;
}

}  // namespace

int probe_main(int argc, char** argv, const ProbeInfo& info, const ProbeBody& body) {
  const std::string name = "probe_" + info.name;
  const Program program{
      name, info.claim,
      fmt::format("{0} out\n{0} out --device nvidia --validate\n{0} out --shader my_lighting.glsl", name)};
  return run_program(program, argc, argv, [&](Command command) {
    auto& options = command.options<ProbeOptions>();
    command.add("OUT_DIR", options.out_dir, fmt::format("Frames and the result go to OUT_DIR/{}", info.name));
    add_device_options(command, options.device);
    add_shader_options(command, options.shader);
    command.add("--budgets FILE", options.budgets, "What your shader supports, its conventions, and your own limits");
    command.flag("--full-reference", options.full_reference, "Judge every pixel, where the default is a grid");
    add_resolution_option(command, options.resolution);
    command.flag("--describe", options.describe, "For 'luxprobe list': print the name, claim and oracle as JSON");
    command.flag("--export", options.exporting, "For 'luxprobe export': write the scenes, and print their paths");
    command.add("--judge DIR", options.judged_folder, "For 'luxprobe judge': take the frames from this folder");
    command.action([&] {
      if (options.describe) return describe(info);
      if (!options.out_dir) fail("OUT_DIR is required; see '{} --help'", name);
      return options.exporting ? export_frames(info, body, options)
                               : judge(info, body, options, shell_line({argv, argv + argc}));
    });
  });
}

}  // namespace lux
