#include "luxprobe/store/listing.h"

#include <algorithm>

#include "luxprobe/base/error.h"
#include "luxprobe/base/system.h"

namespace lux {
namespace {

// A link back to one of the `ancestors` is passed over, since its files are listed already.
void add_files(const Path& folder, const std::string& prefix, std::vector<Path> ancestors,
               std::vector<std::string>& names) {
  std::error_code error;
  const Path real = resolved_path(folder, error);
  if (!error && std::ranges::count(ancestors, real) > 0) return;
  ancestors.push_back(real);
  for (std::filesystem::directory_iterator entry(folder, error);
       !error && entry != std::filesystem::directory_iterator(); entry.increment(error)) {
    const std::string name = entry->path().filename().string();
    if (name == ".git") continue;
    if (std::error_code broken_link; entry->is_directory(broken_link)) {
      add_files(entry->path(), prefix + name + "/", ancestors, names);
    } else {
      names.push_back(prefix + name);
    }
  }
  if (error) fail("cannot list the folder {}: {}", folder.string(), error.message());
}

}  // namespace

std::vector<std::string> list_files(const Path& folder) {
  std::vector<std::string> names;
  add_files(folder, "", {}, names);
  return names;
}

}  // namespace lux
