// Seeded stand-ins for a Monte Carlo renderer's frames.
#pragma once

#include <cmath>
#include <functional>
#include <numbers>
#include <random>

#include "luxprobe/judge/noise.h"

namespace lux::simulation {

enum class Tails {
  normal,
  log_normal,  // Skewed: its logarithm has a standard deviation of 1.
  pareto,      // Of index 2.5, which has a variance and no third moment.
  fireflies,   // Half of the variance is in one sample of 200, each ten standard deviations too bright.
};
inline constexpr Tails all_tails[] = {Tails::normal, Tails::log_normal, Tails::pareto, Tails::fireflies};

class Renderer {
 public:
  Renderer(Tails tails, std::uint64_t seed) : tails_(tails), bits_(seed) {}

  // Four renders of a square frame, each of whose pixels has this relative standard deviation and is `gain` times true.
  Bias judge(int side, double deviation, const std::function<double(std::size_t pixel)>& gain) {
    constexpr int renders = 4;
    std::vector<NoisyValue> channel(static_cast<std::size_t>(side) * static_cast<std::size_t>(side));
    for (std::size_t pixel = 0; pixel < channel.size(); ++pixel) {
      const double truth = 0.5 + static_cast<double>(pixel % 7) / 7;
      double sum = 0;
      double squares = 0;
      for (int i = 0; i < renders; ++i) {
        const double error = truth * (gain(pixel) * (1 + deviation * standard_draw()) - 1);
        sum += error;
        squares += error * error;
      }
      channel[pixel] = {pixel, truth, sum / renders, (squares - sum * sum / renders) / (renders * (renders - 1))};
    }
    return bias_of(channel, renders, side, side);
  }

 private:
  // The standard library's distributions differ from one library to the next.
  double uniform() { return (static_cast<double>(bits_() >> 11) + 0.5) * 0x1p-53; }
  double normal() {
    const double radius = std::sqrt(-2 * std::log(uniform()));
    return radius * std::cos(2 * pi * uniform());
  }

  // With a mean of 0 and a variance of 1.
  double standard_draw() {
    constexpr double e = std::numbers::e;
    if (tails_ == Tails::log_normal) return (std::exp(normal()) - std::sqrt(e)) / std::sqrt(e * (e - 1));
    if (tails_ == Tails::pareto) return (std::pow(uniform(), -0.4) - 5.0 / 3) / std::sqrt(20.0 / 9);
    if (tails_ == Tails::normal) return normal();
    const double firefly = uniform() < 0.005 ? 10 : 0;
    return std::sqrt(0.5) * normal() + firefly - 0.05;
  }

  Tails tails_;
  std::mt19937_64 bits_;
};

inline bool fails(const Bias& bias) { return !(bias.beyond_noise <= tolerance::bias.relative); }
inline bool passes(const Bias& bias) { return !fails(bias) && bias.least_caught <= bias_to_catch; }

}  // namespace lux::simulation
