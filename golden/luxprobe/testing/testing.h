// What the tests of every folder share.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "luxprobe/base/temporary_folder.h"

namespace lux {

struct ScratchDir : TemporaryFolder {
  // Writes a file, and the folders above it.
  Path write(const Path& name, std::string_view bytes) const;
};

// An executable of this build, such as "luxdiff".
Path built_program(std::string_view name);

// A file of the checkout, such as "probes/faults".
Path source_path(std::string_view relative);

// The message of the exception that `action` throws, or "" if it throws none.
std::string error_of(const std::function<void()>& action);

}  // namespace lux
