#include "luxprobe/testing/testing.h"

#include <random>

namespace lux {

ScratchDir::ScratchDir() {
  std::random_device random;
  do {
    path_ = std::filesystem::temp_directory_path() / ("luxprobe-test-" + std::to_string(random()));
  } while (!std::filesystem::create_directory(path_));
}

ScratchDir::~ScratchDir() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

Path ScratchDir::write(const Path& name, std::string_view bytes) const {
  const Path file = path_ / name;
  make_directories(file.parent_path());
  write_file(file, bytes);
  return file;
}

Path built_program(std::string_view name) { return Path(LUX_BIN_DIR) / name; }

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
