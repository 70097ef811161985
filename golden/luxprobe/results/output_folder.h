// Where a command writes. It replaces or removes only files that it can show to be its own, and never an input.
//
// A name shows nothing: a user's file may well be called report.html, or have replaced ours since. So each folder has a
// hidden ledger of what we wrote there, with every file's size and checksum. A line goes in before its file appears, so
// a killed run leaves nothing of unknown origin, and no path is absolute, so a folder can be moved or copied.
#pragma once

#include <functional>
#include <vector>

#include "luxprobe/base/files.h"
#include "luxprobe/base/system.h"

namespace lux {

// Makes and locks the folder. While it lives, each write_file of this process enters its file in the ledger, and
// refuses by name to overwrite an input or a file that is not ours. A process has one at a time.
class OutputFolder {
 public:
  explicit OutputFolder(const Path& path, const std::vector<Path>& inputs = {});
  ~OutputFolder();

  const Path& path() const { return path_; }

 private:
  Path path_;
  DirectoryLock lock_;
};

// For inputs that show only as they are read, such as a scene's textures: whatever `read` reads becomes an input.
void read_inputs(const std::function<void()>& read);
void add_inputs(const std::vector<Path>& files);

// Whether the ledger has the file as it is now.
bool is_ours(const Path& file);

// Enters files that are known by other means to be ours, such as those of a release that kept no ledger.
void adopt(const std::vector<Path>& files);

// Removes those of the files that are ours and no input; of a folder, all such files at any depth. Returns those that
// we once wrote and that stay: inputs, and files that have been replaced.
std::vector<Path> remove_ours(const std::vector<Path>& paths);

// Throws now what writing the file would throw later.
void require_replaceable(const Path& file);

// If `file` is ours and an input, and has been read, keeps it as `copy` so that it may be replaced.
void set_input_aside(const Path& file, const Path& copy);

// Up to `count` bytes of a regular file; "" for anything else.
std::string start_of(const Path& file, std::size_t count);

}  // namespace lux
