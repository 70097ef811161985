#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>

#include <cerrno>

#include "luxprobe/base/error.h"
#include "luxprobe/base/system.h"
#include "luxprobe/base/windows/win32.h"

namespace lux {
namespace {

// Where the system says that an existing file is, in its own capitals, without the \\?\ that it puts in front.
std::optional<Path> final_path(const Path& path) {
  const win32::Handle file = win32::open_shared(path, 0);
  if (!file) return std::nullopt;
  const std::wstring name = win32::text_from(
      [&](wchar_t* text, DWORD size) { return GetFinalPathNameByHandleW(file.get(), text, size, VOLUME_NAME_DOS); });
  if (name.starts_with(LR"(\\?\UNC\)")) return L"\\" + name.substr(7);
  if (name.starts_with(LR"(\\?\)")) return name.substr(4);
  return std::nullopt;
}

}  // namespace

std::FILE* open_for_reading(const Path& path) {
  if (std::error_code absent; std::filesystem::is_directory(path, absent)) {
    errno = EISDIR;  // Windows would say that permission is denied.
    return nullptr;
  }
  return _wfopen(is_null_device(path) ? L"NUL" : path.c_str(), L"rbN");
}

std::FILE* open_new_file(const Path& path) {
  const int descriptor = _wopen(path.c_str(), _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY, _S_IREAD | _S_IWRITE);
  return descriptor < 0 ? nullptr : _fdopen(descriptor, "wb");
}

// A file cannot be replaced while a reader has it open, and virus scanners and indexers read each new one for a moment.
std::error_code replace_file(const Path& from, const Path& to) {
  constexpr DWORD longest_pause_milliseconds = 1024;
  for (DWORD pause = 1; MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING) == 0; pause *= 2) {
    const std::error_code error = win32::last_error();
    const bool may_pass = error.value() == ERROR_ACCESS_DENIED || error.value() == ERROR_SHARING_VIOLATION;
    if (!may_pass || pause > longest_pause_milliseconds) return error;
    Sleep(pause);
  }
  return {};
}

// The C library would seek and then write, in two steps.
bool append_to_file(const Path& path, std::string_view bytes) {
  const win32::Handle file = win32::open_shared(path, FILE_APPEND_DATA, OPEN_ALWAYS);
  DWORD written = 0;
  return file && WriteFile(file.get(), bytes.data(), static_cast<DWORD>(bytes.size()), &written, nullptr) != 0 &&
         written == bytes.size();
}

// MinGW's std::filesystem knows nothing of links, nor that two spellings may differ in their capitals.
Path resolved_path(const Path& path, std::error_code& error) {
  const Path whole = std::filesystem::absolute(path, error).lexically_normal();
  for (Path start = whole; !error; start = start.parent_path()) {
    if (const std::optional<Path> real = final_path(start)) {
      return start == whole ? *real : *real / whole.lexically_relative(start);
    }
    if (!start.has_relative_path()) break;
  }
  return whole;
}

// Other reparse points, such as OneDrive's, are files like any other.
bool is_link(const Path& path) {
  const DWORD attributes = GetFileAttributesW(path.c_str());
  if (attributes == INVALID_FILE_ATTRIBUTES || (attributes & FILE_ATTRIBUTE_REPARSE_POINT) == 0) return false;
  WIN32_FIND_DATAW entry;
  HANDLE search = FindFirstFileW(path.c_str(), &entry);
  if (search == INVALID_HANDLE_VALUE) return false;
  FindClose(search);
  return IsReparseTagNameSurrogate(entry.dwReserved0) != 0;
}

bool is_null_device(const Path& path) { return path == "/dev/null" || _wcsicmp(path.c_str(), L"NUL") == 0; }

MappedFile::MappedFile(const Path& path) {
  // A pipe must be opened only once.
  const bool is_pipe = path.native().starts_with(LR"(\\.\)");
  const win32::Handle file = is_pipe ? nullptr : win32::open_shared(path, GENERIC_READ);
  // It fails for all but a regular file that is not empty.
  const win32::Handle mapping(file ? CreateFileMappingW(file.get(), nullptr, PAGE_READONLY, 0, 0, nullptr) : nullptr);
  if (!mapping) {
    copy_ = read_file(path, max_piped_bytes);  // Or it says why not.
    return;
  }
  LARGE_INTEGER size{};
  GetFileSizeEx(file.get(), &size);
  const auto bytes = static_cast<std::size_t>(size.QuadPart);
  const void* address = MapViewOfFile(mapping.get(), FILE_MAP_READ, 0, 0, bytes);
  if (address == nullptr) fail("cannot read {}: {}", path.string(), win32::last_error().message());
  mapping_ = {static_cast<const char*>(address), bytes};
}

MappedFile::~MappedFile() {
  if (!mapping_.empty()) UnmapViewOfFile(mapping_.data());
}

// Windows cannot lock a folder. The lock is an object named for the folder's identity, which goes with its last handle.
DirectoryLock::DirectoryLock(const Path& folder) {
  const win32::Handle opened = win32::open_shared(folder, 0);
  BY_HANDLE_FILE_INFORMATION identity;
  if (!opened || GetFileInformationByHandle(opened.get(), &identity) == 0) {
    fail("cannot open the folder {}: {}", folder.string(), win32::last_error().message());
  }
  const std::wstring name = win32::wide(fmt::format(R"(Global\luxprobe-{:x}-{:x}-{:x})", identity.dwVolumeSerialNumber,
                                                    identity.nFileIndexHigh, identity.nFileIndexLow));
  win32::Handle lock(CreateMutexW(nullptr, FALSE, name.c_str()));
  const std::error_code error = win32::last_error();
  // Another user's lock may not even be opened.
  if (error.value() == ERROR_ALREADY_EXISTS || error.value() == ERROR_ACCESS_DENIED) fail_as_taken(folder);
  if (!lock) fail("cannot lock the folder {}: {}", folder.string(), error.message());
  handle_ = reinterpret_cast<std::intptr_t>(lock.release());
}

DirectoryLock::~DirectoryLock() { CloseHandle(reinterpret_cast<HANDLE>(handle_)); }

}  // namespace lux
