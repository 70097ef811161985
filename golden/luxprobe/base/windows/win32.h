// What the files of this folder share.
#pragma once

#include <windows.h>

#include <memory>
#include <string>
#include <system_error>

#include "luxprobe/base/files.h"

namespace lux::win32 {

struct Close {
  void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using Handle = std::unique_ptr<void, Close>;

// Windows has two values for no handle.
inline Handle own(HANDLE handle) { return Handle(handle == INVALID_HANDLE_VALUE ? nullptr : handle); }

inline std::error_code last_error() { return {static_cast<int>(GetLastError()), std::system_category()}; }

inline std::wstring wide(const std::string& text) { return Path(std::u8string(text.begin(), text.end())).wstring(); }

// Keeps nobody else from using, replacing or removing the file or folder.
inline Handle open_shared(const Path& path, DWORD access, DWORD creation = OPEN_EXISTING) {
  return own(CreateFileW(path.c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                         creation, FILE_FLAG_BACKUP_SEMANTICS, nullptr));
}

// The text that `fill(buffer, size)` writes, returning its length; empty if it fails.
template <typename Fill>
std::wstring text_from(Fill fill) {
  constexpr DWORD longest_path = 32768;
  std::wstring text(longest_path, L'\0');
  const DWORD length = fill(text.data(), longest_path);
  return text.substr(0, length < longest_path ? length : 0);
}

}  // namespace lux::win32
