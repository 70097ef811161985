#include "luxprobe/base/process.h"

#include <fmt/core.h>

#include "luxprobe/base/path_list.h"

namespace lux {

std::string describe_ending(const ProcessResult& result) {
  if (result.timed_out) return fmt::format("was still running after {:.3g} s, and was killed", result.seconds);
  if (result.signal != 0) return "was ended by " + describe_signal(result.signal);
  return fmt::format("exited with code {}", result.exit_code);
}

std::optional<Path> find_on_path(const std::string& name) {
  for (const Path& folder : paths_in("PATH")) {
    if (Path file = folder / program_file(name); is_executable_file(file)) return file;
  }
  return std::nullopt;
}

}  // namespace lux
