#include "luxprobe/probe/series.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <iostream>

#include "luxprobe/base/error.h"
#include "luxprobe/base/system.h"
#include "luxprobe/judge/source.h"
#include "luxprobe/results/handover.h"

namespace lux {
namespace {

std::unique_ptr<Source>* spare = nullptr;

// A script that the suite started passes the variable on, but waits for an exit.
bool was_started_by_the_suite() {
  const char* started = std::getenv(handover_variable);
  std::error_code absent;
  return started != nullptr && resolved_path(started, absent) == resolved_path(this_executable(), absent);
}

std::string ask_for_next(std::span<const ProbeMain> probes, int exit_code) {
  Offer offer{exit_code};
  for (const ProbeMain& probe : probes) offer.names.emplace_back(probe.name);
  for (std::FILE* stream : {stdout, stderr}) {
    std::fputs(offer_text(offer).c_str(), stream);
    std::fflush(stream);
  }
  std::string name;
  std::getline(std::cin, name);
  return name;
}

}  // namespace

int run_series(std::span<const ProbeMain> probes, std::string_view first, int argc, char** argv) {
  keep_freed_memory();
  std::unique_ptr<Source> source;
  spare = was_started_by_the_suite() ? &source : nullptr;
  std::vector<char*> arguments(argv, argv + argc + 1);
  std::string program;
  int exit_code = exit_cannot_judge;
  for (auto probe = std::ranges::find(probes, first, &ProbeMain::name); probe != probes.end();) {
    exit_code = probe->main(argc, arguments.data());
    if (!source) break;
    const std::string next = ask_for_next(probes, exit_code);
    probe = std::ranges::find(probes, next, &ProbeMain::name);
    // A result holds the command that repeats it.
    program = Path(argv[0]).replace_filename(program_file("probe_" + next)).string();
    arguments[0] = program.data();
  }
  spare = nullptr;
  return exit_code;
}

std::unique_ptr<Source>* spare_source() { return spare; }

}  // namespace lux
