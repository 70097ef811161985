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
  void add(float value) {
    if (!(value > 0) || !std::isnormal(value)) return;
    ++counts_[std::bit_cast<std::uint32_t>(value) >> dropped_bits];
    ++total_;
  }

  // The level below which `share` of the values lie, if there are any.
  std::optional<double> quantile(double share) const {
    std::size_t below = 0;
    for (std::uint32_t bin = 0; bin < counts_.size(); ++bin) {
      below += counts_[bin];
      if (below > 0 && static_cast<double>(below) >= share * static_cast<double>(total_)) {
        return std::bit_cast<float>(bin << dropped_bits);
      }
    }
    return std::nullopt;
  }

 private:
  // Positive floats sort as their bits do, so the exponent and six bits of the fraction make a logarithmic bin.
  static constexpr unsigned dropped_bits = 17;

  std::vector<std::size_t> counts_ = std::vector<std::size_t>(1U << (31 - dropped_bits));
  std::size_t total_ = 0;
};

}  // namespace lux
