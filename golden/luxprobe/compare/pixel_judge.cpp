#include "luxprobe/compare/pixel_judge.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>

#include "luxprobe/compare/yiq.h"
#include "luxprobe/compare/yiq_judge.h"
#include "luxprobe/image/vectorized.h"

namespace lux::diff {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

struct ByteErrors {
  std::uint32_t sum_of_squares = 0;
  int max = 0;
  bool translucent = false;  // Some changed pixel is, so that its YIQ verdict needs a backdrop.
};

template <bool by_yiq>
LUX_INLINE ByteErrors compare_bytes(const std::uint8_t* __restrict reference, const std::uint8_t* __restrict test,
                                    std::size_t count, int max_steps, float max_distance,
                                    std::uint8_t* __restrict states, float* __restrict errors) {
  std::uint32_t sum_of_squares = 0;
  int max = 0;
  std::uint32_t common_bits = ~0U;
  for (std::size_t i = 0; i < count; ++i) {
    std::uint32_t first = 0;
    std::uint32_t second = 0;
    std::memcpy(&first, reference + 4 * i, 4);
    std::memcpy(&second, test + 4 * i, 4);
    const auto difference = [=](int shift) LUX_INLINE_LAMBDA {
      return static_cast<int>(first >> shift & 255) - static_cast<int>(second >> shift & 255);
    };
    const int r = difference(0);
    const int g = difference(8);
    const int b = difference(16);
    const int a = difference(24);
    const int steps = std::max(std::max(std::abs(r), std::abs(g)), std::max(std::abs(b), std::abs(a)));
    sum_of_squares += static_cast<std::uint32_t>(r * r + g * g + b * b + a * a);
    max = std::max(max, steps);
    bool differs = steps > max_steps;
    if constexpr (by_yiq) {
      differs |= yiq_distance(static_cast<float>(r), static_cast<float>(g), static_cast<float>(b)) > max_distance;
      common_bits &= first == second ? ~0U : first & second;
    }
    states[i] = differs ? state::color_differs : 0;
    errors[i] = static_cast<float>(steps) / 255;
  }
  return {sum_of_squares, max, common_bits >> 24 != 255};
}

LUX_VECTORIZED ByteErrors compare_rgba8(const std::uint8_t* reference, const std::uint8_t* test, std::size_t count,
                                        int max_steps, std::optional<double> yiq, std::uint8_t* states, float* errors) {
  if (yiq) return compare_bytes<true>(reference, test, count, max_steps, yiq_limit(*yiq), states, errors);
  return compare_bytes<false>(reference, test, count, max_steps, 0, states, errors);
}

struct Limits {
  double absolute;
  double relative;
  double slack;
  bool equal_nan;
};

// One channel. Equal infinities agree, and no tolerance covers an infinite error.
LUX_VECTORIZED Errors compare_values(const double* __restrict reference, const double* __restrict test,
                                     std::size_t count, Limits limits, std::uint8_t bit,
                                     std::uint8_t* __restrict states, float* __restrict errors) {
  double sum_of_squares = 0;
  double max = 0;
  const double nans_allowed = limits.equal_nan ? 2 : 0;
  // As wide as the rest of the loop, which bytes would keep from vectorising.
  std::array<float, block_pixels> verdicts;
#pragma omp simd reduction(+ : sum_of_squares) reduction(max : max)
  for (std::size_t i = 0; i < count; ++i) {
    const double a = reference[i];
    const double b = test[i];
    const double nans = (std::isnan(a) ? 1.0 : 0.0) + (std::isnan(b) ? 1.0 : 0.0);
    const double gap = a == b ? 0 : std::abs(a - b);
    const double error = nans == 0 ? gap : nans == nans_allowed ? 0 : infinity;
    const double scaled = limits.relative * std::abs(a);
    const double limit = (scaled > limits.absolute ? scaled : limits.absolute) + limits.slack;
    const double past_limit = error > limit ? bit : 0.0;
    verdicts[i] = static_cast<float>(error != infinity ? past_limit : nans == 0 ? 1.0 * bit : state::not_a_number);
    const auto narrow = static_cast<float>(error);
    errors[i] = narrow > errors[i] ? narrow : errors[i];
    sum_of_squares += error * error;
    max = error > max ? error : max;
  }
  for (std::size_t i = 0; i < count; ++i) states[i] = static_cast<std::uint8_t>(verdicts[i]);
  return {sum_of_squares, max};
}

LUX_VECTORIZED bool has_nan(std::span<const float> samples) {
  int found = 0;
  for (const float sample : samples) found |= std::isnan(sample) ? 1 : 0;
  return found != 0;
}

// How many floats of that format lie between 0 and the one nearest to `value`, as if the exponent had no ceiling.
double float_ordinal(double value, int fraction_bits, int min_exponent) {
  constexpr int double_fraction_bits = 52;
  const std::int64_t smallest_normal = std::int64_t{1023 + min_exponent} << double_fraction_bits;
  const std::int64_t above = std::bit_cast<std::int64_t>(std::abs(value)) - smallest_normal;
  if (above < 0) return std::nearbyint(std::ldexp(value, fraction_bits - min_exponent));
  // The bits of a double count its own steps. Dropping the finer ones rounds to the nearest, and ties to even.
  const int dropped = double_fraction_bits - fraction_bits;
  const std::int64_t steps = (above + (std::int64_t{1} << (dropped - 1)) - 1 + (above >> dropped & 1)) >> dropped;
  return std::copysign(static_cast<double>(steps + (std::int64_t{1} << fraction_bits)), value);
}

}  // namespace

