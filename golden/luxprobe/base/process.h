// Finds and runs other programs. Each system has its own form of these, in linux/ and windows/.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "luxprobe/base/files.h"

namespace lux {

using Environment = std::map<std::string, std::string>;

struct ProcessResult {
  int exit_code = -1;  // -1 if a signal ended it.
  int signal = 0;      // On Windows, the status of the exception.
  bool timed_out = false;
  double seconds = 0;
  std::string out;
  std::string err;
};

struct ProcessOptions {
  Environment environment;  // Added to this process's own, replacing variables of the same name.
  std::string input;        // All of stdin.
  double timeout_seconds = 600;
  std::size_t max_output_bytes = max_text_bytes;  // Of a longer stream, the end is kept.

  // In place of `input`, for a program that takes job after job. It is called as output comes, and must not throw. If
  // it returns a line, that goes to stdin, and the result and the time-out start afresh.
  std::function<std::optional<std::string>(ProcessResult& so_far)> reply;
};

// Runs `program`, which is looked up on PATH if it has no slash, and waits for it. Throws if it cannot be started.
//
// It gets a process group (on Windows, a job) of its own, which is killed when it ends, when it times out, and when
// this process is interrupted or terminated. Any thread may call this.
ProcessResult run_process(const Path& program, const std::vector<std::string>& arguments,
                          const ProcessOptions& options = {});

// "exited with code 3", "was ended by signal 11 (Segmentation fault)".
std::string describe_ending(const ProcessResult& result);
std::string describe_signal(int signal);

// The words as a line that the system's shell splits into the same words.
std::string shell_line(const std::vector<std::string>& words);
// What to put before such a line, so that it runs with these variables. On Windows, it is for cmd.exe.
std::string shell_prefix(const Environment& environment);

// The file name of a program: on Windows, with ".exe".
Path program_file(const std::string& name);

std::optional<Path> find_on_path(const std::string& name);
bool is_executable_file(const Path& path);

}  // namespace lux
