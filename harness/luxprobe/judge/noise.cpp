#include "luxprobe/judge/noise.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace lux {
namespace {

constexpr std::size_t blocks_a_side = 4;
constexpr double standard_errors_to_be_sure = 3.1;  // A normal variable stays above minus this 999 times in 1,000.

struct Sums {
  double expected = 0;
  double expected_squares = 0;
  double error = 0;
  double error_squares = 0;
  double variance = 0;
  double variance_squares = 0;
  double slack = 0;
  Vec2 drift{0, 0};
  const NoisyValue* plainest = nullptr;

  void add(const NoisyValue& value) {
    expected += value.expected;
    expected_squares += value.expected * value.expected;
    error += value.error;
    error_squares += value.error * value.error;
    variance += value.variance;
    variance_squares += value.variance * value.variance;
    slack += value.slack;
    drift += value.drift;
    const auto plainness = [](const NoisyValue& each) { return std::abs(each.error) - 2 * std::sqrt(each.variance); };
    if (plainest == nullptr || plainness(value) > plainness(*plainest)) plainest = &value;
  }

  double rounding() const { return slack + std::abs(drift.x) + std::abs(drift.y); }

  // Of every sample's part in the error. A firefly is in this as it is in the error, and so raises no alarm.
  double sample_squares(int samples) const { return ((samples - 1) * variance + error_squares) / samples; }
};

// The allowed standard errors, when they are estimated with so many degrees of freedom (Bailey 1980, "Accurate
// normalizing transformations of a Student's t variate").
double student_quantile(double freedom) {
  const double exponent = std::pow(standard_errors_allowed / (freedom - 1), 2) * (freedom - 1.5);
  return std::sqrt(freedom * std::expm1(exponent));
}

// Efron's bound can never be passed by under 39 samples. A frame of few values is left to Student's test, with the
// degrees of freedom of Welch and Satterthwaite.
double chance_in_frame(const Sums& sums, int samples) {
  if (sums.variance == 0) return 0;
  const double freedom = std::max(samples - 1, 3) * sums.variance * sums.variance / sums.variance_squares;
  return std::min(standard_errors_allowed * std::sqrt(sums.sample_squares(samples)),
                  student_quantile(freedom) * std::sqrt(sums.variance));
}

Bias finding(std::string_view kind, double error, double excused, double light, std::size_t pixel) {
  // Where nothing is expected, only nothing is right.
  const auto share = [&](double part) { return part <= 0 ? 0 : part / light; };
  return {kind, share(error), share(error - excused), pixel};
}

// The square of a mean's error, less its variance, is zero on average if the renderer is right.
Bias scatter_of(std::span<const NoisyValue> channel, const Sums& whole) {
  double excess = 0;
  double squares = 0;
  for (const NoisyValue& value : channel) {
    const double rounding = value.slack + std::abs(value.drift.x) + std::abs(value.drift.y);
    const double own = std::pow(std::max(std::abs(value.error) - rounding, 0.0), 2) - value.variance;
    excess += own;
    squares += own * own;
  }
  const double beyond_chance = excess - standard_errors_allowed * std::sqrt(squares);
  if (!(beyond_chance > 0)) return {};
  const double light = std::sqrt(whole.expected_squares);
  return {"root mean square error that the renders share", std::sqrt(excess) / light, std::sqrt(beyond_chance) / light,
          whole.plainest->pixel};
}

double least_caught(Sums whole, int samples) {
  if (!(whole.expected > 0)) return 0;
  whole.error_squares = whole.variance + bias_to_catch * bias_to_catch * whole.expected_squares;
  const double unseen = chance_in_frame(whole, samples) + standard_errors_to_be_sure * std::sqrt(whole.variance);
  return tolerance::bias.relative + (unseen + whole.rounding()) / whole.expected;
}

// Point cases span many decades, and each counts alike. In a picture the dark is the noisiest, and counts for less.
Values weights_of(const Question& question, const Truth& truth) {
  Rgb mean(0);
  for (const std::size_t pixel : truth.judged) mean += truth.value[pixel] / static_cast<double>(truth.judged.size());
  Values weights(question.size(), Rgb(0));
  for (const std::size_t pixel : truth.judged) {
    Rgb scale = glm::max(truth.scale[pixel], question.scene ? mean : Rgb(0));
    if (!truth.rounding_floor.empty()) scale = glm::max(scale, truth.rounding_floor[pixel]);
    for (const int i : {0, 1, 2}) weights[pixel][i] = scale[i] > 0 ? 1 / scale[i] : 1;
  }
  return weights;
}

}  // namespace