void Errors::add(const Errors& other) {
  sum_of_squares += other.sum_of_squares;
  max = std::max(max, other.max);
}

PixelJudge::PixelJudge(const PartPair& pair, const ImageTolerances& tolerances)
    : pair_(pair),
      tolerances_(tolerances),
      same_storage_(pair.test.scale() == 1 && !pair.reference.is_weighed_by_alpha() &&
                    !pair.test.is_weighed_by_alpha() &&
                    pair.reference.layout().channels == pair.test.layout().channels &&
                    pair.reference.layout().row_bytes == pair.test.layout().row_bytes),
      yiq_alone_(tolerances.yiq && !tolerances.has_channel_tolerance()),
      // 3/255 - 1/255 may round to more than 2/255. The slack is far below the step of a 16-bit code.
      slack_(pair.reference.is_encoded() ? 1e-12 : 0) {}

bool PixelJudge::identical(const std::uint8_t* reference_row, const std::uint8_t* test_row) const {
  const ImageLayout& layout = pair_.reference.layout();
  if (!same_storage_ || std::memcmp(reference_row, test_row, layout.row_bytes) != 0) return false;
  if (is_code(layout.type()) || tolerances_.equal_nan) return true;
  std::array<float, block_pixels> buffer;
  for (const ImageChannel& channel : layout.channels) {
    for (int x = 0; x < layout.width(); x += block_pixels) {
      const std::span samples(buffer.data(), static_cast<std::size_t>(std::min(block_pixels, layout.width() - x)));
      load_samples(channel, reference_row, x, samples);
      if (has_nan(samples)) return false;
    }
  }
  return true;
}

Errors PixelJudge::judge(const Run& run, std::uint8_t* states, float* errors) const {
  const bool as_bytes = pair_.reference.is_plain_rgba8() && pair_.test.is_plain_rgba8() && !tolerances_.relative;
  Errors total;
  for (int i = 0; i < run.count; i += block_pixels) {
    const Run part{run.reference_row, run.test_row, run.reference_x + i,
                   run.test_x + i,    run.y,        std::min(block_pixels, run.count - i)};
    total.add(as_bytes ? judge_rgba8(part, states + i, errors + i) : judge_values(part, states + i, errors + i));
  }
  return total;
}

