// Probes that are shell scripts, so that a test can make one go wrong in any way, without a device.
#pragma once

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "luxprobe/base/process.h"
#include "luxprobe/image/write.h"
#include "luxprobe/results/results.h"
#include "luxprobe/testing/testing.h"

namespace lux {

class WithFakeProbes : public testing::Test {
 protected:
  using Words = std::vector<std::string>;

  // Runs `script` with OUT_DIR as $1. Its function `deliver` copies there the files that `prepare` made.
  void add_script(const std::string& name, const std::string& script) const {
    const Path file =
        scratch.write("probes/probe_" + name, fmt::format("#!/bin/sh\nout=$1\ndeliver() {{ cp -R {} \"$out\"; }}\n{}\n",
                                                          shell_line({scratch / "prepared" / name}), script));
    std::filesystem::permissions(file, std::filesystem::perms::owner_all);
  }

  void prepare(ProbeResult probe, const RgbImage& image = {}, bool rasterised = false) const {
    const Path folder = scratch / "prepared" / probe.name;
    std::filesystem::remove_all(folder);
    make_directories(folder);
    if (image.width > 0) {
      write_exr(folder / "wall.exr", image);
      probe.frames = {{.name = "wall",
                       .width = image.width,
                       .height = image.height,
                       .exposure = 0.01,
                       .rendered = {.values = probe.name + "/wall.exr"},
                       .rasterised = rasterised}};
    }
    write_results_json(folder / "result.json", {device, {probe}});
  }

  // An honest probe with one check, and a frame if there is an image.
  void add(const std::string& name, Status status = Status::pass, const RgbImage& image = {},
           bool rasterised = false) const {
    prepare({.name = name, .status = status, .checks = {{.name = "check", .status = status}}}, image, rasterised);
    add_script(name, fmt::format("deliver; exit {}", status == Status::pass ? 0 : status == Status::skip ? 2 : 1));
  }

  ProcessResult luxprobe(const Words& arguments, Environment environment = {}) const {
    environment["GITHUB_STEP_SUMMARY"] = "";
    return run_process(built_program("luxprobe"), arguments, {.environment = environment});
  }

  Words arguments_for(const std::string& subcommand, const std::string& folder, Words flags) const {
    flags.insert(flags.begin(), {subcommand, scratch / folder, "fake_*", "--probes", scratch / "probes"});
    return flags;
  }

  ProcessResult run(const Words& flags = {}, const std::string& folder = "out") const {
    return luxprobe(arguments_for("run", folder, flags));
  }

  RunResult results(const std::string& folder = "out") const {
    return read_results_json(scratch / folder / "results.json");
  }

  // "fake_a Pass, fake_b Fail"
  std::string statuses(const std::string& folder = "out") const {
    std::string text;
    for (const ProbeResult& probe : results(folder).probes) {
      text += fmt::format("{}{} {}", text.empty() ? "" : ", ", full_name(probe), status_name(probe.status));
    }
    return text;
  }

  const ScratchDir scratch;
  DeviceInfo device{"Fake GPU", "Fake 1.0"};
};

// A process that exited with `code` and printed `text`: on stderr if it could not judge, and otherwise on stdout.
MATCHER_P2(Exits, code, text, "") {  // NOLINT(readability-identifier-naming): matchers are named like this.
  *result_listener << describe_ending(arg) << '\n' << arg.out << arg.err;
  return arg.exit_code == code && (code == 2 ? arg.err : arg.out).find(text) != std::string::npos;
}

}  // namespace lux
