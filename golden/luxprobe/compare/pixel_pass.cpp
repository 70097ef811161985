#include "luxprobe/compare/pixel_pass.h"

#include <algorithm>
#include <bit>

#include "luxprobe/compare/excuses.h"
#include "luxprobe/image/vectorized.h"

namespace lux::diff {
namespace {

// Errors are never negative, so their bits order as they do; a NaN pixel's rank is above even an infinite error's.
constexpr int infinite_rank = 0x7F800000;

LUX_INLINE int rank_of(std::uint8_t pixel_state, float error) {
  const int bits = std::bit_cast<int>(error);
  return (pixel_state & state::not_a_number) != 0 ? infinite_rank + 1 : (pixel_state & state::differs) != 0 ? bits : -1;
}

struct RowCounts {
  unsigned differing = 0;
  unsigned excused = 0;
  unsigned nans = 0;
};

LUX_VECTORIZED RowCounts count_states(std::span<const std::uint8_t> states) {
  // Counters of 16 bits fit twice as many to a vector.
  constexpr std::size_t most = 0xFFFF;
  RowCounts counts;
  for (; !states.empty(); states = states.subspan(std::min(states.size(), most))) {
    std::uint16_t differing = 0;
    std::uint16_t excused = 0;
    std::uint16_t nans = 0;
    for (const std::uint8_t value : states.first(std::min(states.size(), most))) {
      differing = static_cast<std::uint16_t>(differing + ((value & state::differs) != 0 ? 1 : 0));
      excused = static_cast<std::uint16_t>(excused + (value == state::excused ? 1 : 0));
      nans = static_cast<std::uint16_t>(nans + ((value & state::not_a_number) != 0 ? 1 : 0));
    }
    counts = {counts.differing + differing, counts.excused + excused, counts.nans + nans};
  }
  return counts;
}

struct WorstRanks {
  int any = -1;
  int finite = 0;
};

LUX_VECTORIZED WorstRanks worst_ranks(const std::uint8_t* states, std::span<const float> errors) {
  WorstRanks worst;
  for (std::size_t x = 0; x < errors.size(); ++x) {
    const int rank = rank_of(states[x], errors[x]);
    worst.any = std::max(worst.any, rank);
    worst.finite = std::max(worst.finite, rank < infinite_rank ? rank : 0);
  }
  return worst;
}

}  // namespace

bool Tally::add(const Tally& later) {
  const bool is_worse = later.worst && (!worst || later.worst->error > worst->error || (later.nans > 0 && nans == 0));
  if (is_worse) worst = later.worst;
  differing += later.differing;
  excused += later.excused;
  nans += later.nans;
  errors.add(later.errors);
  largest_finite_error = std::max(largest_finite_error, later.largest_finite_error);
  return is_worse;
}

PixelPass::PixelPass(const PartPair& pair, const ImageTolerances& tolerances, const LeftOut& left_out, Canvas* canvas)
    : pair_(pair), tolerances_(tolerances), left_out_(left_out), canvas_(canvas), judge_(pair, tolerances) {}

Strip PixelPass::judge_strip(const RowPair& rows, int first_row, int count) const {
  const auto width = static_cast<std::size_t>(pair_.width());
  // FLIP paints its own errors over what it measures.
  const std::uint8_t shown =
      state::excused | (tolerances_.max_flip && !tolerances_.counts_pixels() ? state::not_a_number : state::differs);
  std::vector<std::uint8_t> states;
  std::vector<float> errors;
  Tally tally;
  CellRow cells;
  int worst_rank = -1;
  for (int y = first_row; y < first_row + count; ++y) {
    if (canvas_ != nullptr) canvas_->paint_backdrop(y, rows.reference[y]);
    if (judge_.identical(rows.reference[y], rows.test[y])) continue;
    states.resize((width + cell_side - 1) / cell_side * cell_side);
    errors.resize(width);
    const Errors found = judge_row(rows, y, {states.data(), width}, errors.data());
    if (canvas_ != nullptr) canvas_->paint_states(y, states.data(), errors.data(), shown);

    const RowCounts counts = count_states(states);
    tally.errors.add(found);
    tally.differing += counts.differing;
    tally.excused += counts.excused;
    tally.nans += counts.nans;
    if (counts.differing == 0) continue;
    cells.add(y, states);

    const bool cannot_be_worse = tally.worst && static_cast<float>(found.max) <= tally.largest_finite_error;
    if (cannot_be_worse && counts.nans == 0) continue;
    const WorstRanks ranks = worst_ranks(states.data(), errors);
    tally.largest_finite_error = std::max(tally.largest_finite_error, std::bit_cast<float>(ranks.finite));
    if (ranks.any > worst_rank) {
      worst_rank = ranks.any;
      std::size_t x = 0;
      while (rank_of(states[x], errors[x]) != worst_rank) ++x;
      tally.worst = describe_pixel(rows, static_cast<int>(x), y, errors[x]);
    }
  }
  return {std::move(tally), cells.runs()};
}

Errors PixelPass::judge_row(const RowPair& rows, int y, std::span<std::uint8_t> states, float* errors) const {
  const auto judge = [&](std::ptrdiff_t start, std::ptrdiff_t end) {
    const auto x = static_cast<int>(start);
    return judge_.judge({rows.reference[y], rows.test[y], x, x, y, static_cast<int>(end - start)},
                        states.data() + start, errors + start);
  };
  Errors total;
  if (left_out_.empty()) {
    total = judge(0, pair_.width());
  } else {
    // What is left out is judged as well, to count it and to find NaN, but adds to no error.
    std::vector<std::uint8_t> flags(states.size());
    left_out_.flag(0, y, flags);
    for (auto start = flags.begin(); start != flags.end();) {
      const auto end = std::find(start, flags.end(), *start ^ 1);
      const Errors found = judge(start - flags.begin(), end - flags.begin());
      if (*start == 0) total.add(found);
      start = end;
    }
    for (std::size_t x = 0; x < states.size(); ++x) {
      if (flags[x] != 0 && states[x] != 0 && (states[x] & state::not_a_number) == 0) states[x] = state::excused;
    }
  }
  if (tolerances_.shift > 0) excuse_shifts(pair_, judge_, rows, y, tolerances_.shift, states);
  if (tolerances_.excuse_antialiasing) excuse_antialiasing(pair_, rows, y, errors, states);
  return total;
}

DifferingPixel PixelPass::describe_pixel(const RowPair& rows, int x, int y, double error) const {
  const ImageLayout& layout = pair_.reference.layout();
  DifferingPixel pixel{x, y, error};
  for (std::size_t channel = 0; channel < layout.channels.size(); ++channel) {
    pixel.channels.push_back(layout.channels[channel].name);
    pixel.reference.push_back(pair_.reference.value(channel, rows.reference[y], x));
    pixel.test.push_back(pair_.test.value(channel, rows.test[y], x));
  }
  if (pair_.reference.is_encoded()) pixel.full_scale = full_scale(std::max(layout.type(), pair_.test.layout().type()));
  return pixel;
}

}  // namespace lux::diff
