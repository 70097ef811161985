#include "luxprobe/compare/strips.h"

#include <oneapi/tbb/parallel_pipeline.h>

#include <algorithm>

#include "luxprobe/support/parallel.h"

namespace lux::diff {
namespace {

std::size_t strip_count(int height, int strip_rows) { return static_cast<std::size_t>((height - 1) / strip_rows) + 1; }

Rows rows_at(const std::uint8_t* first, const Side& side, int first_y) {
  return {first, static_cast<std::ptrdiff_t>(side.layout().row_bytes), first_y};
}

}  // namespace

void stream_strips(const PartPair& pair, const Sources& sources, int strip_rows, const VisitStrip& visit) {
  // Starting threads takes longer than decoding this much.
  constexpr std::size_t small_bytes = std::size_t{512} << 10;
  const bool small = pair.reference.layout().bytes() <= small_bytes;
  const std::size_t strips = strip_count(pair.height(), strip_rows);
  const std::size_t slots = small ? 1 : std::min<std::size_t>(strips, 4);

  const auto rows_in = [&](std::size_t strip) {
    return std::min(strip_rows, pair.height() - static_cast<int>(strip) * strip_rows);
  };
  const std::size_t reference_bytes = static_cast<std::size_t>(rows_in(0)) * pair.reference.layout().row_bytes;
  const std::size_t slot_bytes = reference_bytes + static_cast<std::size_t>(rows_in(0)) * pair.test.layout().row_bytes;
  const PixelBuffer ring(slots * slot_bytes);
  const auto slot = [&](std::size_t strip) { return ring.data() + strip % slots * slot_bytes; };

  const auto read_reference = [&](std::size_t strip) {
    sources.reference(pair.reference_part, static_cast<int>(strip) * strip_rows, rows_in(strip), slot(strip));
    return strip;
  };
  const auto read_test = [&](std::size_t strip) {
    sources.test(pair.test_part, static_cast<int>(strip) * strip_rows, rows_in(strip), slot(strip) + reference_bytes);
    return strip;
  };
  const auto compare = [&](std::size_t strip) {
    const int y = static_cast<int>(strip) * strip_rows;
    visit({rows_at(slot(strip), pair.reference, y), rows_at(slot(strip) + reference_bytes, pair.test, y)}, y,
          rows_in(strip));
    return strip;
  };
  if (small) {
    for (std::size_t strip = 0; strip < strips; ++strip) compare(read_test(read_reference(strip)));
    return;
  }

  // One thread tends to carry a strip through every stage, so it stays in that core's cache, while the next strip
  // follows a stage behind. The last stage makes strips leave in order, so that a slot is free when its turn comes.
  std::size_t next = 0;
  const auto start = [&](tbb::flow_control& flow) {
    if (next < strips) return read_reference(next++);
    flow.stop();
    return next;
  };
  constexpr auto in_order = tbb::filter_mode::serial_in_order;
  tbb::parallel_pipeline(slots, tbb::make_filter<void, std::size_t>(in_order, start) &
                                    tbb::make_filter<std::size_t, std::size_t>(in_order, read_test) &
                                    tbb::make_filter<std::size_t, std::size_t>(tbb::filter_mode::parallel, compare) &
                                    tbb::make_filter<std::size_t, void>(in_order, [](std::size_t) {}));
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
