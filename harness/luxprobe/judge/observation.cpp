#include "luxprobe/judge/observation.h"

#include <algorithm>
#include <cmath>

#include "luxprobe/judge/measures.h"

namespace lux {
namespace {

// How much the truth changes within the drift of a sample.
Rgb drift_at(const Question& question, const Values& truth, std::size_t pixel, double drift_pixels) {
  const auto step = [&](int x, int y) { return glm::abs(truth[question.pixel_beside(pixel, x, y)] - truth[pixel]); };
  const Rgb drift = drift_pixels * (glm::max(step(-1, 0), step(1, 0)) + glm::max(step(0, -1), step(0, 1)));
  return is_finite(drift) ? drift : Rgb(0);
}

}  // namespace

Observation no_observation(const Question& question, Absence absence) {
  return {.value = Values(question.size(), Rgb(0)), .absence = std::move(absence)};
}

Rgb nearest_allowed(const Question& question, const Truth& truth, const Observation& observation, std::size_t pixel,
                    const Rgb& target) {
  Rgb nearest = observation.value[pixel];
  if (!observation.allowance) return nearest;
  const Allowance& allowance = *observation.allowance;
  Rgb slack =
      allowance.counts[pixel] ? drift_at(question, truth.smooth(), pixel, allowance.drift_pixels) : Rgb(INFINITY);
  if (!allowance.slack.empty()) slack += allowance.slack[pixel];
  // No verdict rests on one noisy pixel. This keeps a diagnosis from taking noise for a pattern.
  if (observation.noise) slack += 4.0 * glm::sqrt(observation.noise->variance[pixel]);
  for (int channel = 0; channel < 3; ++channel) {
    const double least = allowance.least[pixel][channel];
    const double most = allowance.most[pixel][channel];
    const bool is_light = std::isfinite(nearest[channel]) ? most >= 0 : least <= target[channel] && most > 0;
    if (is_light) nearest[channel] = std::clamp(target[channel], least - slack[channel], most + slack[channel]);
  }
  return nearest;
}

Values best_allowed(const Question& question, const Truth& truth, const Observation& observation) {
  Values targets = truth.smooth();
  for (const std::size_t pixel : truth.judged) targets[pixel] = truth.value[pixel];
  for (std::size_t pixel = 0; pixel < targets.size(); ++pixel) {
    targets[pixel] = nearest_allowed(question, truth, observation, pixel, targets[pixel]);
  }
  return targets;
}

bool can_show_a_fault(const Question& question, const Truth& truth, const Observation& observation) {
  if (!observation.allowance) return true;
  const double dim = peak(truth.value) / 100;
  int lit = 0;
  int telling = 0;
  for (const std::size_t pixel : truth.judged) {
    const Rgb& value = truth.value[pixel];
    const Rgb nearest = nearest_allowed(question, truth, observation, pixel, value);
    const Rgb range = observation.allowance->most[pixel] - observation.allowance->least[pixel];
    for (int channel = 0; channel < 3; ++channel) {
      if (value[channel] <= dim) continue;
      ++lit;
      telling += nearest[channel] != value[channel] || range[channel] < value[channel] / 4 ? 1 : 0;
    }
  }
  return telling * 4 >= lit;
}

}  // namespace lux
