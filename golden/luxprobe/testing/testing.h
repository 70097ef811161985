// What the tests of every folder share.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "luxprobe/base/files.h"

namespace lux {

// A new, empty folder that is removed with its contents.
class ScratchDir {
 public:
  ScratchDir();
  ~ScratchDir();
  ScratchDir(const ScratchDir&) = delete;
  ScratchDir& operator=(const ScratchDir&) = delete;

  const Path& path() const { return path_; }
  Path operator/(const Path& name) const { return path_ / name; }
  // Writes a file, and the folders above it.
  Path write(const Path& name, std::string_view bytes) const;

 private:
  Path path_;
};

// An executable of this build, such as "luxdiff".
Path built_program(std::string_view name);

// A file of the checkout, such as "probes/faults".
Path source_path(std::string_view relative);

// The message of the exception that `action` throws, or "" if it throws none.
std::string error_of(const std::function<void()>& action);

}  // namespace lux
