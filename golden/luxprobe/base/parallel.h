#pragma once

#include <cstddef>
#include <functional>
#include <memory>

namespace lux {

// Calls `work(i)` for each i below `count`, on every core. The first exception is rethrown.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work);

// Runs jobs beside the caller, at most `count` at once however many cores there are: for jobs that mostly wait, or that
// turn up one by one. Only the thread that made it may call it.
class Workers {
 public:
  explicit Workers(int count);
  ~Workers();  // Waits for the jobs.

  // Waits until a worker is free. If the system has no room for a thread, the caller does the job itself.
  void start(const std::function<void()>& job);

  // Waits for every job so far, and rethrows the first exception of any.
  void finish();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace lux
