#include "luxprobe/compare/strips.h"

#include <gmock/gmock.h>

#include <atomic>
#include <cstring>

#include "luxprobe/base/error.h"
#include "luxprobe/testing/testing.h"

namespace lux::diff {
namespace {

constexpr int tall = 3001;

// Streams two images whose rows each start with their number, and counts the rows that arrive in place. The step of
// that name fails halfway.
int count_streamed_rows(std::string_view failing_step) {
  const ImageLayout layout = interleaved_layout(16, tall, SampleType::code8);
  const auto step = [&](std::string_view name, int first_row) {
    if (name == failing_step && first_row > tall / 2) fail("{}", name);
  };
  const auto source = [&](std::string_view name, int sign) -> ReadRows {
    return [&, name, sign, next = 0](std::size_t /*part*/, int first_row, int count, std::uint8_t* rows) mutable {
      step(name, first_row);
      for (; count > 0; --count, rows += layout.row_bytes) {
        const int number = sign * next++;
        std::memcpy(rows, &number, sizeof number);
      }
    };
  };
  std::atomic<int> in_place = 0;
  const VisitStrip visit = [&](const RowPair& rows, int first_row, int count) {
    step("visit", first_row);
    const auto holds = [](const std::uint8_t* row, int number) {
      return std::memcmp(row, &number, sizeof number) == 0;
    };
    for (int y = first_row; y < first_row + count; ++y)
      in_place += holds(rows.reference[y], y) && holds(rows.test[y], -y) ? 1 : 0;
  };
  stream_strips(pair_parts({layout}, {layout}, {}).pairs[0], {source("reference", 1), source("test", -1)}, 2, visit);
  return in_place;
}

TEST(Strips, EveryRowArrivesOnce) {
  for (int round = 0; round < 10; ++round) EXPECT_EQ(count_streamed_rows(""), tall);
}

TEST(Strips, AFailureInAnyStepEndsThemAll) {
  for (const char* name : {"reference", "test", "visit"}) {
    EXPECT_EQ(error_of([&] { count_streamed_rows(name); }), name);
  }
}

}  // namespace
}  // namespace lux::diff
