// Encoding light with pow() is slow. So each distance is first estimated in vectors, with a bound on the estimate's
// error, and only the pixels that this leaves in doubt are worked out in full. The verdicts are the same either way.
#include "luxprobe/compare/yiq_judge.h"

#include <cmath>
#include <limits>

#include "luxprobe/compare/fast_math.h"
#include "luxprobe/compare/yiq.h"

namespace lux::diff {
namespace {

using Doubles = std::array<double, block_pixels>;
using Floats = std::array<float, block_pixels>;

constexpr float unbounded = std::numeric_limits<float>::infinity();

// In steps of 1/255.
struct Estimates {
  std::array<Floats, 3> differences{};
  Floats doubts{};  // No difference is off by more, and so neither is the root of the distance.
};

template <bool is_light>
LUX_INLINE void estimate(const double* __restrict reference, const double* __restrict test, std::size_t count,
                         float* __restrict differences, float* __restrict doubts) {
  constexpr float relative_error = 2e-5F;  // Several times that of fast_srgb_encode, for values up to `largest`.
  constexpr float largest = 1e12F;
  for (std::size_t i = 0; i < count; ++i) {
    const auto a = static_cast<float>(reference[i]);
    const auto b = static_cast<float>(test[i]);
    const float shown_a = 255 * (is_light ? fast_srgb_encode(a) : a);
    const float shown_b = 255 * (is_light ? fast_srgb_encode(b) : b);
    const float doubt = relative_error * (std::abs(shown_a) + std::abs(shown_b));
    differences[i] = shown_a - shown_b;
    doubts[i] += std::abs(a) + std::abs(b) < largest ? doubt : unbounded;
  }
}

LUX_VECTORIZED void estimate_channel(const double* reference, const double* test, std::size_t count, bool is_light,
                                     float* differences, float* doubts) {
  if (is_light) return estimate<true>(reference, test, count, differences, doubts);
  estimate<false>(reference, test, count, differences, doubts);
}

// Positive if a pixel is surely past the limit, negative if it is surely within, and 0 if it is in doubt.
LUX_VECTORIZED void find_excesses(const Estimates& estimates, std::size_t count, float limit,
                                  float* __restrict excesses) {
  const auto& [r, g, b] = estimates.differences;
  for (std::size_t i = 0; i < count; ++i) {
    const float excess = std::sqrt(yiq_distance(r[i], g[i], b[i])) - std::sqrt(limit);
    excesses[i] = std::abs(excess) > estimates.doubts[i] ? excess : 0;
  }
}

bool is_past_limit(const PartPair& pair, const Run& run, int i, float limit) {
  const Rgba reference = pair.reference.displayed(run.reference_row, run.reference_x + i);
  const Rgba test = pair.test.displayed(run.test_row, run.test_x + i);
  const auto seen = seen_difference(reference, test, std::int64_t{run.y} * pair.width() + run.reference_x + i);
  // NaN here comes of equal infinities or of NaN itself, both of which are judged already.
  const auto part = [&](std::size_t c) { return std::isnan(seen[c]) ? 0.0F : static_cast<float>(seen[c]); };
  return !(yiq_distance(part(0), part(1), part(2)) <= limit);
}

}  // namespace

void judge_yiq(const PartPair& pair, double threshold, const Run& run, const float* errors, std::uint8_t* states) {
  const auto count = static_cast<std::size_t>(run.count);
  Doubles reference;
  Doubles test;
  const auto load = [&](std::size_t channel) {
    pair.reference.load(channel, run.reference_row, run.reference_x, {reference.data(), count});
    pair.test.load(channel, run.test_row, run.test_x, {test.data(), count});
  };

  Estimates estimates;
  for (std::size_t c = 0; c < 3; ++c) {
    const auto channel = pair.reference.color()[c];
    if (!channel) continue;
    load(*channel);
    estimate_channel(reference.data(), test.data(), count, !pair.reference.is_encoded(),
                     estimates.differences[c].data(), estimates.doubts.data());
  }
  if (const auto alpha = pair.reference.alpha(); alpha && pair.reference.is_encoded()) {
    load(*alpha);
    for (std::size_t i = 0; i < count; ++i) {
      if (reference[i] != 1 || test[i] != 1) estimates.doubts[i] = unbounded;  // The backdrop shows through.
    }
  }

  const float limit = yiq_limit(threshold);
  Floats excesses;
  find_excesses(estimates, count, limit, excesses.data());
  for (std::size_t i = 0; i < count; ++i) {
    if (errors[i] == 0) continue;
    const bool is_past = excesses[i] == 0 ? is_past_limit(pair, run, static_cast<int>(i), limit) : excesses[i] > 0;
    states[i] |= is_past ? state::color_differs : 0;
  }
}

}  // namespace lux::diff
