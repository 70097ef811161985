#include "luxprobe/compare/strips.h"

#include <algorithm>
#include <condition_variable>
#include <mutex>

#include "luxprobe/base/parallel.h"

namespace lux::diff {
namespace {

Rows rows_at(const std::uint8_t* first, const Side& side, int first_y) {
  return {first, static_cast<std::ptrdiff_t>(side.layout().row_bytes), first_y};
}

// Shares out the work on a ring of strips. Each image is read in order, by one thread at a time, and reading comes
// first; so the comparing falls to the thread whose image is ahead. One thread alone can also do it all.
class StripSchedule {
 public:
  enum Task { read_reference, read_test, compare };
  using DoTask = std::function<void(Task, std::size_t strip)>;

  StripSchedule(std::size_t strips, std::size_t slots) : slots_(slots), compared_(strips) {}

  // Returns when there is nothing left for this thread to start.
  void work(const DoTask& do_task) {
    std::unique_lock lock(mutex_);
    while (!failed_ && started_[compare] < compared_.size()) {
      const std::optional<Task> task = next_task();
      if (!task) {
        changed_.wait(lock);
        continue;
      }
      const std::size_t strip = started_[*task]++;
      lock.unlock();
      try {
        do_task(*task, strip);
      } catch (...) {
        lock.lock();
        failed_ = true;
        changed_.notify_all();
        throw;
      }
      lock.lock();
      finish(*task, strip);
      changed_.notify_all();
    }
  }

 private:
  std::optional<Task> next_task() const {
    const Task behind = read_[read_test] < read_[read_reference] ? read_test : read_reference;
    for (const Task image : {behind, behind == read_test ? read_reference : read_test}) {
      const bool is_idle = started_[image] == read_[image];
      if (is_idle && read_[image] < std::min(oldest_in_use_ + slots_, compared_.size())) return image;
    }
    if (started_[compare] < read_[behind]) return compare;
    return std::nullopt;
  }

  void finish(Task task, std::size_t strip) {
    if (task != compare) {
      ++read_[task];
      return;
    }
    compared_[strip] = true;
    while (oldest_in_use_ < compared_.size() && compared_[oldest_in_use_]) ++oldest_in_use_;
  }

  std::size_t slots_;
  std::array<std::size_t, 3> started_{};  // Strips, for each task.
  std::array<std::size_t, 2> read_{};     // Strips, of each image.
  std::vector<bool> compared_;
  std::size_t oldest_in_use_ = 0;
  bool failed_ = false;
  std::mutex mutex_;
  std::condition_variable changed_;
};

}  // namespace

void stream_strips(const PartPair& pair, const Sources& sources, int strip_rows, const VisitStrip& visit) {
  // Starting a thread takes longer than decoding this much.
  constexpr std::size_t small_bytes = std::size_t{64} << 10;
  // Two to read and two to compare; more would only wait for the readers.
  const std::size_t threads = pair.reference.layout().bytes() <= small_bytes ? 1 : 4;
  const std::size_t strips = strip_count(pair.height(), strip_rows);
  const std::size_t slots = std::min(strips, threads);

  const auto slot_rows = static_cast<std::size_t>(std::min(strip_rows, pair.height()));
  const std::size_t reference_bytes = slot_rows * pair.reference.layout().row_bytes;
  const std::size_t slot_bytes = reference_bytes + slot_rows * pair.test.layout().row_bytes;
  const PixelBuffer ring(slots * slot_bytes);

  const StripSchedule::DoTask do_task = [&](StripSchedule::Task task, std::size_t strip) {
    const int y = static_cast<int>(strip) * strip_rows;
    const int count = std::min(strip_rows, pair.height() - y);
    std::uint8_t* const reference = ring.data() + strip % slots * slot_bytes;
    std::uint8_t* const test = reference + reference_bytes;
    if (task == StripSchedule::read_reference) return sources.reference(pair.reference_part, y, count, reference);
    if (task == StripSchedule::read_test) return sources.test(pair.test_part, y, count, test);
    visit({rows_at(reference, pair.reference, y), rows_at(test, pair.test, y)}, y, count);
  };
  StripSchedule schedule(strips, slots);
  parallel_for(threads, [&](std::size_t /*thread*/) { schedule.work(do_task); });
}

LoadedPair::LoadedPair(const PartPair& pair, const Sources& sources, bool test_upside_down)
    : height_(pair.height()),
      reference_(pair.reference.layout().bytes()),
      test_(pair.test.layout().bytes()),
      rows_{rows_at(reference_.data(), pair.reference, 0), rows_at(test_.data(), pair.test, 0)} {
  parallel_for(2, [&](std::size_t image) {
    if (image == 0) return sources.reference(pair.reference_part, 0, height_, reference_.data());
    sources.test(pair.test_part, 0, height_, test_.data());
  });
  if (test_upside_down) rows_.test = {rows_.test[height_ - 1], -rows_.test.stride, 0};
}

void LoadedPair::visit_strips(int strip_rows, const VisitStrip& visit) const {
  parallel_for(strip_count(height_, strip_rows), [&](std::size_t strip) {
    const int y = static_cast<int>(strip) * strip_rows;
    visit(rows_, y, std::min(strip_rows, height_ - y));
  });
}

}  // namespace lux::diff
