// Lets one object see every file that this process reads or writes through files.h, so that no writer can forget to
// ask.
#pragma once

#include "luxprobe/base/files.h"

namespace lux {

// Any thread may call it.
class FileGuard {
 public:
  virtual void before_reading(const Path& path) = 0;
  // Throws to forbid the write, and returns false if there is no need for it.
  virtual bool before_writing(const Path& path, std::string_view bytes) = 0;

 protected:
  ~FileGuard() = default;
};

// Null for none. Only while no other thread uses files.
void set_file_guard(FileGuard* guard);

// For a reader that maps a file, which the guard does not see.
void announce_reading(const Path& path);

}  // namespace lux
