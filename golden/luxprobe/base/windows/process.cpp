#include "luxprobe/base/process.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <cwchar>
#include <future>
#include <mutex>

#include "luxprobe/base/error.h"
#include "luxprobe/base/windows/win32.h"

namespace lux {
namespace {

using win32::Handle;

void require(bool done, std::string_view action) {
  if (!done) fail("cannot {}: {}", action, win32::last_error().message());
}

struct Pipe {
  Pipe() {
    std::array<HANDLE, 2> ends{};
    require(CreatePipe(&ends[0], &ends[1], nullptr, 1 << 16) != 0, "open a pipe");
    reader.reset(ends[0]);
    writer.reset(ends[1]);
  }
  Handle reader;
  Handle writer;
};

// All that is in it ends with its last handle, so also when this process is interrupted or killed.
Handle make_job() {
  Handle job(CreateJobObjectW(nullptr, nullptr));
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  limits.BasicLimitInformation.LimitFlags =
      JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
  require(job && SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &limits, sizeof limits) != 0,
          "make a job");
  return job;
}

// Each NAME=VALUE with a NUL after it, in order of name. Capitals do not count in names.
std::wstring environment_with(const Environment& extra) {
  const auto before = [](const std::wstring& a, const std::wstring& b) {
    return CompareStringOrdinal(a.c_str(), -1, b.c_str(), -1, TRUE) == CSTR_LESS_THAN;
  };
  std::map<std::wstring, std::wstring, decltype(before)> variables;
  for (const auto& [name, value] : extra) variables.emplace(win32::wide(name), win32::wide(value));
  wchar_t* ours = GetEnvironmentStringsW();
  for (const wchar_t* entry = ours; *entry != L'\0'; entry += std::wcslen(entry) + 1) {
    const wchar_t* equals = std::wcschr(entry + 1, L'=');  // A name may start with one.
    if (equals != nullptr) variables.emplace(std::wstring(entry, equals), equals + 1);
  }
  FreeEnvironmentStringsW(ours);
  std::wstring block;
  for (const auto& [name, value] : variables) block += name + L'=' + value + L'\0';
  return block + L'\0';
}

Handle start(const Path& program, std::vector<std::string> words, const Environment& extra,
             std::array<HANDLE, 3> streams, HANDLE job) {
  // Given only a name, Windows would look in the working folder first.
  const Path file = program.has_parent_path() ? program : find_on_path(program.string()).value_or("");
  if (file.empty()) fail("cannot run {}: it is not on the PATH", program.string());
  words.insert(words.begin(), file.string());
  std::wstring line = win32::wide(shell_line(words));
  std::wstring environment = environment_with(extra);

  // It inherits these and no others, or it would hold open the pipes of a child that another thread is starting.
  for (HANDLE stream : streams) SetHandleInformation(stream, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
  SIZE_T size = 0;
  InitializeProcThreadAttributeList(nullptr, 1, 0, &size);
  std::vector<std::byte> storage(size);
  STARTUPINFOEXW startup{{.cb = sizeof startup,
                          .dwFlags = STARTF_USESTDHANDLES,
                          .hStdInput = streams[0],
                          .hStdOutput = streams[1],
                          .hStdError = streams[2]},
                         reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(storage.data())};
  InitializeProcThreadAttributeList(startup.lpAttributeList, 1, 0, &size);
  UpdateProcThreadAttribute(startup.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, streams.data(),
                            sizeof streams, nullptr, nullptr);

  // In a group of its own it does not hear Ctrl-C, which would otherwise be recorded as its crash.
  constexpr DWORD flags =
      CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP | CREATE_UNICODE_ENVIRONMENT | EXTENDED_STARTUPINFO_PRESENT;
  PROCESS_INFORMATION started{};
  const bool created = CreateProcessW(file.c_str(), line.data(), nullptr, nullptr, TRUE, flags, environment.data(),
                                      nullptr, &startup.StartupInfo, &started) != 0;
  const bool in_job = created && AssignProcessToJobObject(job, started.hProcess) != 0;
  const std::error_code error = win32::last_error();
  DeleteProcThreadAttributeList(startup.lpAttributeList);
  Handle process(started.hProcess);
  const Handle thread(started.hThread);
  if (!in_job) {
    if (created) TerminateProcess(process.get(), 1);
    fail("cannot run {}: {}", program.string(), error.message());
  }
  ResumeThread(thread.get());
  return process;
}

void write_to(HANDLE stream, std::string_view bytes) {
  DWORD written = 0;
  if (!bytes.empty()) WriteFile(stream, bytes.data(), static_cast<DWORD>(bytes.size()), &written, nullptr);
}

// What the child has said, which a thread for each stream adds to.
class Transcript {
 public:
  Transcript(const ProcessOptions& options, HANDLE replies) : options_(options), replies_(replies) {}

  void read_to_end(HANDLE stream, std::string ProcessResult::* member) {
    std::array<char, 65536> block;
    for (DWORD count = 0; ReadFile(stream, block.data(), DWORD{sizeof block}, &count, nullptr) != 0;) {
      const std::scoped_lock lock(mutex_);
      std::string& text = (result_.*member).append(block.data(), count);
      if (text.size() > options_.max_output_bytes) text.erase(0, text.size() - options_.max_output_bytes / 2);
      if (options_.reply && !result_.timed_out) reply();
    }
  }

  // Until the child ends, or its time is up.
  void wait_for(HANDLE child) {
    while (true) {
      std::unique_lock lock(mutex_);
      const double seconds_left = options_.timeout_seconds - elapsed();
      result_.timed_out = seconds_left <= 0;
      if (result_.timed_out) return;
      lock.unlock();
      if (WaitForSingleObject(child, static_cast<DWORD>(std::min(seconds_left, 60.0) * 1000) + 1) != WAIT_TIMEOUT)
        return;
    }
  }

  // Once the streams have ended.
  ProcessResult finish() {
    result_.seconds = elapsed();
    return std::move(result_);
  }

 private:
  double elapsed() const { return std::chrono::duration<double>(std::chrono::steady_clock::now() - started_).count(); }

  void reply() {
    result_.seconds = elapsed();
    const std::optional<std::string> line = options_.reply(result_);
    if (!line) return;
    write_to(replies_, *line);
    result_ = {};
    started_ = std::chrono::steady_clock::now();
  }

  const ProcessOptions& options_;
  HANDLE replies_;
  std::mutex mutex_;
  ProcessResult result_;
  std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
};

}  // namespace

ProcessResult run_process(const Path& program, const std::vector<std::string>& arguments,
                          const ProcessOptions& options) {
  Pipe in;
  Pipe out;
  Pipe err;
  Transcript transcript(options, in.writer.get());
  std::vector<std::future<void>> threads;  // Before the job, so that an exception ends the child before it waits.
  const Handle job = make_job();
  const Handle child =
      start(program, arguments, options.environment, {in.reader.get(), out.writer.get(), err.writer.get()}, job.get());
  for (Handle* childs_end : {&in.reader, &out.writer, &err.writer}) childs_end->reset();
  const auto beside = [&](auto work) { threads.push_back(std::async(std::launch::async, work)); };
  if (!options.reply) beside([&] { write_to(Handle(std::move(in.writer)).get(), options.input); });
  beside([&] { transcript.read_to_end(out.reader.get(), &ProcessResult::out); });
  beside([&] { transcript.read_to_end(err.reader.get(), &ProcessResult::err); });

  transcript.wait_for(child.get());
  TerminateJobObject(job.get(), STATUS_CONTROL_C_EXIT);
  WaitForSingleObject(child.get(), INFINITE);
  for (std::future<void>& thread : threads) thread.get();
  ProcessResult result = transcript.finish();

  DWORD status = 0;
  require(GetExitCodeProcess(child.get(), &status) != 0, "wait for a process");
  const bool is_exception = status >> 30 != 0;  // Its severity.
  (is_exception ? result.signal : result.exit_code) = static_cast<int>(status);
  return result;
}

std::string describe_signal(int signal) { return fmt::format("exception 0x{:08X}", static_cast<DWORD>(signal)); }

// By the rules of CommandLineToArgvW: backslashes are doubled where a quotation mark follows.
std::string shell_line(const std::vector<std::string>& words) {
  constexpr std::string_view plain = R"(abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.:/\)";
  std::string line;
  for (const std::string& word : words) {
    if (!line.empty()) line += ' ';
    if (!word.empty() && word.find_first_not_of(plain) == std::string::npos) {
      line += word;
      continue;
    }
    line += '"';
    std::size_t backslashes = 0;
    for (const char character : word) {
      if (character == '"') line.append(backslashes + 1, '\\');
      backslashes = character == '\\' ? backslashes + 1 : 0;
      line += character;
    }
    line.append(backslashes, '\\') += '"';
  }
  return line;
}

std::string shell_prefix(const Environment& environment) {
  std::string prefix;
  for (const auto& [variable, value] : environment) prefix += fmt::format(R"(set "{}={}" && )", variable, value);
  return prefix;
}

Path program_file(const std::string& name) { return name.ends_with(".exe") ? name : name + ".exe"; }

bool is_executable_file(const Path& path) {
  std::error_code error;
  return _wcsicmp(path.extension().c_str(), L".exe") == 0 && std::filesystem::is_regular_file(path, error);
}

}  // namespace lux
