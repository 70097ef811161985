#include "luxprobe/gltf/resources.h"

#include <algorithm>
#include <charconv>

#include "luxprobe/gltf/limits.h"
#include "luxprobe/support/error.h"

namespace lux::gltf {
namespace {

namespace fs = std::filesystem;

// A '+' stays a '+', and so does a '%' that starts no escape.
std::string percent_decoded(std::string_view text) {
  std::string decoded;
  for (std::size_t i = 0; i < text.size(); ++i) {
    unsigned char byte = 0;
    const char* digits = text.data() + i + 1;
    const bool escape =
        text[i] == '%' && i + 2 < text.size() && std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    decoded += escape ? static_cast<char>(byte) : text[i];
    if (escape) i += 2;
  }
  return decoded;
}

bool is_remote(std::string_view uri) { return uri.starts_with("//") || uri.find("://") != std::string_view::npos; }

bool is_within(const Path& file, const Path& folder) {
  return std::mismatch(folder.begin(), folder.end(), file.begin(), file.end()).first == folder.end();
}

[[noreturn]] void refuse(const Field& uri, std::string_view why) {
  uri.refuse(fmt::format("'{:.200}' {}", uri.text(), why));
}

}  // namespace

bool is_lfs_pointer(std::string_view bytes) { return bytes.starts_with("version https://git-lfs"); }

Resources::Resources(const Path& scene_file, bool allow_outside_files)
    : folder_(fs::canonical(fs::absolute(scene_file).parent_path())), allow_outside_files_(allow_outside_files) {}

std::string Resources::read(const Field& uri) {
  const Path file = locate(uri);
  std::error_code error;
  if (!fs::exists(file, error)) refuse(uri, fmt::format("is missing: there is no {:.400}", file.string()));
  if (!fs::is_regular_file(file)) refuse(uri, "is not a regular file");
  bytes_read_ += fs::file_size(file);
  if (bytes_read_ > max_total_bytes) {
    refuse(uri, fmt::format("takes the scene's files past the limit of {} GiB", max_total_bytes >> 30));
  }
  std::string bytes = read_file(file, max_file_bytes);
  if (bytes.empty()) refuse(uri, "is empty");
  if (is_lfs_pointer(bytes)) refuse(uri, lfs_advice);
  return bytes;
}

Path Resources::locate(const Field& uri) const {
  std::string written(uri.text());
  std::ranges::replace(written, '\\', '/');  // From exporters on Windows.
  if (written.starts_with("file:///")) written.erase(0, std::string_view("file://").size());
  if (is_remote(written)) refuse(uri, "is on a network, and is never fetched; save it beside the scene and name that");

  // Not every exporter escapes its names, so "50%25.png" may be just that.
  std::error_code error;
  Path file = folder_ / percent_decoded(written);
  if (!fs::exists(file, error) && fs::exists(folder_ / written, error)) file = folder_ / written;
  if (file.native().find('\0') != std::string::npos) refuse(uri, "is not a file name");

  // Links are resolved first, since one of them can lead outside as well as ".." can.
  file = fs::weakly_canonical(file, error);
  if (error) refuse(uri, "cannot be read: " + error.message());
  if (!allow_outside_files_ && !is_within(file, folder_)) {
    refuse(uri, "is outside the scene's folder; if you trust the scene, add --allow-outside-files");
  }
  return file;
}

}  // namespace lux::gltf
