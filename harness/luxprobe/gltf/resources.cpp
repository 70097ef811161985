#include "luxprobe/gltf/resources.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <optional>
#include <utility>

#include "luxprobe/base/base64.h"
#include "luxprobe/gltf/limits.h"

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

// What is left of a name without its capitals and its letters beyond ASCII. macOS writes an accent as a mark after its
// letter where others write the two as one character, and both give the same outline.
std::string outline_of(const Path& name) {
  std::string outline;
  for (const char character : name.string()) {
    const auto byte = static_cast<unsigned char>(character);
    const bool starts_an_accent = byte == 0xCC || byte == 0xCD;  // U+0300 and on, in UTF-8.
    if (starts_an_accent && !outline.empty()) outline.pop_back();
    if (byte < 0x80) {
      outline += static_cast<char>(std::tolower(byte));
    } else if (!outline.ends_with('?')) {
      outline += '?';
    }
  }
  return outline;
}

// Windows and macOS find a file under spellings that other systems tell apart.
std::string note_on_spelling(const Path& file) {
  std::error_code error;
  Path missing = file;
  while (missing.has_relative_path() && !fs::exists(missing.parent_path(), error)) missing = missing.parent_path();
  for (const auto& entry : fs::directory_iterator(missing.parent_path(), error)) {
    const Path name = entry.path().filename();
    if (name == missing.filename() || outline_of(name) != outline_of(missing.filename())) continue;
    return fmt::format(
        "; if '{}' is meant, rename it to match, since capitals count, and so does whether an accent is composed with "
        "its letter or decomposed",
        name.string());
  }
  return "";
}

[[noreturn]] void refuse(const Field& uri, std::string_view why) {
  uri.refuse(fmt::format("'{:.200}' {}", uri.text(), why));
}

// The media type is passed over, since images are told apart by their content.
std::string data_in(const Field& uri) {
  constexpr std::string_view marker = ";base64,";
  const std::size_t start = uri.text().find(marker);
  std::optional<std::string> bytes;
  if (start != std::string_view::npos) bytes = decode_base64(uri.text().substr(start + marker.size()));
  if (!bytes) uri.refuse("is a data URI that is not in base64");
  if (bytes->empty()) uri.refuse("is an empty data URI");
  return std::move(*bytes);
}

}  // namespace

Resources::Resources(const Path& scene_file, bool allow_outside_files)
    : folder_(fs::canonical(fs::absolute(scene_file).parent_path())), allow_outside_files_(allow_outside_files) {}

std::string Resources::read(const Field& uri) {
  if (uri.text().starts_with("data:")) return data_in(uri);
  const Path file = locate(uri);
  std::error_code error;
  if (!fs::exists(file, error)) {
    refuse(uri, fmt::format("is missing: there is no {:.400}{}", file.string(), note_on_spelling(file)));
  }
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
  if (!allow_outside_files_ && !lies_within(file, folder_)) {
    refuse(uri, "is outside the scene's folder; if you trust the scene, add --allow-outside-files");
  }
  return file;
}

}  // namespace lux::gltf