Errors PixelJudge::judge_rgba8(const Run& run, std::uint8_t* states, float* errors) const {
  const std::uint8_t* reference = run.reference_row + std::ptrdiff_t{4} * run.reference_x;
  const std::uint8_t* test = run.test_row + std::ptrdiff_t{4} * run.test_x;
  const auto count = static_cast<std::size_t>(run.count);
  const auto absolute_steps = static_cast<int>(std::min(tolerances_.absolute.value_or(0) + slack_, 1.0) * 255);
  const int max_steps = yiq_alone_ ? 255 : std::max(absolute_steps, tolerances_.ulps.value_or(0));

  const ByteErrors found = compare_rgba8(reference, test, count, max_steps, tolerances_.yiq, states, errors);
  if (found.translucent) {
    compare_rgba8(reference, test, count, max_steps, std::nullopt, states, errors);
    judge_yiq(pair_, *tolerances_.yiq, run, errors, states);
  }
  return {found.sum_of_squares / (255.0 * 255), found.max / 255.0};
}

Errors PixelJudge::judge_values(const Run& run, std::uint8_t* states, float* errors) const {
  const auto count = static_cast<std::size_t>(run.count);
  std::fill_n(states, count, 0);
  std::fill_n(errors, count, 0.0F);
  std::array<double, block_pixels> reference;
  std::array<double, block_pixels> test;
  std::array<std::uint8_t, block_pixels> verdicts;
  Errors total;
  for (std::size_t channel = 0; channel < pair_.reference.layout().channels.size(); ++channel) {
    pair_.reference.load(channel, run.reference_row, run.reference_x, {reference.data(), count});
    pair_.test.load(channel, run.test_row, run.test_x, {test.data(), count});
    const bool seen = is_seen(channel);
    const Limits limits{seen && yiq_alone_ ? infinity : tolerances_.absolute.value_or(0),
                        tolerances_.relative.value_or(0), slack_, tolerances_.equal_nan};
    total.add(compare_values(reference.data(), test.data(), count, limits,
                             seen ? state::color_differs : state::data_differs, verdicts.data(), errors));
    for (std::size_t i = 0; tolerances_.ulps && i < count; ++i) {
      if (verdicts[i] == 0 || !std::isfinite(reference[i] - test[i])) continue;
      if (ulps_between(channel, run, static_cast<int>(i), reference[i], test[i]) <= *tolerances_.ulps) verdicts[i] = 0;
    }
    for (std::size_t i = 0; i < count; ++i) states[i] |= verdicts[i];
  }
  if (tolerances_.yiq && total.max > 0) judge_yiq(pair_, *tolerances_.yiq, run, errors, states);
  return total;
}

double PixelJudge::ulps_between(std::size_t channel, const Run& run, int pixel, double reference, double test) const {
  const bool by_reference =
      pair_.reference.layout().channels[channel].type < pair_.test.layout().channels[channel].type;
  const Side& coarser = by_reference ? pair_.reference : pair_.test;
  const double coverage = by_reference ? coarser.coverage(run.reference_row, run.reference_x + pixel)
                                       : coarser.coverage(run.test_row, run.test_x + pixel);
  const SampleType type = coarser.layout().channels[channel].type;
  const auto ordinal = [&](double value) {
    if (type == SampleType::half) return float_ordinal(value, 10, -14);
    if (type == SampleType::float32) return float_ordinal(value, 23, -126);
    const bool is_light = is_code(type) && !coarser.is_encoded() && channel != coarser.alpha();
    return std::nearbyint((is_light ? coarser.code_of(value, coverage) : value) * full_scale(type));
  };
  return std::abs(ordinal(reference) - ordinal(test));
}

// Light is premultiplied, and shines even where alpha is 0, so only the alpha of codes is part of a colour.
bool PixelJudge::is_seen(std::size_t channel) const {
  const Side& side = pair_.reference;
  return std::ranges::count(side.color(), channel) > 0 || (side.is_encoded() && channel == side.alpha());
}

}  // namespace lux::diff
