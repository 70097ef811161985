#include "luxprobe/testing/testing.h"

#include "luxprobe/base/process.h"

namespace lux {

Path ScratchDir::write(const Path& name, std::string_view bytes) const {
  const Path file = path() / name;
  make_directories(file.parent_path());
  write_file(file, bytes);
  return file;
}

Path built_program(std::string_view name) { return Path(LUX_BIN_DIR) / program_file(std::string(name)); }

Path source_path(std::string_view relative) { return Path(LUX_SOURCE_DIR) / relative; }

std::string error_of(const std::function<void()>& action) {
  try {
    action();
  } catch (const std::exception& error) {
    return error.what();
  }
  return "";
}

}  // namespace lux
