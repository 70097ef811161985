#include "luxprobe/base/process.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <csignal>
#include <cstring>
#include <mutex>
#include <thread>

#include "luxprobe/base/error.h"

namespace lux {
namespace {

int checked(int result, std::string_view action) {
  if (result < 0) fail("cannot {}: {}", action, std::strerror(errno));
  return result;
}

struct Descriptor {
  explicit Descriptor(int descriptor = -1) : number(descriptor) {}
  Descriptor(const Descriptor&) = delete;
  ~Descriptor() { close(); }
  void close() {
    if (number >= 0) ::close(std::exchange(number, -1));
  }
  int number;
};

struct Pipe {
  Pipe() {
    std::array<int, 2> ends{};
    checked(pipe2(ends.data(), O_CLOEXEC), "open a pipe");
    reader.number = ends[0];
    writer.number = ends[1];
  }
  Descriptor reader;
  Descriptor writer;
};

// The groups now running, as atomics because a signal handler reads them. A free slot holds 0.
std::array<std::atomic<pid_t>, 1024> running_groups;

void kill_groups_and_end(int signal) {
  for (const std::atomic<pid_t>& slot : running_groups) {
    if (const pid_t group = slot; group != 0) kill(-group, SIGKILL);
  }
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

void install_signal_handlers() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE}) {
    if (std::signal(signal, kill_groups_and_end) == SIG_IGN) std::signal(signal, SIG_IGN);  // As under nohup.
  }
  std::signal(SIGCHLD, SIG_DFL);  // If it came to us ignored, the kernel would discard exit codes.
}

void replace_group(pid_t from, pid_t to) {
  for (std::atomic<pid_t>& slot : running_groups) {
    if (pid_t expected = from; slot.compare_exchange_strong(expected, to)) return;
  }
}

std::vector<std::string> environment_with(const Environment& extra) {
  std::vector<std::string> entries;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    if (!extra.contains(std::string(*entry, std::strcspn(*entry, "=")))) entries.emplace_back(*entry);
  }
  for (const auto& [name, value] : extra) entries.push_back(name + "=" + value);
  return entries;
}

std::vector<char*> c_strings(std::vector<std::string>& strings) {
  std::vector<char*> pointers(strings.size() + 1, nullptr);
  std::ranges::transform(strings, pointers.begin(), [](std::string& text) { return text.data(); });
  return pointers;
}

// Not posix_spawn, which cannot ask that the child die with its parent: the only defence against SIGKILL.
pid_t start(std::vector<std::string> words, const Environment& extra, const std::array<int, 3>& streams) {
  std::vector<std::string> entries = environment_with(extra);
  const std::vector<char*> argv = c_strings(words);
  const std::vector<char*> envp = c_strings(entries);
  Pipe failure;
  const pid_t parent = getpid();
  const pid_t child = checked(fork(), "start a process");
  if (child == 0) {
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    for (std::size_t i = 0; i < streams.size(); ++i) dup2(streams[i], static_cast<int>(i));
    if (getppid() == parent) execvpe(argv[0], argv.data(), envp.data());
    const int error = errno;
    _exit(write(failure.writer.number, &error, sizeof error) < 0 ? 126 : 127);
  }
  replace_group(0, child);
  failure.writer.close();
  if (int error = 0; read(failure.reader.number, &error, sizeof error) > 0) {
    replace_group(child, 0);
    waitpid(child, nullptr, 0);
    fail("cannot run {}: {}", words[0], std::strerror(error));
  }
  return child;
}

// Appends what waits in the stream, if anything, and stops watching it at its end.
void read_some(pollfd& stream, std::string& text, std::size_t max_bytes) {
  if (stream.revents == 0) return;
  std::array<char, 65536> block;
  const ssize_t count = read(stream.fd, block.data(), block.size());
  if (count == 0) stream.fd = -1;
  if (count > 0) text.append(block.data(), static_cast<std::size_t>(count));
  if (text.size() > max_bytes) text.erase(0, text.size() - max_bytes / 2);
}

}  // namespace

