#include "luxprobe/compare/diagnosis.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <functional>
#include <numbers>

#include "luxprobe/image/color.h"

namespace lux::diff {
namespace {

// Up to `pairs` pairs of adjacent positions, such that the nth from the end mirrors the nth from the start.
std::vector<int> paired_positions(int size, int pairs) {
  pairs = std::min(pairs, (size + 3) / 4 * 2);
  std::vector<int> positions(2 * static_cast<std::size_t>(pairs));
  for (std::size_t i = 0; i < positions.size() / 2; ++i) {
    const int first = (static_cast<int>(i / 2) * 2 + 1) * (size - 1) / (2 * pairs);
    positions[i] = std::min(first + static_cast<int>(i % 2), size - 1);
    positions[positions.size() - 1 - i] = size - 1 - positions[i];
  }
  return positions;
}

struct Sample {
  Rgba reference;
  Rgba test;
  bool counts = false;
};

// What a hypothesis does to a colour. It must not decrease with any channel.
using Recolor = std::function<Rgba(Rgba)>;

Recolor each_channel(const std::function<double(double)>& change) {
  return [change](Rgba color) { return Rgba{change(color[0]), change(color[1]), change(color[2]), color[3]}; };
}

Rgba premultiplied(Rgba color) { return {color[0] * color[3], color[1] * color[3], color[2] * color[3], color[3]}; }

// Under zero alpha any colour fits, since black, widened by rounding, becomes the whole range.
Rgba unpremultiplied(Rgba color) {
  return premultiplied({color[0], color[1], color[2], 1 / std::max(color[3], 1e-30)});
}

// Where a hypothesis takes a test sample from: the index of a reference row or column, or -1 if that was not kept.
using Move = int (*)(int index, int count);
int stay(int index, int /*count*/) { return index; }
int mirror(int index, int count) { return count - 1 - index; }
int forwards(int index, int /*count*/) { return index % 2 == 1 ? index - 1 : -1; }
int backwards(int index, int /*count*/) { return index % 2 == 0 ? index + 1 : -1; }

class Evidence {
 public:
  // A row that is known to be unchanged is looked at only if a hypothesis explains all the rest.
  Evidence(const PartPair& pair, std::function<Sample(int column, int row)> sample_at, int columns,
           const std::vector<bool>& row_is_unchanged)
      : sample_at_(std::move(sample_at)),
        columns_(columns),
        rows_(static_cast<int>(row_is_unchanged.size())),
        encoded_(pair.reference.is_encoded()),
        clipped_(is_code(pair.test.layout().type())),
        type_(std::min(pair.reference.layout().type(), pair.test.layout().type())) {
    for (int row = 0; row < rows_; ++row) {
      for (int column = 0; column < columns; ++column) {
        if (row_is_unchanged[static_cast<std::size_t>(row)]) {
          unchanged_.emplace_back(column, row);
          continue;
        }
        const auto [reference, test, counts] = sample_at_(column, row);
        if (!counts) continue;
        (reference == test || fits(std::identity(), reference, test) ? unchanged_ : changed_).emplace_back(column, row);
      }
    }
  }

  bool is_encoded() const { return encoded_; }

  // A hypothesis must account for nearly all that changed, without predicting changes that did not happen.
  bool supports(const Recolor& recolor, Move across = stay, Move down = stay) const {
    constexpr std::size_t least_evidence = 3;
    constexpr std::size_t hits_a_miss = 50;
    std::size_t hits = 0;
    std::size_t misses = 0;
    // What changed comes first, since it refutes a wrong hypothesis at once.
    for (const auto* places : {&changed_, &unchanged_}) {
      for (const auto& [column, row] : *places) {
        const int from_column = across(column, columns_);
        const int from_row = down(row, rows_);
        if (from_column < 0 || from_row < 0) continue;
        const Sample sample = sample_at_(column, row);
        if (!sample.counts) continue;
        const bool stays = from_column == column && from_row == row;
        if (fits(recolor, stays ? sample.reference : sample_at_(from_column, from_row).reference, sample.test)) {
          hits += places == &changed_ ? 1 : 0;
        } else if (++misses * hits_a_miss > changed_.size()) {
          return false;
        }
      }
      if (hits < least_evidence || misses * hits_a_miss > hits) return false;
    }
    return true;
  }

