#include "luxprobe/base/system.h"

#include <dlfcn.h>
#include <fnmatch.h>
#include <link.h>
#include <sched.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <exception>
#include <fstream>

#include "luxprobe/base/error.h"

namespace lux {
namespace {

std::array<char, 256> out_of_memory_message;  // No destructor, since a crash may come as the process ends.

void exit_if_out_of_memory() {
  if (errno != ENOMEM) return;
  const char* message = out_of_memory_message.data();
  [[maybe_unused]] const auto written = write(STDERR_FILENO, message, std::strlen(message));
  _exit(exit_cannot_judge);
}

void handle_crash(int signal) {
  exit_if_out_of_memory();
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

}  // namespace

Path this_executable() { return std::filesystem::read_symlink("/proc/self/exe"); }

std::string cpu_name() {
  std::ifstream info("/proc/cpuinfo");
  for (std::string line; std::getline(info, line);) {
    const std::size_t colon = line.find(": ");
    if (line.starts_with("model name") && colon != std::string::npos) return line.substr(colon + 2);
  }
  utsname system{};
  uname(&system);
  return system.machine;
}

int usable_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : CPU_SETSIZE;
}

bool is_terminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }

void prepare_standard_streams() {}

void set_environment(const std::string& name, const std::string& value) {
  if (setenv(name.c_str(), value.c_str(), 1) != 0) fail("cannot set {}: {}", name, std::strerror(errno));
}

bool matches_glob(const std::string& pattern, const std::string& name) {
  return fnmatch(pattern.c_str(), name.c_str(), 0) == 0;
}

std::optional<Path> loaded_library(const std::string& name) {
  void* library = dlopen(name.c_str(), RTLD_LAZY | RTLD_NOLOAD);
  if (library == nullptr) return std::nullopt;
  link_map* map = nullptr;
  dlinfo(library, RTLD_DI_LINKMAP, static_cast<void*>(&map));
  const Path file = std::filesystem::weakly_canonical(map->l_name);
  dlclose(library);
  return file;
}

void* library_symbol(const std::string& name, const std::string& symbol) {
  void* library = dlopen(name.c_str(), RTLD_LAZY);
  void* address = library != nullptr ? dlsym(library, symbol.c_str()) : nullptr;
  if (address == nullptr) fail("{}", dlerror());
  return address;
}

void explain_crashes_from_want_of_memory(std::string_view message) {
  out_of_memory_message[message.copy(out_of_memory_message.data(), out_of_memory_message.size() - 1)] = '\0';
  // The library's handler would first print words of its own, as when a JSON value's destructor cannot allocate.
  static const std::terminate_handler usual = std::set_terminate([] {
    exit_if_out_of_memory();
    usual();
  });
  for (const int signal : {SIGSEGV, SIGABRT}) {
    struct sigaction earlier{};
    sigaction(signal, nullptr, &earlier);
    if (earlier.sa_handler == SIG_DFL) std::signal(signal, handle_crash);  // A sanitizer keeps its own.
  }
}

}  // namespace lux
