#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <optional>
#include <vector>

namespace lux {

// A histogram of any number of positive values, over the whole range of a float, in steps of under 2%.
class Levels {
 public:
  // Zero, and whatever is negative or not finite, is passed over.
  void add(float value, double weight = 1) {
    if (!(value > 0) || !std::isnormal(value)) return;
    counts_[std::bit_cast<std::uint32_t>(value) >> dropped_bits] += weight;
    total_ += weight;
  }

  // The level below which `share` of the values lie, if there are any.
  std::optional<double> quantile(double share) const {
    double below = 0;
    for (std::uint32_t bin = 0; bin < counts_.size(); ++bin) {
      below += counts_[bin];
      if (below > 0 && below >= share * total_) {
        return std::bit_cast<float>(bin << dropped_bits);
      }
    }
    return std::nullopt;
  }

 private:
  // Positive floats sort as their bits do, so the exponent and six bits of the fraction make a logarithmic bin.
  static constexpr unsigned dropped_bits = 17;

  std::vector<double> counts_ = std::vector<double>(1U << (31 - dropped_bits));
  double total_ = 0;
};

}  // namespace lux
