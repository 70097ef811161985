#include "luxprobe/image/mapped_file.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "luxprobe/support/error.h"

namespace lux {

MappedFile::MappedFile(const Path& path) {
  constexpr std::size_t max_piped_bytes = std::size_t{1} << 30;
  struct stat status{};
  if (stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode) || status.st_size == 0) {
    copy_ = read_file(path, max_piped_bytes);  // Or it says why not.
    return;
  }

  // The size is asked again, since the path may by now name a newer file.
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  const bool opened = descriptor >= 0 && fstat(descriptor, &status) == 0;
  const auto size = static_cast<std::size_t>(status.st_size);
  void* address = opened ? mmap(nullptr, size, PROT_READ, MAP_PRIVATE, descriptor, 0) : MAP_FAILED;
  const int error = errno;
  if (descriptor >= 0) close(descriptor);
  if (address == MAP_FAILED) fail("cannot read {}: {}", path.string(), std::generic_category().message(error));
  mapping_ = {static_cast<const char*>(address), size};
}

MappedFile::~MappedFile() {
  if (!mapping_.empty()) munmap(const_cast<char*>(mapping_.data()), mapping_.size());
}

}  // namespace lux
