#include "luxprobe/sources/renders.h"

#include <algorithm>
#include <climits>
#include <cmath>

#include "luxprobe/base/error.h"
#include "luxprobe/image/read.h"
#include "luxprobe/judge/tolerance.h"
#include "luxprobe/sources/case_pictures.h"
#include "luxprobe/sources/close_up.h"
#include "luxprobe/sources/engine_image.h"
#include "luxprobe/sources/layout.h"
#include "luxprobe/sources/scene_files.h"

namespace lux::exchange {
namespace {

constexpr std::size_t least_seeds = 4;

std::vector<std::string> files_of(const std::string& stem) {
  std::vector<std::string> forms;
  for (const char* ending : {".exr", ".png", ".1.exr"}) {
    if (std::filesystem::exists(stem + ending)) forms.push_back(stem + ending);
  }
  if (forms.empty()) fail("there is no {}.exr or .png", stem);
  if (forms.size() > 1) fail("there are both {} and {}; remove the stale one", forms[0], forms[1]);
  if (forms.front() != stem + ".1.exr") return forms;

  const auto next = [&] { return fmt::format("{}.{}.exr", stem, forms.size() + 1); };
  while (std::filesystem::exists(next())) forms.push_back(next());
  if (forms.size() < least_seeds)
    fail("there is no {}; it takes {} renders or more to measure noise", next(), least_seeds);
  return forms;
}

// Renders that agree are one render, whose values are known a little less exactly.
void allow_for_spread(Allowance& allowance, const Values& spread) {
  for (std::size_t pixel = 0; pixel < spread.size(); ++pixel) {
    allowance.least[pixel] -= spread[pixel];
    allowance.most[pixel] += spread[pixel];
  }
}

bool agree_on(const CasePicture& picture, const Renders& renders, const Values& slack) {
  if (!picture.is_close_up) {
    return std::ranges::all_of(picture.facets,
                               [&](const auto& facet) { return renders.agree_at(facet.pixel, slack[facet.index]); });
  }
  for (std::size_t pixel = 0; pixel < renders.spread.size(); ++pixel) {
    if (!renders.agree_at(pixel, slack[picture.facets.front().index])) return false;
  }
  return true;
}

}  // namespace

bool Renders::agree_at(std::size_t pixel, const Rgb& slack) const {
  return !glm::any(
      glm::greaterThan(spread[pixel], tolerance::arithmetic.relative * glm::abs(mean.value[pixel]) + slack));
}

Renders read_renders(const Path& folder, const std::string& probe, const std::string& frame, const Camera& camera,
                     const Conventions& conventions) {
  const std::vector<std::string> files = files_of((folder / image_stem(probe, frame)).string());
  const auto read = [&](const std::string& file) {
    return observation_of_image(
        read_image(file), file, camera, [&] { return read_png_exposure(folder, probe, frame); }, conventions);
  };
  Renders renders{read(files.front())};
  Values& mean = renders.mean.value;
  Allowance& allowance = renders.mean.allowance.value();
  renders.noise = {Values(mean.size(), Rgb(0)), static_cast<int>(files.size())};
  renders.spread = renders.noise.variance;
  if (files.size() == 1) return renders;

  // Welford's running sums.
  Values least = mean;
  Values most = mean;
  Values& squares = renders.noise.variance;
  for (std::size_t seed = 1; seed < files.size(); ++seed) {
    const Observation next = read(files[seed]);
    for (std::size_t pixel = 0; pixel < mean.size(); ++pixel) {
      const Rgb& value = next.value[pixel];
      const auto count = static_cast<double>(seed + 1);
      const Rgb step = value - mean[pixel];
      mean[pixel] = (mean[pixel] * (count - 1) + value) / count;
      squares[pixel] += step * (value - mean[pixel]);
      least[pixel] = glm::min(least[pixel], value);
      most[pixel] = glm::max(most[pixel], value);
      allowance.least[pixel] += next.allowance->least[pixel];
      allowance.most[pixel] += next.allowance->most[pixel];
    }
  }
  const auto count = static_cast<double>(files.size());
  for (std::size_t pixel = 0; pixel < mean.size(); ++pixel) {
    allowance.least[pixel] /= count;
    allowance.most[pixel] /= count;
    for (const int i : {0, 1, 2}) {
      const bool is_finite = std::isfinite(mean[pixel][i]);  // If not, the mean itself is the finding.
      squares[pixel][i] = is_finite ? std::max(squares[pixel][i], 0.0) / (count * (count - 1)) : 0;
      renders.spread[pixel][i] = is_finite ? most[pixel][i] - least[pixel][i] : 0;
    }
  }
  return renders;
}

Observation observation_of_scene(const Question& question, Renders renders) {
  const std::vector<bool> counts = pixels_that_count(question);
  const Values& mean = renders.mean.value;
  // A narrow filter moves each sample a little, so half of what a rasteriser may drift is no noise either.
  const bool agree = std::ranges::all_of(question.covered(), [&](std::size_t pixel) {
    const auto step = [&](int x, int y) { return glm::abs(mean[question.pixel_beside(pixel, x, y)] - mean[pixel]); };
    const Rgb slope = glm::max(step(-1, 0), step(1, 0)) + glm::max(step(0, -1), step(0, 1));
    return !counts[pixel] || renders.agree_at(pixel, drift_pixels / 2 * slope);
  });
  Observation observation = std::move(renders.mean);
  observation.allowance->counts = counts;
  observation.allowance->drift_pixels = drift_pixels;
  if (agree) {
    allow_for_spread(*observation.allowance, renders.spread);
  } else {
    observation.noise = std::move(renders.noise);
  }
  return observation;
}

Observation observation_of_pictures(const Question& question, std::span<const Renders> pictures, const Laws& laws) {
  const Values black(question.size(), Rgb(0));
  Allowance allowance{black, black, std::vector(question.size(), true)};
  allowance.slack = placing_slack(question, laws);
  Observation observation{black};
  Noise noise{black, INT_MAX};
  Values spread = black;
  bool agree = true;
  for (std::size_t i = 0; i < pictures.size(); ++i) {
    const Renders& renders = pictures[i];
    const CasePicture& picture = question.pictures[i];
    for (const auto& [index, pixel] : picture.facets) {
      observation.value[index] = renders.mean.value[pixel];
      allowance.least[index] = renders.mean.allowance->least[pixel];
      allowance.most[index] = renders.mean.allowance->most[pixel];
      noise.variance[index] = renders.noise.variance[pixel];
      spread[index] = renders.spread[pixel];
    }
    if (agree_on(picture, renders, allowance.slack)) continue;
    agree = false;
    if (!picture.is_close_up) {
      noise.samples = std::min(noise.samples, renders.noise.samples);
      continue;
    }
    const std::size_t index = picture.facets.front().index;
    const Pooled pooled = pool_close_up(question, picture, renders, laws);
    // Black beside an edge has no noise, so its few pixels do not weaken the test of the others.
    const int pixels = pooled.variance == Rgb(0) ? static_cast<int>(renders.spread.size()) : pooled.pixels;
    noise.samples = std::min(noise.samples, renders.noise.samples * pixels);
    noise.variance[index] = pooled.variance;
    allowance.least[index] += pooled.value - observation.value[index];
    allowance.most[index] += pooled.value - observation.value[index];
    allowance.slack[index] += pooled.bend;
    observation.value[index] = pooled.value;
  }
  if (agree) {
    allow_for_spread(allowance, spread);
  } else {
    observation.noise = std::move(noise);
  }
  observation.allowance = std::move(allowance);
  return observation;
}

}  // namespace lux::exchange
