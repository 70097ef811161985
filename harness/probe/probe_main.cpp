// A probe as a command.
#include <chrono>

#include "luxprobe/lights/light_json.h"
#include "luxprobe/probe/gpu_source.h"
#include "luxprobe/probe/probe.h"
#include "luxprobe/probe/verdict.h"
#include "luxprobe/support/command_line.h"
#include "luxprobe/support/process.h"

namespace lux {
namespace {

struct ProbeOptions {
  std::optional<Path> out_dir;
  bool describe = false;
  DeviceOptions device;
  ProbeSettings settings;
};

void fail_on_validation_messages(ProbeResult& result) {
  const std::vector<std::string> messages = validation_messages();
  result.checks.push_back({.name = "messages from the validation layer",
                           .status = messages.empty() ? Status::pass : Status::fail,
                           .measured = static_cast<double>(messages.size()),
                           .basis = "any warning or error is a fault",
                           .message = messages.empty() ? "" : messages.front()});
  if (!messages.empty()) result.status = Status::fail;
}

RunResult run_probe(const ProbeInfo& info, const std::function<void(Probe&)>& body, const ProbeOptions& options) {
  RunResult run;
  Notebook notebook;
  try {
    GpuSource source(options.device, std::nullopt);
    run.device = source.device();
    Probe probe(source, options.settings, notebook);
    try {
      body(probe);
    } catch (const Unavailable& reason) {
      notebook.findings.push_back({{.name = info.name, .status = reason.status, .message = reason.what()}});
    }
  } catch (const DeviceLost& loss) {
    run.probes = {{.name = info.name, .claim = info.claim, .status = Status::crash, .message = loss.what()}};
    return run;
  }
  run.probes = {conclude(info, notebook, *options.out_dir)};
  if (options.device.validate) fail_on_validation_messages(run.probes.front());
  return run;
}

int judge(const ProbeInfo& info, const std::function<void(Probe&)>& body, const ProbeOptions& options,
          const std::string& command_line) {
  const auto start = std::chrono::steady_clock::now();
  if (!options.out_dir) fail("OUT_DIR is required; see 'probe_{} --help'", info.name);
  const Path folder = *options.out_dir / info.name;
  make_directories(folder);
  const DirectoryLock lock(folder);
  const Path result_file = folder / "result.json";
  std::filesystem::remove(result_file);  // If this run ends early, an earlier verdict must not stand for it.

  RunResult run = run_probe(info, body, options);
  ProbeResult& result = run.probes.front();
  result.command = command_line;
  result.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  write_results_json(result_file, run);
  fmt::print("{}", describe(result));
  if (result.status == Status::skip) fail("every check was skipped, so nothing was judged");
  return result.status == Status::pass ? exit_holds : exit_does_not_hold;
}

}  // namespace

int probe_main(int argc, char** argv, const ProbeInfo& info, const std::function<void(Probe&)>& body) {
  const std::string name = "probe_" + info.name;
  const Program program{name, info.claim, fmt::format("{0} out\n{0} out --device nvidia --validate", name)};
  return run_program(program, argc, argv, [&](Command command) {
    auto& options = command.options<ProbeOptions>();
    command.add("OUT_DIR", options.out_dir, fmt::format("Frames and the result go to OUT_DIR/{}", info.name));
    add_device_options(command, options.device);
    command.flag("--full-reference", options.settings.full_reference, "Judge every pixel, where the default is a grid");
    command.flag("--describe", options.describe, "Print the probe's name, claim and oracle as JSON");
    command.action([&] {
      if (!options.describe) return judge(info, body, options, shell_line({argv, argv + argc}));
      fmt::print("{{\"name\": {}, \"claim\": {}, \"oracle\": {}}}\n", json_quoted(info.name), json_quoted(info.claim),
                 json_quoted(info.oracle));
      return exit_holds;
    });
  });
}

}  // namespace lux
