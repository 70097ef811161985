#include "luxprobe/base/system.h"

#include <fcntl.h>
#include <io.h>

#include <array>
#include <bit>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>

#include "luxprobe/base/error.h"
#include "luxprobe/base/windows/win32.h"

namespace lux {
namespace {

std::array<char, 256> out_of_memory_message;  // No destructor, since a crash may come as the process ends.

// abort() would exit with 3, which could pass for a program's own answer.
void handle_abort(int /*signal*/) {
  const bool for_memory = errno == ENOMEM;
  if (for_memory) std::fputs(out_of_memory_message.data(), stderr);
  std::fflush(stderr);
  constexpr UINT fatal_exit_status = 0x40000015;
  TerminateProcess(GetCurrentProcess(), for_memory ? exit_cannot_judge : fatal_exit_status);
}

// As Windows ends a program on Ctrl-C. Wine would exit with 0, which is a pass.
BOOL WINAPI end_as_interrupted(DWORD /*event*/) { return TerminateProcess(GetCurrentProcess(), STATUS_CONTROL_C_EXIT); }

HANDLE handle_of(std::FILE* stream) { return reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream))); }

Path file_of(HMODULE module) {
  return win32::text_from([&](wchar_t* text, DWORD size) { return GetModuleFileNameW(module, text, size); });
}

Path library_path(const std::string& name) { return Path(name).lexically_normal(); }

}  // namespace

Path this_executable() { return file_of(nullptr); }

std::string cpu_name() {
  std::array<char, 256> name{};
  auto size = static_cast<DWORD>(name.size());
  RegGetValueA(HKEY_LOCAL_MACHINE, R"(HARDWARE\DESCRIPTION\System\CentralProcessor\0)", "ProcessorNameString",
               RRF_RT_REG_SZ, nullptr, name.data(), &size);
  const std::string padded = name.data();
  return padded.empty() ? "unknown" : padded.substr(0, padded.find_last_not_of(' ') + 1);
}

int usable_cores() {
  DWORD_PTR ours = 0;  // It stays 0 if the process spans several groups of 64.
  DWORD_PTR all = 0;
  GetProcessAffinityMask(GetCurrentProcess(), &ours, &all);
  return ours != 0 ? std::popcount(ours) : static_cast<int>(GetActiveProcessorCount(ALL_PROCESSOR_GROUPS));
}

// Not isatty, which takes NUL for a terminal.
bool is_terminal(std::FILE* stream) {
  DWORD mode = 0;
  return GetConsoleMode(handle_of(stream), &mode) != 0;
}

void prepare_standard_streams() {
  SetConsoleCtrlHandler(end_as_interrupted, TRUE);
  for (std::FILE* stream : {stdin, stdout, stderr}) {
    _setmode(_fileno(stream), _O_BINARY);
    if (DWORD mode = 0; stream != stdin && GetConsoleMode(handle_of(stream), &mode) != 0) {
      SetConsoleMode(handle_of(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    }
  }
  // The console outlives this process, and is shared with its parent.
  if (!is_terminal(stdout) && !is_terminal(stderr)) return;
  static const UINT earlier = GetConsoleOutputCP();
  SetConsoleOutputCP(CP_UTF8);
  std::atexit([] { SetConsoleOutputCP(earlier); });
}

void set_environment(const std::string& name, const std::string& value) {
  if (_wputenv_s(win32::wide(name).c_str(), win32::wide(value).c_str()) != 0) {
    fail("cannot set {}: {}", name, std::strerror(errno));
  }
}

std::optional<Path> loaded_library(const std::string& name) {
  HMODULE library = GetModuleHandleW(library_path(name).c_str());
  if (library == nullptr) return std::nullopt;
  return file_of(library);
}

void* library_symbol(const std::string& name, const std::string& symbol) {
  const Path file = library_path(name);
  // Never from the working folder, which holds the user's files.
  const DWORD places = LOAD_LIBRARY_SEARCH_DEFAULT_DIRS | (file.is_absolute() ? LOAD_LIBRARY_SEARCH_DLL_LOAD_DIR : 0);
  HMODULE library = LoadLibraryExW(file.c_str(), nullptr, places);
  const FARPROC address = library != nullptr ? GetProcAddress(library, symbol.c_str()) : nullptr;
  if (address != nullptr) return reinterpret_cast<void*>(address);
  const std::error_code error = win32::last_error();
  fail("{}: {} (error {})", name, error.message(), error.value());
}

void explain_crashes_from_want_of_memory(std::string_view message) {
  out_of_memory_message[message.copy(out_of_memory_message.data(), out_of_memory_message.size() - 1)] = '\0';
  std::signal(SIGABRT, handle_abort);
  SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);  // Nobody is there to close a dialogue.
}

// Large pages need a privilege that users lack.
void* allocate_on_huge_pages(std::size_t bytes) { return std::malloc(bytes); }

void keep_freed_memory() {}

void start_heap_on_huge_page() {}

}  // namespace lux
