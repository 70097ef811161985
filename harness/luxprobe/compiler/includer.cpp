#include "luxprobe/compiler/includer.h"

#include <algorithm>

#include "glsl_files.h"

namespace lux {
namespace {

constexpr std::size_t max_include_depth = 64;
constexpr std::string_view core_folder = "luxprobe/";
constexpr std::string_view types_file = "luxprobe/types.glsl";

// Empty if there is no such file.
std::string_view built_in(std::string_view name) {
  const auto* found = std::ranges::find(embedded::glsl_files, name, [](const auto& file) { return file.first; });
  return found == std::end(embedded::glsl_files) ? "" : found->second;
}

bool is_readable_file(const Path& path) {
  std::error_code unreadable;
  return std::filesystem::is_regular_file(path, unreadable);
}

// A file that is a whole shader elsewhere starts with #version, which may stand only at the very top.
std::string read_source(const Path& file) {
  std::string text = read_text(file, max_shader_bytes);
  if (is_lfs_pointer(text)) fail("{} {}", file.string(), lfs_advice);
  for (std::size_t at = text.find("#version"); at != std::string::npos; at = text.find("#version", at + 1)) {
    const std::size_t before = at == 0 ? std::string::npos : text.find_last_not_of(" \t", at - 1);
    if (before == std::string::npos || text[before] == '\n') text.replace(at, 2, "//");
  }
  return text + "\n";
}

// A file of the core is known by its include guard, which survives editing and renaming. Empty for any other file.
std::string_view guard_of(std::string_view text) {
  const std::size_t start = text.find("#define LUXPROBE_");
  if (start == std::string_view::npos) return "";
  return text.substr(start, text.find_first_of("\r\n", start) - start);
}

bool is_file_of_the_core(std::string_view text) {
  const std::string_view guard = guard_of(text);
  return !guard.empty() &&
         std::ranges::any_of(embedded::glsl_files, [&](const auto& file) { return guard_of(file.second) == guard; });
}

// One file is enough, since a copy may have lost any other. Its name is not: a user may well call a folder "luxprobe".
bool is_copy(const Path& folder) {
  return std::ranges::any_of(embedded::glsl_files, [&](const auto& file) {
    const auto& [name, text] = file;
    if (!name.starts_with(core_folder)) return false;
    const Path theirs = folder / name.substr(core_folder.size());
    if (!is_readable_file(theirs)) return false;
    if (name == types_file && folder.filename() / "" == core_folder) return true;
    return guard_of(read_file(theirs, max_shader_bytes)) == guard_of(text);
  });
}

Path folder_of(const Path& file) { return std::filesystem::canonical(std::filesystem::absolute(file).parent_path()); }

// The copy that `folder` is, or lies in.
std::optional<Path> copy_around(Path folder) {
  for (; folder.has_relative_path(); folder = folder.parent_path()) {
    if (is_copy(folder)) return folder;
  }
  return std::nullopt;
}

std::optional<Path> copy_on_the_path(const ShaderOptions& options) {
  std::vector<Path> folders = options.include_folders;
  folders.push_back(folder_of(*options.file));
  for (const Path& folder : folders) {
    if (is_copy(folder / "luxprobe")) return std::filesystem::canonical(folder / "luxprobe");
    if (const std::optional<Path> around = copy_around(std::filesystem::canonical(folder))) return around;
  }
  return std::nullopt;
}

}  // namespace

Includer::Includer(const ShaderOptions& options) : options_(options), copy_(copy_on_the_path(options)) {}

template <typename Find>
Includer::IncludeResult* Includer::guarded(Find find) {
  try {
    return error_ ? nullptr : find();
  } catch (...) {
    error_ = std::current_exception();
    return nullptr;
  }
}

void Includer::rethrow_any_error() const {
  if (error_) std::rethrow_exception(error_);
}

Includer::IncludeResult* Includer::includeLocal(const char* name, const char* includer, std::size_t depth) {
  if (std::string_view(includer).starts_with(built_in_prefix)) return nullptr;
  return guarded([&] { return from_disk(Path(includer).parent_path() / name, depth); });
}

Includer::IncludeResult* Includer::includeSystem(const char* name, const char* includer, std::size_t depth) {
  const std::string_view wanted = name;
  const bool is_the_pass = *includer == '\0' && !wanted.starts_with(core_folder);
  return guarded([&] {
    if (wanted == user_file_name) return from_disk(*options_.file, depth);
    return is_the_pass ? from_executable(wanted) : search(wanted, depth);
  });
}

Includer::IncludeResult* Includer::search(std::string_view name, std::size_t depth) {
  const bool in_core = name.starts_with(core_folder);
  if (in_core && copy_) {
    const Path file = *copy_ / name.substr(core_folder.size());
    if (is_readable_file(file)) {
      const bool was_settled = copy_is_settled_;  // Only an include that names a copy by itself settles the matter.
      IncludeResult* found = from_disk(file, depth);
      copy_is_settled_ = was_settled;
      return found;
    }
  }
  for (const Path& folder : options_.include_folders) {
    if (!is_readable_file(folder / name)) continue;
    if (in_core && !built_in(name).empty()) {
      if (copy_) break;
      adopt(std::filesystem::canonical(folder / core_folder));
    }
    return from_disk(folder / name, depth);
  }
  if (!in_core) return nullptr;
  if (copy_ && !built_in(name).empty()) {
    fail(
        "{} is a copy of the core, but has no {}; luxprobe does not mix its own core with yours, so restore that "
        "file, or move the copy away to use the built-in core",
        copy_->string(), name.substr(core_folder.size()));
  }
  if (name != types_file) require_no_renamed_copy(name);
  return from_executable(name);
}

Includer::IncludeResult* Includer::from_disk(const Path& file, std::size_t depth) {
  if (!is_readable_file(file)) return nullptr;
  if (depth > max_include_depth) {
    fail("{} is included {} deep; it needs an include guard", file.string(), max_include_depth);
  }
  const std::string& text = texts_.emplace_back(read_source(file));
  if (const std::optional<Path> around = copy_around(folder_of(file))) {
    adopt(*around);
  } else if (is_file_of_the_core(text)) {
    adopt(folder_of(file));
  }
  return &results_.emplace_back(file.string(), text.data(), text.size(), nullptr);
}

Includer::IncludeResult* Includer::from_executable(std::string_view name) {
  const std::string_view text = built_in(name);
  if (text.empty()) return nullptr;
  return &results_.emplace_back(fmt::format("{}{}", built_in_prefix, name), text.data(), text.size(), nullptr);
}

void Includer::adopt(const Path& copy) {
  if (copy_is_settled_ && copy != *copy_) {
    fail("{} includes files from two copies of the core, {} and {}; keep to one", options_.file->string(),
         copy_->string(), copy.string());
  }
  copy_ = copy;
  copy_is_settled_ = true;
}

// Whether such a folder was meant, or is only a backup, cannot be told.
void Includer::require_no_renamed_copy(std::string_view name) const {
  for (const Path& folder : options_.include_folders) {
    std::error_code unreadable;
    for (const Path& child : std::filesystem::directory_iterator(folder, unreadable)) {
      if (!is_copy(child)) continue;
      fail("{0} is a copy of the core under another name, so <{1}> would be luxprobe's own; add -I {0} to judge it",
           child.string(), name);
    }
  }
}

}  // namespace lux
