// Plain threads, started for each job. A library's pool would take longer to load and start than luxdiff takes to
// compare two small images.
#include "luxprobe/base/parallel.h"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#include "luxprobe/base/system.h"

namespace lux {
namespace {

// Beside the main thread. Calls share the count, so that nested ones start no more threads than there are cores.
std::atomic<int> busy_helpers = 0;

bool claim_core(int cores) {
  if (++busy_helpers < cores) return true;
  --busy_helpers;
  return false;
}

// Not std::jthread, which Apple's library lacks.
void join(std::thread& thread) {
  if (thread.joinable()) thread.join();
}

}  // namespace

struct Workers::State {
  std::mutex mutex;
  std::condition_variable freed;
  std::vector<std::size_t> idle;  // Indices into `threads`.
  std::exception_ptr first_error;
  std::vector<std::thread> threads;
};

Workers::Workers(int count) : state_(std::make_unique<State>()) {
  state_->threads.resize(static_cast<std::size_t>(count));
  for (std::size_t worker = 0; worker < state_->threads.size(); ++worker) state_->idle.push_back(worker);
}

Workers::~Workers() { std::ranges::for_each(state_->threads, join); }

void Workers::start(const std::function<void()>& job) {
  State& state = *state_;
  std::unique_lock lock(state.mutex);
  state.freed.wait(lock, [&] { return !state.idle.empty(); });
  const std::size_t worker = state.idle.back();
  state.idle.pop_back();
  lock.unlock();

  const auto work = [&state, worker, job] {
    std::exception_ptr error;
    try {
      job();
    } catch (...) {
      error = std::current_exception();
    }
    const std::scoped_lock done(state.mutex);
    if (!state.first_error) state.first_error = error;
    state.idle.push_back(worker);
    state.freed.notify_one();
  };
  join(state.threads[worker]);  // A thread keeps its stack until it is joined.
  try {
    state.threads[worker] = std::thread(work);
  } catch (const std::exception&) {
    work();
  }
}

void Workers::finish() {
  std::ranges::for_each(state_->threads, join);
  if (state_->first_error) std::rethrow_exception(std::exchange(state_->first_error, nullptr));
}

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work) {
  static const int cores = usable_cores();
  // Enough batches to even out uneven work, and few enough that threads seldom meet at the counter.
  constexpr std::size_t batches_a_core = 256;
  const std::size_t batch = count / (batches_a_core * static_cast<std::size_t>(cores)) + 1;

  std::atomic<std::size_t> next = 0;
  std::atomic_flag failed;
  std::exception_ptr first_error;
  const auto take_batches = [&] {
    try {
      for (std::size_t start = 0; !failed.test() && (start = next.fetch_add(batch)) < count;) {
        for (std::size_t i = start; i < std::min(start + batch, count); ++i) work(i);
      }
    } catch (...) {
      if (!failed.test_and_set()) first_error = std::current_exception();
    }
  };

  Workers helpers(cores);
  const std::size_t most_threads = std::min(count, static_cast<std::size_t>(cores));
  for (std::size_t threads = 1; threads < most_threads && next < count && claim_core(cores); ++threads) {
    helpers.start([&take_batches] {
      take_batches();
      --busy_helpers;
    });
  }
  take_batches();
  --busy_helpers;  // While this thread only waits, its core is free for the helpers' own calls.
  helpers.finish();
  ++busy_helpers;
  if (first_error) std::rethrow_exception(first_error);
}

}  // namespace lux
