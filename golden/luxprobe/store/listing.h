#pragma once

#include <string>
#include <vector>

#include "luxprobe/base/files.h"

namespace lux {

// The paths within `folder`, with slashes, of its files at any depth and outside .git. Links to folders are followed.
// Throws if a folder cannot be listed.
std::vector<std::string> list_files(const Path& folder);

}  // namespace lux
