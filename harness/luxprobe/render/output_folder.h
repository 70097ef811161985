// The folder that a render writes to.
#pragma once

#include <string>

#include "luxprobe/base/files.h"
#include "luxprobe/base/system.h"

namespace lux {

// Take it before any input is read, so that however the run ends, no earlier picture or verdict passes for its own.
class OutputFolder {
 public:
  // Makes and locks the folder, and removes what earlier renders wrote there. If this one `will_report`, the report of
  // any other command goes too.
  OutputFolder(const Path& path, bool will_report);

  const Path& path() const { return path_; }

  // Records a file that has just been written, for the next render to remove. Its name alone would not do: a user's
  // own picture may well be called illuminance.exr.
  void claim(const std::string& name);

 private:
  Path path_;
  DirectoryLock lock_;
  std::string record_;
};

}  // namespace lux
