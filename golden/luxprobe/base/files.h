// Whole files in and out. Every function throws a message that names the path and the cause.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

namespace lux {

using Path = std::filesystem::path;

// Refuses a file of more than `max_bytes` without reading it all.
std::string read_file(const Path& path, std::size_t max_bytes);

inline constexpr std::size_t max_text_bytes = std::size_t{256} << 20;

// A text file, less any byte-order mark.
std::string read_text(const Path& path, std::size_t max_bytes = max_text_bytes);

// Strips a UTF-8 byte-order mark, and refuses UTF-16. `origin` names the text in the message.
std::string_view without_byte_order_mark(std::string_view text, std::string_view origin);

// Readers see the old file or the whole new one, never a part.
void write_file(const Path& path, std::string_view bytes);

void make_directories(const Path& path);

// Does nothing unless `path` is a regular file.
void remove_file(const Path& path);

// Whether `path` is `folder` or lies under it, once links and ".." are resolved. Neither has to exist.
bool lies_within(const Path& path, const Path& folder);

// A checkout without Git LFS has a few lines of text where each large file should be.
bool is_lfs_pointer(std::string_view bytes);
inline constexpr std::string_view lfs_advice = "is a Git LFS pointer, not the file itself; run 'git lfs pull'";

}  // namespace lux
