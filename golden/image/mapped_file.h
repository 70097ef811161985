#pragma once

#include <string>
#include <string_view>

#include "luxprobe/support/files.h"

namespace lux {

// A file's bytes, without a copy. A pipe, such as the shell's <(git show ...), is read into memory instead.
class MappedFile {
 public:
  explicit MappedFile(const Path& path);
  ~MappedFile();
  MappedFile(const MappedFile&) = delete;
  MappedFile& operator=(const MappedFile&) = delete;

  std::string_view bytes() const { return mapping_.empty() ? copy_ : mapping_; }

 private:
  std::string_view mapping_;
  std::string copy_;
};

}  // namespace lux
