#include "luxprobe/base/system.h"

#include "luxprobe/base/error.h"

namespace lux {

std::string library_fault(const std::string& name, const std::string& symbol) {
  try {
    library_symbol(name, symbol);
    return "";
  } catch (const std::runtime_error& error) {
    return error.what();
  }
}

void DirectoryLock::fail_as_taken(const Path& folder) {
  fail("another run is using {}; wait for it to end, or choose another folder", folder.string());
}

}  // namespace lux
