#include "luxprobe/identify/fitting.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <ranges>
#include <tuple>

#include "luxprobe/judge/tolerance.h"

namespace lux::identification {
namespace {

// No better fit means anything.
constexpr double rounding_miss = tolerance::arithmetic.relative / 4;

// To one significant digit, then to two, and so on up to all that a float holds.
std::vector<double> roundings_of(double number) {
  std::vector<double> roundings;
  for (int digits = 1; digits <= 7; ++digits) roundings.push_back(std::stod(fmt::format("{:.{}g}", number, digits)));
  return roundings;
}

Laws with_number(Laws laws, const CatalogueNumber& number, double value) {
  number.set(laws, value);
  return laws;
}

// A grid over the number's logarithm, and then ever finer ones around the best place so far.
double best_value(const Evidence& evidence, const Laws& laws, const CatalogueNumber& number) {
  const double lowest = std::log(std::max(number.least, 1e-8));
  const double highest = std::log(number.most);
  double best = lowest;
  double least_miss = INFINITY;
  const auto consider = [&](double place) {
    if (place < lowest || place > highest) return;
    const double miss = miss_of(evidence, with_number(laws, number, std::exp(place))).mean;
    if (miss < least_miss) std::tie(best, least_miss) = std::pair(place, miss);
  };
  constexpr int steps = 48;
  const double step = (highest - lowest) / steps;
  for (int i = 0; i <= steps; ++i) consider(std::min(lowest + i * step, highest));
  for (int halvings = 1; halvings <= 22; ++halvings) {
    const double middle = best;
    for (const double side : {-step, step}) consider(middle + std::ldexp(side, -halvings));
  }
  return std::exp(best);
}

// The core's number if that fits about as well; or else 0; or else the fewest digits.
Laws with_simplest(const Evidence& evidence, const Laws& laws, const CatalogueNumber& number) {
  const double allowed = 2 * miss_of(evidence, laws).judged + rounding_miss;
  std::vector<double> values = roundings_of(number.get(laws).value());
  values.insert(values.begin() + 3, std::exp2(std::round(std::log2(values.back()))));  // Such as 1/1024.
  if (number.least == 0) values.insert(values.begin(), 0);
  if (const std::optional<double> usual = number.get(core_laws)) values.insert(values.begin(), *usual);
  const auto fits = [&](double value) { return miss_of(evidence, with_number(laws, number, value)).judged <= allowed; };
  const auto simplest = std::ranges::find_if(values, fits);
  return simplest == values.end() ? laws : with_number(laws, number, *simplest);
}

Laws with_best_numbers(const Evidence& evidence, Laws laws, const std::vector<CatalogueNumber>& numbers) {
  const int rounds = numbers.size() > 1 ? 3 : 1;
  for (int round = 0; round < rounds; ++round) {
    // An exponent shows whatever the clamp is, but a clamp only under the right exponent.
    for (const CatalogueNumber& number : numbers | std::views::reverse)
      number.set(laws, best_value(evidence, laws, number));
  }
  for (const CatalogueNumber& number : numbers) laws = with_simplest(evidence, laws, number);
  return laws;
}

// `laws` themselves come first, since they need no declaration.
std::vector<Laws> combinations_of(const Laws& laws, std::span<const LawPart> parts) {
  std::vector<Laws> combinations{laws};
  for (const LawPart part : parts) {
    const std::vector<Laws> without = combinations;
    for (const CatalogueEntry& entry : catalogue(part)) {
      if (entry.holds_in(laws)) continue;
      for (const Laws& other : without) combinations.push_back(entry.applied_to(other));
    }
  }
  return combinations;
}

std::vector<CatalogueNumber> numbers_of(const Laws& laws, std::span<const LawPart> parts) {
  std::vector<CatalogueNumber> numbers;
  std::ranges::copy_if(catalogue_numbers(), std::back_inserter(numbers), [&](const CatalogueNumber& number) {
    return std::ranges::count(parts, number.part) > 0 && number.matters(laws);
  });
  return numbers;
}

// Of the other fits, and of the chosen one with a number that it would declare moved by a hundredth.
std::vector<Laws> rivals_of(const Laws& chosen, const std::vector<Fit>& fits, const Evidence& evidence,
                            std::span<const LawPart> parts) {
  std::vector<Laws> rivals;
  std::ranges::transform(fits, std::back_inserter(rivals), &Fit::laws);
  for (const CatalogueNumber& number : numbers_of(chosen, parts)) {
    if (number.get(chosen) == number.get(core_laws)) continue;
    for (const double factor : {0.99, 1.01})
      rivals.push_back(with_number(chosen, number, factor * number.get(chosen).value()));
  }
  const Evidence noiseless = as_predicted(evidence, chosen);
  const double limit = limit_of(evidence.is_fitted);
  std::erase_if(rivals, [&](const Laws& rival) {
    return miss_of(evidence, rival).judged > limit || miss_of(noiseless, rival).judged <= limit;
  });
  // That vouches for two digits. A number that needs more has been fitted to the noise.
  for (const CatalogueNumber& number : numbers_of(chosen, parts)) {
    if (number.get(chosen) == number.get(core_laws)) continue;
    const double two_digits = roundings_of(number.get(chosen).value())[1];
    if (two_digits != number.get(chosen)) rivals.push_back(with_number(chosen, number, two_digits));
  }
  return rivals;
}

}  // namespace

Fit fit(const Evidence& evidence, const Laws& laws, std::span<const LawPart> parts) {
  std::vector<Fit> fits;
  const auto is_exact = [&](const Laws& candidate) {
    const Miss miss = miss_of(evidence, candidate);
    fits.push_back({candidate, miss, miss.judged <= limit_of(evidence.is_fitted)});
    return !evidence.is_noisy && miss.judged <= rounding_miss;
  };
  for (const Laws& candidate : combinations_of(laws, parts)) {
    if (is_exact(candidate)) break;
    const std::vector<CatalogueNumber> numbers = numbers_of(candidate, parts);
    if (!numbers.empty() && is_exact(with_best_numbers(evidence, candidate, numbers))) break;
  }
  const auto judged = [](const Fit& each) { return each.miss.judged; };
  const double rounding = (evidence.is_drawn ? tolerance::point_specular : tolerance::arithmetic).relative;
  const double allowed = 3 * std::ranges::min(fits | std::views::transform(judged)) + rounding;
  const auto first = std::ranges::find_if(fits, [&](const Fit& each) { return each.found && judged(each) <= allowed; });
  if (first == fits.end()) return *std::ranges::min_element(fits, {}, [](const Fit& each) { return each.miss.mean; });
  if (evidence.is_noisy) first->rivals = rivals_of(first->laws, fits, evidence, parts);
  return *first;
}

double simplest_factor(double factor, double doubt) {
  std::vector<double> values = roundings_of(factor);
  values.insert(values.begin(), {1, pi, 1 / pi});
  return *std::ranges::find_if(values,
                               [&](double value) { return std::abs(value / factor - 1) <= doubt + rounding_miss; });
}

}  // namespace lux::identification
