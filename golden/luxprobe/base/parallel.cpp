// Plain threads, started for each call. A library's pool would take longer to load and start than luxdiff takes to
// compare two small images.
#include "luxprobe/base/parallel.h"

#include <algorithm>
#include <atomic>
#include <exception>
#include <thread>
#include <vector>

#include "luxprobe/base/system.h"

namespace lux {
namespace {

// Beside the main thread. Calls share the count, so that nested ones start no more threads than there are cores.
std::atomic<int> busy_helpers = 0;

// False if no core is free, or the system has no room for a thread: the caller then does that work itself.
bool start_helper(std::vector<std::jthread>& helpers, int cores, const std::function<void()>& job) {
  bool started = ++busy_helpers < cores;
  try {
    if (started) {
      helpers.emplace_back([&job] {
        job();
        --busy_helpers;
      });
    }
  } catch (const std::exception&) {
    started = false;
  }
  if (!started) --busy_helpers;
  return started;
}

}  // namespace

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work) {
  static const int cores = usable_cores();
  // Enough batches to even out uneven work, and few enough that threads seldom meet at the counter.
  constexpr std::size_t batches_a_core = 256;
  const std::size_t batch = count / (batches_a_core * static_cast<std::size_t>(cores)) + 1;

  std::atomic<std::size_t> next = 0;
  std::atomic_flag failed;
  std::exception_ptr first_error;
  const std::function<void()> take_batches = [&] {
    try {
      for (std::size_t start = 0; !failed.test() && (start = next.fetch_add(batch)) < count;) {
        for (std::size_t i = start; i < std::min(start + batch, count); ++i) work(i);
      }
    } catch (...) {
      if (!failed.test_and_set()) first_error = std::current_exception();
    }
  };

  std::vector<std::jthread> helpers;
  while (helpers.size() + 1 < count && next < count && start_helper(helpers, cores, take_batches)) continue;
  take_batches();
  --busy_helpers;  // While this thread only waits, its core is free for the helpers' own calls.
  helpers.clear();
  ++busy_helpers;
  if (first_error) std::rethrow_exception(first_error);
}

}  // namespace lux