Bias worse_of(const Bias& a, const Bias& b) {
  const bool is_b = std::isnan(b.beyond_noise) || b.beyond_noise > a.beyond_noise ||
                    (b.beyond_noise == a.beyond_noise && b.kind == a.kind && b.share > a.share);
  Bias worse = is_b ? b : a;
  worse.least_caught = std::max(a.least_caught, b.least_caught);
  return worse;
}

Bias bias_of(std::span<const NoisyValue> channel, int samples, int width, int height) {
  if (channel.empty()) return {};
  Sums whole;
  std::array<Sums, blocks_a_side * blocks_a_side> blocks;
  for (const NoisyValue& value : channel) {
    if (!std::isfinite(value.error + value.variance)) return {.share = NAN, .beyond_noise = NAN, .pixel = value.pixel};
    const auto columns = static_cast<std::size_t>(width);
    const std::size_t column = value.pixel % columns * blocks_a_side / columns;
    const std::size_t row = value.pixel / columns * blocks_a_side / static_cast<std::size_t>(height);
    blocks.at(row * blocks_a_side + column).add(value);
    whole.add(value);
  }

  Bias worst = finding("bias of the frame", std::abs(whole.error), whole.rounding() + chance_in_frame(whole, samples),
                       whole.expected, whole.plainest->pixel);
  worst.least_caught = least_caught(whole, samples);
  for (const Sums& block : blocks) {
    if (block.plainest == nullptr || !(whole.expected > 0)) continue;
    // A block that happened to get no firefly is too dark, and looks too sure of it. So it has its share of the
    // frame's.
    const double squares = std::max(block.sample_squares(samples), whole.variance * block.expected / whole.expected);
    const double light = std::max(block.expected, whole.expected / static_cast<double>(blocks.size()));
    worst = worse_of(
        worst, finding("bias of a block", std::abs(block.error),
                       block.rounding() + standard_errors_allowed * std::sqrt(squares), light, block.plainest->pixel));
  }
  return worse_of(worst, scatter_of(channel, whole));
}

Bias bias_of(const Question& question, const Truth& truth, const Observation& observation) {
  const Noise& noise = observation.noise.value();
  const Allowance& allowance = observation.allowance.value();
  const Values weights = weights_of(question, truth);
  Bias worst{.pixel = truth.judged.front()};
  for (const int i : {0, 1, 2}) {
    std::vector<NoisyValue> channel;
    for (const std::size_t pixel : truth.judged) {
      const double expected = truth.value[pixel][i];
      const double least = allowance.least[pixel][i];
      const double most = allowance.most[pixel][i];
      if (std::isinf(most) && least <= expected) continue;  // Clipped, as the truth would be.
      const auto beside = [&](int x, int y) { return truth.value[question.pixel_beside(pixel, x, y)][i]; };
      const Vec2 slope = Vec2(beside(1, 0) - beside(-1, 0), beside(0, 1) - beside(0, -1)) / 2.0;
      const double slack = (std::isinf(most) ? 0 : (most - least) / 2) +
                           (allowance.slack.empty() ? 0 : allowance.slack[pixel][i]) - truth.error[pixel][i];
      const double weight = weights[pixel][i];
      channel.push_back({pixel, weight * expected, weight * (observation.value[pixel][i] - expected),
                         weight * weight * noise.variance[pixel][i], weight * slack,
                         weight * allowance.drift_pixels * slope});
    }
    worst = worse_of(worst, bias_of(channel, noise.samples, question.width, question.height));
  }
  return worst;
}

}  // namespace lux
