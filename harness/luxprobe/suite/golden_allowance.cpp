#include "luxprobe/suite/golden_allowance.h"

#include <algorithm>
#include <cmath>

#include "luxprobe/base/median.h"
#include "luxprobe/suite/golden_image.h"

namespace lux {
namespace {

constexpr double golden_rounding = 1.0 / (1 << golden_bits);  // At most, relative to the stored value.

// Near this, drivers differ in whether they flush a product to zero.
constexpr double least_kept = 1e-30;

// For a frame that has no scales: where light fades to nothing, errors stop shrinking with it. White is the lower of
// the picture's and the brightest value, so that a badly exposed frame is not all darkness.
double darkness_of(const RgbImage& image, double exposure) {
  double brightest = 0;
  for (const float value : image.values) {
    if (std::isfinite(value)) brightest = std::max<double>(brightest, std::abs(value));
  }
  return (exposure > 0 ? std::min(brightest, 1 / exposure) : brightest) / (1 << 13);
}

// `allowance` takes the size of a finite value, and its index.
std::vector<float> for_each_value(const RgbImage& golden, const auto& allowance) {
  std::vector<float> all(golden.values.size());
  for (std::size_t i = 0; i < all.size(); ++i) {
    const double size = std::isfinite(golden.values[i]) ? std::abs(golden.values[i]) : 0;
    all[i] = static_cast<float>(allowance(size, i) + least_kept);
  }
  return all;
}

// How many times as bright as the truth the golden typically is. A shader may have units of its own.
double typical_gain(const RgbImage& golden, const FrameTruth& truth) {
  std::vector<double> gains;
  for (std::size_t i = 0; i < golden.values.size(); ++i) {
    const double gain = double{golden.values[i]} / truth.values.values[i];
    const bool is_well_lit = truth.values.values[i] > truth.scales.values[i] / 10;
    if (is_well_lit && std::isfinite(gain) && gain > 0) gains.push_back(gain);
  }
  return median_if_any(std::move(gains)).value_or(1);
}

}  // namespace

FrameTruth read_truth(const FrameResult& frame, const Path& out_dir) {
  const auto read = [&](const ImageFiles& files) {
    RgbImage image = files.values.empty() ? RgbImage() : read_rgb(out_dir / files.values);
    return image.width == frame.width && image.height == frame.height ? image : RgbImage();
  };
  FrameTruth truth{read(frame.reference), read(frame.golden_scale.values.empty() ? frame.scale : frame.golden_scale)};
  if (truth.values.values.empty()) truth.scales = {};
  return truth;
}

std::vector<float> least_allowances(const RgbImage& golden) {
  return for_each_value(golden, [](double size, std::size_t) { return (golden_rounding + driver_allowance) * size; });
}

std::vector<float> allowances(const RgbImage& golden, const FrameResult& frame, const FrameTruth& truth) {
  const double darkness = darkness_of(golden, frame.exposure) / driver_allowance;
  const bool has_scales = truth.scales.values.size() == golden.values.size();
  const double typical = has_scales ? typical_gain(golden, truth) : 1;
  return for_each_value(golden, [&](double size, std::size_t i) {
    // Nothing is judged on the background, nor where no light can fall.
    double floor = has_scales && !frame.rasterised ? 0 : darkness;
    if (has_scales && truth.scales.values[i] > 0) {
      // The scale is the truth's. Where the shader gives a hundredth of the truth, its rounding is as much smaller, and
      // a share of the truth would hide half its value. Below that, it is fading to nothing by a law of its own.
      const double true_value = truth.values.values[i];
      const double gain = true_value > 0 ? std::clamp(size / true_value, typical / 100, typical) : typical;
      floor = gain * truth.scales.values[i];
    }
    return golden_rounding * size + driver_allowance * std::max(size, floor);
  });
}

std::vector<float> allowances_of_release(const RgbImage& golden, const FrameResult& frame) {
  const double darkness = darkness_of(golden, frame.exposure);
  return for_each_value(golden, [&](double size, std::size_t) { return darkness + (1.0 / 256 + 1e-3) * size; });
}

}  // namespace lux