  // The median ratio of test to reference after `decode`, over the values that rounding and clipping leave usable.
  std::optional<double> typical_ratio(const std::function<double(double)>& decode) const {
    constexpr std::size_t enough = 300;
    const auto usable = [&](double value) { return value > 16 * rounding(value) && (!is_code(type_) || value != 1); };
    const std::size_t stride = changed_.size() / enough | 1;
    std::vector<double> ratios;
    for (std::size_t i = 0; i < changed_.size(); i += stride) {
      const auto [reference, test, counts] = sample_at_(changed_[i].first, changed_[i].second);
      for (std::size_t c = 0; c < 3; ++c) {
        if (usable(reference[c]) && usable(test[c])) ratios.push_back(decode(test[c]) / decode(reference[c]));
      }
    }
    if (ratios.empty()) return std::nullopt;
    const auto middle = ratios.begin() + std::ssize(ratios) / 2;
    std::ranges::nth_element(ratios, middle);
    return *middle;
  }

 private:
  // How far storage, and the arithmetic of a renderer, may have moved a value.
  double rounding(double value) const {
    if (!is_code(type_)) return std::abs(value) * (type_ == SampleType::half ? 1e-3 : 1e-4) + 1e-7;
    const double half_step = 0.55 / full_scale(type_);
    return encoded_ ? half_step : half_step * (0.08 + 2.3 * std::sqrt(std::abs(value)));  // Bounds sRGB's slope.
  }

  template <typename Change>
  bool fits(const Change& recolor, const Rgba& reference, const Rgba& test) const {
    const auto predicted = [&](double direction) {
      Rgba color = reference;
      for (std::size_t c = 0; c < 3; ++c) color[c] += direction * rounding(color[c]);
      return Rgba(recolor(color));
    };
    const Rgba low = predicted(-1);
    const Rgba high = predicted(1);
    for (std::size_t c = 0; c < 3; ++c) {
      const double floor = clipped_ ? std::min(low[c], 1.0) : low[c];
      if (!(test[c] + rounding(test[c]) >= floor && test[c] - rounding(test[c]) <= high[c])) return false;
    }
    return true;
  }

