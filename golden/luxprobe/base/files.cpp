#include "luxprobe/base/files.h"

#include <array>
#include <atomic>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <random>
#include <system_error>

#include "luxprobe/base/error.h"
#include "luxprobe/base/file_guard.h"
#include "luxprobe/base/system.h"

namespace lux {
namespace {

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

FileGuard* file_guard = nullptr;

std::error_code last_error() { return {errno, std::generic_category()}; }

std::error_code write_new_file(const Path& path, std::string_view bytes) {
  File file(open_new_file(path));
  if (!file) return last_error();
  if (!bytes.empty() && std::fwrite(bytes.data(), bytes.size(), 1, file.get()) != 1) return last_error();
  // A full disk may show only when the last buffer is flushed.
  return std::fclose(file.release()) == 0 ? std::error_code() : last_error();
}

}  // namespace

void set_file_guard(FileGuard* guard) { file_guard = guard; }

void announce_reading(const Path& path) {
  if (file_guard != nullptr) file_guard->before_reading(path);
}

std::string read_file(const Path& path, std::size_t max_bytes) {
  announce_reading(path);
  const File file(open_for_reading(path));
  if (!file) fail("cannot read {}: {}", path.string(), last_error().message());
  const auto require_within_limit = [&](std::uintmax_t size) {
    if (size > max_bytes) fail("cannot read {}: it is larger than the limit of {} MiB", path.string(), max_bytes >> 20);
  };

  std::string bytes;
  if (std::error_code no_file; std::filesystem::is_regular_file(path, no_file)) {
    const std::uintmax_t size = std::filesystem::file_size(path);
    require_within_limit(size);
    bytes.reserve(size);
  }
  std::array<char, 65536> block;
  while (const std::size_t count = std::fread(block.data(), 1, block.size(), file.get())) {
    require_within_limit(bytes.size() + count);  // A pipe has no size to ask for.
    bytes.append(block.data(), count);
  }
  if (std::ferror(file.get()) != 0) fail("cannot read {}: {}", path.string(), last_error().message());
  return bytes;
}

std::string read_text(const Path& path, std::size_t max_bytes) {
  return std::string(without_byte_order_mark(read_file(path, max_bytes), path.string()));
}

std::string_view without_byte_order_mark(std::string_view text, std::string_view origin) {
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) fail("{} is UTF-16; save it as UTF-8", origin);
  return text.starts_with("\xEF\xBB\xBF") ? text.substr(3) : text;
}

void write_file(const Path& path, std::string_view bytes) {
  // Renaming over a device or a pipe would delete it.
  std::error_code error;
  if (std::filesystem::is_other(path, error)) fail("cannot write {}: it is not a regular file", path.string());
  if (file_guard != nullptr && !file_guard->before_writing(path, bytes)) return;

  static std::atomic<std::uint32_t> serial =
      std::random_device()();  // Opening that device takes longer than a small file.
  const Path partial = path.parent_path() / fmt::format(".luxprobe-{:08x}.partial", serial++);
  error = write_new_file(partial, bytes);
  if (!error) error = replace_file(partial, path);
  if (error) {
    std::error_code ignored;
    std::filesystem::remove(partial, ignored);
    fail("cannot write {}: {}; choose a writable place with free space", path.string(), error.message());
  }
}

void remove_file(const Path& path) {
  std::error_code error;
  if (!std::filesystem::is_regular_file(path, error)) return;
  std::filesystem::remove(path, error);
  if (error) fail("cannot remove {}: {}; choose a writable place", path.string(), error.message());
}

bool lies_within(const Path& path, const Path& folder) {
  const auto resolved = [](const Path& any) {
    std::error_code error;  // A loop of links, or a name that is too long: such a path leads nowhere else.
    const Path whole = std::filesystem::absolute(any.empty() ? "." : any);
    const Path real = resolved_path(whole, error);
    return ((error ? whole.lexically_normal() : real) / "").string();
  };
  return resolved(path).starts_with(resolved(folder));
}

bool is_lfs_pointer(std::string_view bytes) {
  return bytes.substr(0, 64).find("version https://git-lfs") !=
         std::string_view::npos;  // It may follow a byte-order mark.
}

void make_directories(const Path& path) {
  std::error_code error;
  std::filesystem::create_directories(path, error);
  if (error) fail("cannot create the folder {}: {}; choose a writable place", path.string(), error.message());
}

}  // namespace lux
