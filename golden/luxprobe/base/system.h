// What this process needs of the operating system, beyond standard C++. Each system has its own form of these, in
// linux/ and windows/.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>

#include "luxprobe/base/files.h"

namespace lux {

Path this_executable();

// The processor's model, such as "AMD EPYC 7763 64-Core Processor", or else its architecture.
std::string cpu_name();

// The cores that this process may run on.
int usable_cores();

bool is_terminal(std::FILE* stream);

// Makes the standard streams carry bytes as they are, and a console read them as UTF-8.
void prepare_standard_streams();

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

// Like std::malloc, but on huge pages if it is large and the system grants them.
void* allocate_on_huge_pages(std::size_t bytes);

// Has the allocator keep freed blocks, where it would hand them back and fault them in again for the next frame.
void keep_freed_memory();

// Where the system allows, puts the start of the heap on one huge page, which holds all that a short run needs.
// Clearing it takes a quarter of the time of faulting in those pages one by one. Call it before any thread starts.
void start_heap_on_huge_page();

// Both give null and set errno on failure. The second fails if the file exists.
std::FILE* open_for_reading(const Path& path);
std::FILE* open_new_file(const Path& path);

// Renames in one step, over any file that is there.
std::error_code replace_file(const Path& from, const Path& to);

// One write to the end of a file, which other threads and processes cannot split. False if it fails.
bool append_to_file(const Path& path, std::string_view bytes);

// The one absolute spelling of a path, with links and ".." resolved as far as it exists.
Path resolved_path(const Path& path, std::error_code& error);

// A symbolic link, or on Windows also a junction.
bool is_link(const Path& path);

// /dev/null, which Git passes on every system for the absent side of a change.
bool is_null_device(const Path& path);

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
  static constexpr std::size_t max_piped_bytes = std::size_t{1} << 30;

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
  [[noreturn]] static void fail_as_taken(const Path& folder);

  std::intptr_t handle_;
};

}  // namespace lux