  std::function<Sample(int column, int row)> sample_at_;
  int columns_;
  int rows_;
  bool encoded_;
  bool clipped_;
  SampleType type_;
  // The columns and rows of the samples.
  std::vector<std::pair<int, int>> changed_;
  std::vector<std::pair<int, int>> unchanged_;
};

std::string moved(const Evidence& evidence) {
  const Recolor same = std::identity();
  if (evidence.supports(same, stay, mirror)) return "the test image is flipped vertically (see --upside-down)";
  if (evidence.supports(same, mirror, stay)) return "the test image is mirrored left to right";
  if (evidence.supports(same, mirror, mirror)) return "the test image is turned by 180 degrees";
  const std::pair<Move, std::string_view> across[] = {{stay, ""}, {forwards, " right"}, {backwards, " left"}};
  const std::pair<Move, std::string_view> down[] = {{stay, ""}, {forwards, " down"}, {backwards, " up"}};
  for (const auto& [x, y] : {std::pair{1, 0}, {2, 0}, {0, 1}, {0, 2}, {1, 1}, {1, 2}, {2, 1}, {2, 2}}) {
    if (!evidence.supports(same, across[x].first, down[y].first)) continue;
    return fmt::format("the test image is shifted one pixel{}{}{}", down[y].second, x * y > 0 ? " and" : "",
                       across[x].second);
  }
  return "";
}

std::string recolored(const Evidence& evidence) {
  const bool codes = evidence.is_encoded();
  const auto power = [](double exponent) {
    return each_channel([exponent](double value) { return std::pow(std::max(value, 0.0), exponent); });
  };
  const std::pair<Recolor, std::string_view> hypotheses[] = {
      {each_channel([](double /*value*/) { return 0.0; }), "the test image is black"},
      {[](Rgba c) { return Rgba{c[2], c[1], c[0], c[3]}; }, "red and blue are swapped (RGBA against BGRA)"},
      {each_channel(srgb_encode), codes ? "sRGB encoding is applied twice in the test image"
                                        : "sRGB encoding is applied to the test image once too often"},
      {each_channel(srgb_decode), codes ? "sRGB encoding is not applied to the test image"
                                        : "the test image lacks an sRGB encoding, or is decoded twice"},
      {power(1 / 2.2), "a gamma of 2.2 is applied to the test image once too often"},
      {power(2.2), "a gamma of 2.2 is not applied to the test image"},
      {premultiplied, "the test image has premultiplied alpha, and the reference does not"},
      {unpremultiplied, "the reference has premultiplied alpha, and the test image does not"},
  };
  for (const auto& [recolor, cause] : hypotheses) {
    if (evidence.supports(recolor)) return std::string(cause);
  }
  return "";
}

std::string factor_name(double factor) {
  constexpr double pi = std::numbers::pi;
  constexpr std::pair<double, std::string_view> known[] = {
      {pi, "pi"}, {2 * pi, "2 pi"}, {4 * pi, "4 pi"}, {pi * pi, "pi squared"}, {pi / 2, "pi/2"}, {683, "683 lm/W"}};
  for (const auto& [value, name] : known) {
    if (std::abs(factor / value - 1) < 0.01) return fmt::format(" (multiplied by {})", name);
    if (std::abs(factor * value - 1) < 0.01) return fmt::format(" (divided by {})", name);
  }
  return "";
}

std::string scaled(const Evidence& evidence) {
  using Curve = double (*)(double);
  const auto attempt = [&](Curve decode, Curve encode, std::string_view space) -> std::string {
    const std::optional<double> factor = evidence.typical_ratio(decode);
    if (!factor || !evidence.supports(each_channel([&](double value) { return encode(decode(value) * *factor); }))) {
      return "";
    }
    return fmt::format("a constant factor: the test image is {:.4g} times the reference{}{}", *factor, space,
                       factor_name(*factor));
  };
  const Curve unchanged = [](double value) { return value; };
  if (!evidence.is_encoded()) return attempt(unchanged, unchanged, "");
  const std::string in_light = attempt(srgb_decode, srgb_encode, " in linear light");
  return in_light.empty() ? attempt(unchanged, unchanged, " in its codes") : in_light;
}

}  // namespace

Specimen::Specimen(const PartPair& pair)
    : pair_(pair),
      ys_(paired_positions(pair.height(), 24)),
      rows_(ys_.size() * (pair.reference.layout().row_bytes + pair.test.layout().row_bytes)) {}

std::uint8_t* Specimen::reference_row(std::size_t index) const {
  return rows_.data() + index * (pair_.reference.layout().row_bytes + pair_.test.layout().row_bytes);
}

std::uint8_t* Specimen::test_row(std::size_t index) const {
  return reference_row(index) + pair_.reference.layout().row_bytes;
}

void Specimen::keep(const RowPair& rows, int first_row, int count) {
  for (std::size_t i = 0; i < ys_.size(); ++i) {
    if (ys_[i] < first_row || ys_[i] >= first_row + count) continue;
    std::memcpy(reference_row(i), rows.reference[ys_[i]], pair_.reference.layout().row_bytes);
    std::memcpy(test_row(i), rows.test[ys_[i]], pair_.test.layout().row_bytes);
  }
}

std::string Specimen::likely_cause(const LeftOut& left_out) const {
  const std::vector<int> xs = paired_positions(pair_.width(), 32);
  const auto is_finite = [](const Rgba& color) { return std::isfinite(color[0] + color[1] + color[2]); };
  const auto sample_at = [&](int column, int row) -> Sample {
    const int x = xs[static_cast<std::size_t>(column)];
    const auto index = static_cast<std::size_t>(row);
    const Rgba reference = pair_.reference.rgba(reference_row(index), x);
    const Rgba test = pair_.test.rgba(test_row(index), x);
    return {reference, test, is_finite(reference) && is_finite(test) && !left_out.contains(x, ys_[index])};
  };
  std::vector<bool> row_is_unchanged(ys_.size());
  for (std::size_t i = 0; i < ys_.size() && pair_.reference.is_plain_rgba8() && pair_.test.is_plain_rgba8(); ++i) {
    row_is_unchanged[i] = std::memcmp(reference_row(i), test_row(i), pair_.reference.layout().row_bytes) == 0;
  }
  const Evidence evidence(pair_, sample_at, static_cast<int>(xs.size()), row_is_unchanged);
  for (const auto diagnose : {moved, recolored, scaled}) {
    if (std::string cause = diagnose(evidence); !cause.empty()) return cause;
  }
  return "";
}

}  // namespace lux::diff
