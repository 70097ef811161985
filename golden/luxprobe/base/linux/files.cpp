#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "luxprobe/base/error.h"
#include "luxprobe/base/system.h"

namespace lux {

std::FILE* open_for_reading(const Path& path) { return std::fopen(path.c_str(), "rb"); }

std::FILE* open_new_file(const Path& path) { return std::fopen(path.c_str(), "wbx"); }

std::error_code replace_file(const Path& from, const Path& to) {
  std::error_code error;
  std::filesystem::rename(from, to, error);
  return error;
}

bool append_to_file(const Path& path, std::string_view bytes) {
  const int descriptor = open(path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
  if (descriptor < 0) return false;
  const bool written = write(descriptor, bytes.data(), bytes.size()) == std::ssize(bytes);
  return close(descriptor) == 0 && written;
}

Path resolved_path(const Path& path, std::error_code& error) {
  return std::filesystem::weakly_canonical(std::filesystem::absolute(path, error), error);
}

bool is_link(const Path& path) {
  std::error_code absent;
  return std::filesystem::is_symlink(path, absent);
}

bool is_null_device(const Path& path) {
  std::error_code absent;
  return std::filesystem::canonical(path, absent) == "/dev/null";
}

MappedFile::MappedFile(const Path& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode) || status.st_size == 0) {
    copy_ = read_file(path, max_piped_bytes);  // Or it says why not.
    return;
  }

  // The size is asked again, since the path may by now name a newer file.
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  const bool opened = descriptor >= 0 && fstat(descriptor, &status) == 0;
  const auto size = static_cast<std::size_t>(status.st_size);
  // Unmapping interrupts every core that runs this process, which costs more than copying a small file.
  constexpr std::size_t small_bytes = std::size_t{256} << 10;
  if (opened && size <= small_bytes && pread(descriptor, copy_.assign(size, '\0').data(), size, 0) == status.st_size) {
    close(descriptor);
    return;
  }
  void* address = opened ? mmap(nullptr, size, PROT_READ, MAP_PRIVATE, descriptor, 0) : MAP_FAILED;
  const int error = errno;
  if (descriptor >= 0) close(descriptor);
  if (address == MAP_FAILED) fail("cannot read {}: {}", path.string(), std::strerror(error));
  mapping_ = {static_cast<const char*>(address), size};
}

MappedFile::~MappedFile() {
  if (!mapping_.empty()) munmap(const_cast<char*>(mapping_.data()), mapping_.size());
}

DirectoryLock::DirectoryLock(const Path& folder) : handle_(open(folder.c_str(), O_DIRECTORY | O_CLOEXEC)) {
  const auto descriptor = static_cast<int>(handle_);
  if (descriptor < 0) fail("cannot open the folder {}: {}", folder.string(), std::strerror(errno));
  if (flock(descriptor, LOCK_EX | LOCK_NB) == 0) return;
  const int error = errno;
  close(descriptor);
  if (error != EWOULDBLOCK) fail("cannot lock the folder {}: {}", folder.string(), std::strerror(error));
  fail_as_taken(folder);
}

DirectoryLock::~DirectoryLock() {
  const auto descriptor = static_cast<int>(handle_);
  flock(descriptor, LOCK_UN);  // Closing is not enough while a child that is being started shares the descriptor.
  close(descriptor);
}

}  // namespace lux
