#include "luxprobe/suite/golden_noise.h"

#include <algorithm>
#include <cmath>

#include "luxprobe/base/error.h"
#include "luxprobe/judge/noise.h"
#include "luxprobe/suite/golden_allowance.h"
#include "luxprobe/suite/golden_image.h"

namespace lux {
namespace {

// One channel of the judged pixels. The golden is taken to be as noisy as the frame.
std::vector<NoisyValue> changes_of(const RgbImage& golden, const RgbImage& rendered, const RgbImage& noise,
                                   const FrameTruth& truth, std::size_t channel, bool is_scene) {
  std::vector<std::size_t> judged;
  double mean = 0;
  for (std::size_t i = channel; i < golden.values.size(); i += 3) {
    if (std::isinf(truth.scales.values[i])) continue;  // It lies on an outline.
    if (!(truth.scales.values[i] > 0) || (!std::isfinite(golden.values[i]) && !std::isfinite(rendered.values[i])))
      continue;
    judged.push_back(i);
    mean += (truth.values.values[i] - mean) / static_cast<double>(judged.size());
  }
  std::vector<NoisyValue> changes;
  for (const std::size_t i : judged) {
    const double weight = 1 / std::max<double>(truth.scales.values[i], is_scene ? mean : 0);
    const double approved = weight * golden.values[i];
    changes.push_back({.pixel = i / 3,
                       .expected = std::abs(approved),
                       .error = weight * rendered.values[i] - approved,
                       .variance = 2 * std::pow(weight * noise.values[i], 2),
                       .slack = std::ldexp(std::abs(approved), -golden_bits)});
  }
  return changes;
}

double distance_from_truth(const RgbImage& image, const FrameTruth& truth) {
  double sum = 0;
  for (std::size_t i = 0; i < image.values.size(); ++i) {
    if (truth.scales.values[i] > 0) sum += (image.values[i] - truth.values.values[i]) / truth.scales.values[i];
  }
  return std::abs(sum);
}

}  // namespace

CheckResult compare_noisy_with_golden(const RgbImage& golden, const RgbImage& rendered, const FrameResult& frame,
                                      const Path& out_dir) {
  const RgbImage noise = read_rgb(out_dir / frame.noise.values);
  const FrameTruth truth = read_truth(frame, out_dir);
  if (noise.values.size() != golden.values.size() || truth.scales.values.size() != golden.values.size()) {
    fail("the files of the frame {} are damaged; judge it again", frame.name);
  }
  Bias bias;
  for (const std::size_t channel : {0U, 1U, 2U}) {
    bias = worse_of(bias, bias_of(changes_of(golden, rendered, noise, truth, channel, frame.rasterised),
                                  frame.noise_samples.value_or(1), frame.width, frame.height));
  }
  CheckResult check{
      .name = "golden " + frame.name,
      .measured = bias.share,
      .limit = tolerance::bias.relative,
      .unit = std::string(bias.kind),
      .basis = fmt::format("{}; a change of {:.2g}% would be caught", tolerance::bias.basis, 100 * bias.least_caught),
      .after_allowance = bias.beyond_noise,
      .frames = {frame.name}};
  if (count_not_finite(rendered) > count_not_finite(golden)) {
    check.message = check.cause = "NaN or infinite where the approved values are not";
  } else if (!is_within_limit(check)) {
    const bool is_closer = distance_from_truth(rendered, truth) < distance_from_truth(golden, truth);
    check.message = check.cause =
        fmt::format("changed since the approval, {} the truth", is_closer ? "toward" : "away from");
  } else {
    check.status = Status::pass;
  }
  return check;
}

}  // namespace lux
