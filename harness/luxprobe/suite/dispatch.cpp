#include "luxprobe/suite/dispatch.h"

#include <algorithm>
#include <mutex>
#include <numeric>

#include "luxprobe/base/parallel.h"
#include "luxprobe/base/system.h"
#include "luxprobe/results/handover.h"

namespace lux {
namespace {

// Only luxprobe's own probes share their code, so only they can stand in for each other.
bool is_own(const ProbeProgram& probe) {
  return probe.file.parent_path() == this_executable().parent_path() && is_executable_file(probe.file);
}

class Dispatcher {
 public:
  Dispatcher(std::span<const ProbeProgram> probes, const Dispatch& how)
      : probes_(probes), how_(how), waiting_(probes.size()) {
    std::iota(waiting_.begin(), waiting_.end(), std::size_t{0});
  }

  void work() {
    while (const std::optional<std::size_t> first = start_next([](const ProbeProgram&) { return true; })) {
      run_from(*first);
    }
  }

  void report_failures() {
    std::ranges::sort(failures_);
    for (const auto& [index, why] : failures_) how_.failed(index, why);
  }

 private:
  using Filter = std::function<bool(const ProbeProgram&)>;

  void run_from(std::size_t first) {
    std::optional<std::size_t> running = first;
    ProcessOptions options = how_.process;
    if (is_own(probes_[first])) {
      options.environment[handover_variable] = probes_[first].file.string();
      options.reply = [&](ProcessResult& so_far) -> std::optional<std::string> {
        const std::optional<Offer> offer = running ? take_offer(so_far) : std::nullopt;
        if (!offer) return std::nullopt;
        so_far.exit_code = offer->exit_code;
        attempt(*running, [&] { how_.ended(*running, so_far); });
        running = start_next([&](const ProbeProgram& probe) {
          return std::ranges::count(offer->names, probe.name) > 0 && is_own(probe);
        });
        return (running ? probes_[*running].name : "") + "\n";
      };
    }
    try {
      const ProcessResult ending = run_process(probes_[first].file, how_.arguments, options);
      if (running) how_.ended(*running, ending);
    } catch (const std::exception& error) {
      if (running) note_failure(*running, error);
    }
  }

  std::optional<std::size_t> start_next(const Filter& can_run) {
    while (const std::optional<std::size_t> next = take(can_run)) {
      if (attempt(*next, [&] { how_.starting(*next); })) return next;
    }
    return std::nullopt;
  }

  std::optional<std::size_t> take(const Filter& can_run) {
    const std::scoped_lock lock(mutex_);
    const auto found = std::ranges::find_if(waiting_, [&](std::size_t index) { return can_run(probes_[index]); });
    if (found == waiting_.end()) return std::nullopt;
    const std::size_t index = *found;
    waiting_.erase(found);
    return index;
  }

  bool attempt(std::size_t index, const std::function<void()>& step) try {
    step();
    return true;
  } catch (const std::exception& error) {
    note_failure(index, error);
    return false;
  }

  void note_failure(std::size_t index, const std::exception& error) {
    const std::scoped_lock lock(mutex_);
    failures_.emplace_back(index, error.what());
  }

  std::span<const ProbeProgram> probes_;
  const Dispatch& how_;
  std::mutex mutex_;
  std::vector<std::size_t> waiting_;
  std::vector<std::pair<std::size_t, std::string>> failures_;
};

}  // namespace

int default_jobs() { return std::min(usable_cores(), 6); }

void dispatch(std::span<const ProbeProgram> probes, const Dispatch& how) {
  Dispatcher dispatcher(probes, how);
  Workers workers(how.jobs);
  for (int job = 0; job < how.jobs && job < std::ssize(probes); ++job) workers.start([&] { dispatcher.work(); });
  workers.finish();
  dispatcher.report_failures();
}

}  // namespace lux