ProcessResult run_process(const Path& program, const std::vector<std::string>& arguments,
                          const ProcessOptions& options) {
  static std::once_flag once;
  std::call_once(once, install_signal_handlers);

  const Descriptor input(checked(memfd_create("stdin", MFD_CLOEXEC), "make a file in memory"));
  if (pwrite(input.number, options.input.data(), options.input.size(), 0) != std::ssize(options.input)) {
    fail("cannot hand {} its input: out of memory", program.string());
  }
  Pipe replies;  // Its reader stays open here, so that writing to a dead child raises no SIGPIPE.
  Pipe out;
  Pipe err;
  Pipe ended;
  std::vector<std::string> words = {program.string()};
  words.insert(words.end(), arguments.begin(), arguments.end());
  auto started = std::chrono::steady_clock::now();
  const auto elapsed = [&] {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - started).count();
  };
  const Descriptor& in = options.reply ? replies.reader : input;
  const pid_t child = start(std::move(words), options.environment, {in.number, out.writer.number, err.writer.number});
  out.writer.close();
  err.writer.close();

  // The child is left unreaped until the end, so that its number cannot come to mean another group.
  const std::jthread waiter([&] {
    siginfo_t info{};
    while (waitid(P_PID, static_cast<id_t>(child), &info, WEXITED | WNOWAIT) < 0 && errno == EINTR) continue;
    kill(-child, SIGKILL);
    ended.writer.close();
  });

  ProcessResult result;
  std::array<pollfd, 3> watched = {
      {{out.reader.number, POLLIN}, {err.reader.number, POLLIN}, {ended.reader.number, POLLIN}}};
  // Once it has ended, take only what is in the pipes: a daemon that it started may hold them open for ever.
  for (bool running = true;;) {
    const double seconds_left = options.timeout_seconds - elapsed();
    if (seconds_left <= 0 && running && !std::exchange(result.timed_out, true)) {
      kill(-child, SIGKILL);
      kill(child, SIGKILL);
    }
    const int milliseconds = running ? static_cast<int>(std::clamp(seconds_left * 1000, 10.0, 60000.0)) : 0;
    const int ready = poll(watched.data(), watched.size(), milliseconds);
    if (ready < 0) continue;
    read_some(watched[0], result.out, options.max_output_bytes);
    read_some(watched[1], result.err, options.max_output_bytes);
    if (!running && (ready == 0 || seconds_left <= 0)) break;
    if (watched[2].revents != 0) {
      running = false;
      watched[2].fd = -1;
    }
    if (!options.reply || !running || result.timed_out) continue;
    result.seconds = elapsed();
    if (const std::optional<std::string> line = options.reply(result)) {
      if (write(replies.writer.number, line->data(), line->size()) < 0) replies.writer.close();
      result = {};
      started = std::chrono::steady_clock::now();
    }
  }

  replace_group(child, 0);
  int status = 0;
  checked(waitpid(child, &status, 0), "wait for a process");
  result.seconds = elapsed();
  if (WIFEXITED(status)) result.exit_code = WEXITSTATUS(status);
  if (WIFSIGNALED(status)) result.signal = WTERMSIG(status);
  return result;
}

std::string describe_signal(int signal) { return fmt::format("signal {} ({})", signal, strsignal(signal)); }

std::string shell_line(const std::vector<std::string>& words) {
  constexpr std::string_view plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,:/@%";
  std::string line;
  for (const std::string& word : words) {
    if (!line.empty()) line += ' ';
    if (!word.empty() && word.find_first_not_of(plain) == std::string::npos) {
      line += word;
      continue;
    }
    line += '\'';
    for (const char character : word) line += character == '\'' ? "'\\''" : std::string(1, character);
    line += '\'';
  }
  return line;
}

std::string shell_prefix(const Environment& environment) {
  std::string prefix = environment.empty() ? "" : "env ";
  for (const auto& [variable, value] : environment) prefix += shell_line({variable + "=" + value}) + " ";
  return prefix;
}

Path program_file(const std::string& name) { return name; }

bool is_executable_file(const Path& path) {
  std::error_code error;
  return std::filesystem::is_regular_file(path, error) && access(path.c_str(), X_OK) == 0;
}

}  // namespace lux
