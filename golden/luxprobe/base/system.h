// What this process needs of the operating system, beyond standard C++. With process.h, this is all of the project that
// is particular to Linux.
#pragma once

#include <cstddef>
#include <cstdio>
#include <optional>
#include <string>
#include <string_view>

#include "luxprobe/base/files.h"

namespace lux {

Path this_executable();

// The processor's model, such as "AMD EPYC 7763 64-Core Processor", or else its architecture.
std::string cpu_name();

// The cores that this process may run on.
int usable_cores();

bool is_terminal(std::FILE* stream);

// Only while no other thread reads the environment.
void set_environment(const std::string& name, const std::string& value);

// A shell pattern: *, ? and [a-z]. A star also matches slashes.
bool matches_glob(const std::string& pattern, const std::string& name);

// The file behind a shared library that this process has loaded, given the name or path under which it was asked for.
std::optional<Path> loaded_library(const std::string& name);

// The address of a symbol in a shared library, which stays loaded. Throws if either cannot be had.
void* library_symbol(const std::string& name, const std::string& symbol);

// Why library_symbol would throw; "" if all is well.
std::string library_fault(const std::string& name, const std::string& symbol);

// Drivers do not check malloc, and destructors that allocate cannot throw. From now on, a crash that follows a refused
// allocation writes `message` to stderr and gives exit_cannot_judge. Other crashes stay what they are.
void explain_crashes_from_want_of_memory(std::string_view message);

inline constexpr std::size_t huge_page_bytes = std::size_t{2} << 20;

// A hint, for memory that is aligned to huge_page_bytes and not yet touched.
void prefer_huge_pages(void* memory, std::size_t bytes);

// A file's bytes, without a copy. A pipe, such as the shell's <(git show ...), is read into memory instead, up to 1
// GiB.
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

// Keeps every other holder out of an existing folder, and leaves no file there. Throws if the folder is taken.
class DirectoryLock {
 public:
  explicit DirectoryLock(const Path& folder);
  ~DirectoryLock();
  DirectoryLock(const DirectoryLock&) = delete;
  DirectoryLock& operator=(const DirectoryLock&) = delete;

 private:
  int descriptor_;
};

}  // namespace lux
