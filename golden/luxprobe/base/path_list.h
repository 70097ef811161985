#pragma once

#include <cstdlib>
#include <sstream>
#include <string>
#include <vector>

#include "luxprobe/base/files.h"

namespace lux {

// The entries of an environment variable such as PATH, or of `otherwise` if it is empty or not set.
inline std::vector<Path> paths_in(const char* variable, const std::string& otherwise = "") {
  constexpr char separator = Path::preferred_separator == '/' ? ':' : ';';
  const char* value = std::getenv(variable);
  std::istringstream list(value != nullptr && *value != '\0' ? value : otherwise);
  std::vector<Path> paths;
  for (std::string path; std::getline(list, path, separator);) paths.emplace_back(path);
  return paths;
}

}  // namespace lux
