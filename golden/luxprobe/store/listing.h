#pragma once

#include <string>
#include <vector>

#include "luxprobe/base/files.h"

namespace lux {

using FileFilter = bool (*)(const std::filesystem::directory_entry&);

// The paths within `folder`, with slashes, of the files that are `wanted`, at any depth and outside .git. Links to
// folders are followed. Throws if a folder cannot be listed.
std::vector<std::string> list_files(const Path& folder, FileFilter wanted);

}  // namespace lux
