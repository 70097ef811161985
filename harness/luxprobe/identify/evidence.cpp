#include "luxprobe/identify/evidence.h"

#include <algorithm>
#include <cmath>

#include "luxprobe/budget/declared.h"
#include "luxprobe/judge/tolerance.h"
#include "luxprobe/reference/reference.h"

namespace lux::identification {
namespace {

// One channel of one reading.
struct Sample {
  double seen;
  double truth;
  double least_scale;
  double doubt;
};

reference::Estimate estimate_of(const Case& asked, const Evidence& evidence, const Laws& laws) {
  const bool specular = evidence.lobe == Output::specular;
  return reference::evaluate(as_handed_out(asked.light, laws), asked.surface,
                             {!specular, specular, evidence.is_fitted ? 1e-3 : 1e-5, laws});
}

std::vector<Sample> samples_of(const std::vector<Reading>& series, const Evidence& evidence, const Laws& laws) {
  const bool specular = evidence.lobe == Output::specular;
  // A highlight's far tail, as in a run. An engine may keep its normals in 16 bits, which shows near the terminator.
  const double least_share_of_facing = evidence.is_drawn && !specular ? 0.25 : 1e-4;
  std::vector<Sample> samples;
  double brightest = 0;
  for (const auto& [asked, seen, doubt, noise] : series) {
    if (!evidence.is_noisy && as_handed_out(asked.light, laws) != asked.light) continue;
    const reference::Estimate estimate = estimate_of(asked, evidence, laws);
    const Rgb& truth = output_of(estimate.value, evidence.lobe);
    for (const int i : {0, 1, 2}) {
      samples.push_back({seen[i], truth[i], least_share_of_facing * estimate.facing[i], doubt[i] + noise[i]});
      brightest = std::max(brightest, truth[i]);
    }
  }
  for (Sample& sample : samples) sample.least_scale = std::max(sample.least_scale, evidence.least_share * brightest);
  return samples;
}

double gain_of(const std::vector<Sample>& samples) {
  std::vector<double> ratios;
  for (const Sample& sample : samples) {
    if (sample.truth > sample.least_scale) ratios.push_back(sample.seen / sample.truth);
  }
  return median(std::move(ratios));
}

// Infinite for a clipped value.
Rgb doubt_of(const Observation& observation, std::size_t i) {
  if (!observation.allowance) return Rgb(0);
  const Allowance& allowance = *observation.allowance;
  return (allowance.most[i] - allowance.least[i]) / 2.0 + allowance.slack[i];
}

// Four standard errors of each case. Its few renders may agree by chance, so none is surer than the usual one.
Values noise_of(const Question& question, const Observation& observation) {
  Values noise(question.size(), Rgb(0));
  if (!observation.noise) return noise;
  const Values& variance = observation.noise->variance;
  std::vector<double> shares;
  for (const std::size_t i : question.covered()) {
    if (variance[i].g > 0 && observation.value[i].g > 0)
      shares.push_back(std::sqrt(variance[i].g) / observation.value[i].g);
  }
  const double usual = median(std::move(shares));
  for (const std::size_t i : question.covered())
    noise[i] = 4.0 * glm::max(glm::sqrt(variance[i]), usual * glm::abs(observation.value[i]));
  return noise;
}

}  // namespace

double limit_of(bool is_fitted) {
  return (is_fitted ? tolerance::fitted_specular : tolerance::point_specular).relative;
}

Evidence gather(const Witness& witness, const Support& support, const Trial& trial, Output lobe) {
  Evidence evidence{
      .series = std::vector<std::vector<Reading>>(trial.series.size()), .lobe = lobe, .least_share = trial.least_share};
  evidence.is_drawn = witness.only_draws;
  std::vector<Case> cases;
  std::vector<std::size_t> series_of_case;
  for (std::size_t i = 0; i < trial.series.size(); ++i) {
    for (const Case& one : trial.series[i]) {
      if (why_unsupported(one.light, one.surface, support)) continue;
      cases.push_back(one);
      series_of_case.push_back(i);
    }
    if (cases.empty() || (!trial.series_apart && i + 1 < trial.series.size())) continue;
    Question question = question_of("trial", cases, lobe, static_cast<int>(cases.size()));
    question.most_pictures = trial.most_pictures;
    const auto [answered, observation] = witness.ask(std::move(question));
    const Values noise = noise_of(answered, observation);
    evidence.is_noisy = evidence.is_noisy || observation.noise;
    for (const std::size_t k : answered.covered()) {
      const Reading reading{
          {answered.lights[k], answered.surfaces[k]}, observation.value.at(k), doubt_of(observation, k), noise[k]};
      if (is_finite(reading.seen + reading.doubt)) evidence.series[series_of_case[k]].push_back(reading);
    }
    cases.clear();
    series_of_case.clear();
  }
  std::erase_if(evidence.series, [](const std::vector<Reading>& series) { return series.empty(); });
  return evidence;
}

Miss miss_of(const Evidence& evidence, const Laws& laws) {
  double worst = 0;
  double sum = 0;
  double weight = 0;
  for (const std::vector<Reading>& series : evidence.series) {
    const std::vector<Sample> samples = samples_of(series, evidence, laws);
    const double gain = gain_of(samples);
    for (const auto& [seen, truth, least_scale, doubt] : samples) {
      if (!(gain > 0)) return {1, 1};
      const double scale = std::max({truth, std::abs(seen) / gain, least_scale, 1e-300});
      // The gain is as doubtful as the readings that it came from.
      const double error = std::max(std::abs(seen / gain - truth) - 2 * doubt / gain, 0.0) / scale;
      worst = std::max(worst, error);
      sum += evidence.is_fitted ? error * scale : std::sqrt(-std::log(std::max(1 - error, 1e-15)));
      weight += evidence.is_fitted ? scale : 1;
    }
  }
  if (weight == 0) return {1, 1};
  return {evidence.is_fitted ? sum / weight : worst, sum / weight};
}

Evidence as_predicted(Evidence evidence, const Laws& laws) {
  for (std::vector<Reading>& series : evidence.series) {
    const double gain = gain_of(samples_of(series, evidence, laws));
    for (Reading& reading : series) {
      reading.seen = gain * output_of(estimate_of(reading.asked, evidence, laws).value, evidence.lobe);
      reading.noise = Rgb(0);
    }
  }
  return evidence;
}

bool is_finite(const Rgb& color) { return std::isfinite(color.r + color.g + color.b); }

double median(std::vector<double> values) {
  if (values.empty()) return 0;
  const auto middle = values.begin() + std::ssize(values) / 2;
  std::ranges::nth_element(values, middle);
  return *middle;
}

}  // namespace lux::identification
