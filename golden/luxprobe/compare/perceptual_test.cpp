// FLIP and SSIM against their formulas, written here the slow and obvious way: two-dimensional sums in doubles.
#include <gmock/gmock.h>

#include <cmath>
#include <numbers>
#include <random>

#include "luxprobe/compare/comparison.h"
#include "luxprobe/compare/fast_math.h"
#include "luxprobe/image/color.h"
#include "luxprobe/image/read.h"
#include "luxprobe/image/samples.h"
#include "luxprobe/image/write.h"
#include "luxprobe/testing/testing.h"

namespace lux {
namespace {

using std::numbers::pi;
using Triple = std::array<double, 3>;

// Noise, of which the test image changes a band. 200x13 and 13x70 each cross the seam between two tiles.
std::pair<RgbImage, RgbImage> noisy_pair(int width, int height, float brightest) {
  std::mt19937 random(1);
  const auto sample = [&] { return brightest * std::pow(static_cast<float>(random() % 1000 + 1) / 1000, 3.0F); };
  RgbImage reference{width, height};
  for (int i = 0; i < 3 * width * height; ++i) reference.values.push_back(sample());
  RgbImage test = reference;
  for (std::size_t i = test.values.size() / 2; i < test.values.size(); i += 2) test.values[i] = sample();
  return {reference, test};
}

Triple at(const RgbImage& image, int x, int y) {
  const float* rgb =
      image.values.data() + 3 * (std::clamp(y, 0, image.height - 1) * image.width + std::clamp(x, 0, image.width - 1));
  return {rgb[0], rgb[1], rgb[2]};
}

Triple xyz_of(const Triple& c) {
  return {(0.41238656 * c[0] + 0.35759149 * c[1] + 0.18045049 * c[2]) / 0.950428545,
          0.21263682 * c[0] + 0.71518298 * c[1] + 0.07218020 * c[2],
          (0.01933062 * c[0] + 0.11919716 * c[1] + 0.95037259 * c[2]) / 1.088900371};
}

Triple hunt_lab(double x, double y, double z) {
  x *= 0.950428545;
  z *= 1.088900371;
  const auto unit = [](double value) { return std::clamp(value, 0.0, 1.0); };
  Triple f = xyz_of({unit(3.24100328 * x - 1.53739893 * y - 0.49861586 * z),
                     unit(-0.96922433 * x + 1.87593007 * y + 0.04155422 * z),
                     unit(0.05563942 * x - 0.20401120 * y + 1.05714893 * z)});
  for (double& t : f) t = t > std::pow(6.0 / 29, 3) ? std::cbrt(t) : t / (3 * std::pow(6.0 / 29, 2)) + 4.0 / 29;
  const double lightness = 116 * f[1] - 16;
  return {lightness, 5 * lightness * (f[0] - f[1]), 2 * lightness * (f[1] - f[2])};
}

struct Seen {
  Triple lab;
  double edge;
  double point;
};

// At 20 pixels per degree, every filter has a radius of 3.
constexpr double test_ppd = 20;

Seen seen_at(const RgbImage& image, int x, int y) {
  const double sigma = 0.041 * test_ppd;
  Triple sums{};
  Triple totals{};
  double features[4][2] = {};  // Of each filter, the positive taps and the negative ones.
  double weights[4][2] = {};
  for (int j = -3; j <= 3; ++j) {
    for (int i = -3; i <= 3; ++i) {
      const Triple c = xyz_of(at(image, x + i, y + j));
      const auto term = [&](double a, double b) {
        return a * std::sqrt(pi / b) * std::exp(-pi * pi * (i * i + j * j) / (test_ppd * test_ppd * b));
      };
      const Triple blur{term(1, 0.0047), term(1, 0.0053), term(34.1, 0.04) + term(13.5, 0.025)};
      const Triple opponent{c[1], c[0] - c[1], c[1] - c[2]};
      for (std::size_t k = 0; k < 3; ++k) {
        sums[k] += blur[k] * opponent[k];
        totals[k] += blur[k];
      }
      const double g = std::exp(-(i * i + j * j) / (2 * sigma * sigma));
      const double taps[] = {-i * g, -j * g, (i * i / (sigma * sigma) - 1) * g, (j * j / (sigma * sigma) - 1) * g};
      for (std::size_t k = 0; k < 4; ++k) {
        features[k][taps[k] > 0 ? 0 : 1] += taps[k] * c[1];
        weights[k][taps[k] > 0 ? 0 : 1] += taps[k];
      }
    }
  }
  const auto feature = [&](std::size_t k) { return features[k][0] / weights[k][0] - features[k][1] / weights[k][1]; };
  const double luminance = sums[0] / totals[0];
  return {hunt_lab(luminance + sums[1] / totals[1], luminance, luminance - sums[2] / totals[2]),
          std::hypot(feature(0), feature(1)), std::hypot(feature(2), feature(3))};
}

std::vector<double> plain_flip(const RgbImage& reference, const RgbImage& test) {
  std::vector<double> errors;
  for (int i = 0; i < reference.width * reference.height; ++i) {
    const Seen a = seen_at(reference, i % reference.width, i / reference.width);
    const Seen b = seen_at(test, i % reference.width, i / reference.width);
    const double e =
        std::pow(std::abs(a.lab[0] - b.lab[0]) + std::hypot(a.lab[1] - b.lab[1], a.lab[2] - b.lab[2]), 0.7) / 41.2761;
    const double color = e < 0.4 ? 0.95 * e / 0.4 : 0.95 + 0.05 * (e - 0.4) / 0.6;
    errors.push_back(std::pow(
        color, 1 - std::sqrt(std::max(std::abs(a.edge - b.edge), std::abs(a.point - b.point)) / std::numbers::sqrt2)));
  }
  return errors;
}

double mean_of(const std::vector<double>& values) {
  double sum = 0;
  for (const double value : values) sum += value;
  return sum / static_cast<double>(values.size());
}

TEST(Flip, MatchesTheFormulaAndGatesOnItsMean) {
  const ScratchDir folder;
  for (const auto& [width, height] : {std::pair{200, 13}, {13, 70}}) {
    const auto [reference, test] = noisy_pair(width, height, 1);
    write_png(folder / "a", reference);
    write_png(folder / "b", test);
    std::vector<double> errors =
        plain_flip(to_linear_rgb(read_image(folder / "a")), to_linear_rgb(read_image(folder / "b")));
    const double mean = mean_of(errors);
    const auto gated = [&](double limit) {
      return compare_files(folder / "a", folder / "b", {.max_flip = limit, .pixels_per_degree = test_ppd});
    };
    EXPECT_TRUE(gated(mean + 1e-5).same());
    EXPECT_FALSE(gated(mean - 1e-5).same());

    std::ranges::sort(errors);
    std::size_t median = 0;
    for (double sum = errors[0]; sum <= mean * width * height / 2;) sum += errors[++median];
    EXPECT_NEAR(gated(1).flip->weighted_median, errors[median], 1e-4);
    EXPECT_NEAR(gated(1).flip->max, errors.back(), 1e-5);
  }
}

TEST(Flip, HdrTakesTheWorstOfItsExposures) {
  auto [reference, test] = noisy_pair(8, 8, 100);
  std::ranges::fill(reference.values, 10.0F);
  std::fill_n(reference.values.begin(), 3, 60.0F);  // 2.6 stops above the median: three exposures.
  std::vector<double> worst(64);
  for (const double shown_at_85_percent : {60.0, std::sqrt(600.0), 10.0}) {
    const auto toned = [&](RgbImage image) {
      for (float& value : image.values) {
        const double v = 0.6 * value * 2.118874 / shown_at_85_percent;
        value = static_cast<float>(std::min(v * (2.51 * v + 0.03) / (v * (2.43 * v + 0.59) + 0.14), 1.0));
      }
      return image;
    };
    std::ranges::transform(worst, plain_flip(toned(reference), toned(test)), worst.begin(), std::ranges::max);
  }
  EXPECT_TRUE(
      compare_images(reference, test, {.max_flip = mean_of(worst) + 1e-5, .pixels_per_degree = test_ppd}).same());
  EXPECT_FALSE(
      compare_images(reference, test, {.max_flip = mean_of(worst) - 1e-5, .pixels_per_degree = test_ppd}).same());
}

TEST(Flip, ABlackReferenceHidesNothing) {
  RgbImage reference{8, 8, std::vector<float>(192)};
  const RgbImage lit{8, 8, std::vector<float>(192, 1e-3F)};
  for (const ToneMap tone_map : {ToneMap::aces, ToneMap::hable, ToneMap::reinhard}) {
    EXPECT_GT(compare_images(reference, lit, {.max_flip = 0, .tone_map = tone_map}).flip->mean, 0.9);
  }
  EXPECT_TRUE(compare_images(reference, reference, {.max_flip = 0}).same());
  std::fill_n(reference.values.begin(), 3, 1e-3F);
  EXPECT_GT(compare_images(reference, lit, {.max_flip = 0}).flip->mean, 0.8);
}

double plain_ssim(const RgbImage& reference, const RgbImage& test) {
  const auto luma = [](const Triple& c) {
    return 0.299 * srgb_encode(c[0]) + 0.587 * srgb_encode(c[1]) + 0.114 * srgb_encode(c[2]);
  };
  std::vector<double> windows;
  for (int y = 5; y < reference.height - 5; ++y) {
    for (int x = 5; x < reference.width - 5; ++x) {
      std::array<double, 6> sums{};
      for (int k = 0; k < 121; ++k) {
        const int i = k % 11 - 5;
        const int j = k / 11 - 5;
        const double a = luma(at(reference, x + i, y + j));
        const double b = luma(at(test, x + i, y + j));
        const double terms[] = {1, a, b, a * a, b * b, a * b};
        for (std::size_t t = 0; t < sums.size(); ++t) sums[t] += std::exp(-(i * i + j * j) / 4.5) * terms[t];
      }
      const double a = sums[1] / sums[0];
      const double b = sums[2] / sums[0];
      windows.push_back((2 * a * b + 1e-4) * (2 * (sums[5] / sums[0] - a * b) + 9e-4) /
                        ((a * a + b * b + 1e-4) * ((sums[3] + sums[4]) / sums[0] - a * a - b * b + 9e-4)));
    }
  }
  return mean_of(windows);
}

TEST(Ssim, MatchesTheFormulaAndGatesOnItsMean) {
  const ScratchDir folder;
  const auto [reference, test] = noisy_pair(200, 13, 1);
  write_png(folder / "a", reference);
  write_png(folder / "b", test);
  const double of_codes = plain_ssim(to_linear_rgb(read_image(folder / "a")), to_linear_rgb(read_image(folder / "b")));
  EXPECT_TRUE(compare_files(folder / "a", folder / "b", {.min_ssim = of_codes - 1e-6}).same());
  EXPECT_FALSE(compare_files(folder / "a", folder / "b", {.min_ssim = of_codes + 1e-6}).same());
  EXPECT_TRUE(compare_files(folder / "a", folder / "a", {.min_ssim = 1}).same());

  const auto [bright, changed] = noisy_pair(13, 70, 1e4);
  EXPECT_NEAR(*compare_images(bright, changed, {.min_ssim = 0}).ssim, plain_ssim(bright, changed), 1e-6);
  const RgbImage small = noisy_pair(10, 70, 1).first;
  EXPECT_THAT(error_of([&] { compare_images(small, small, {.min_ssim = 0}); }), testing::HasSubstr("11x11"));
}

TEST(FastMath, StaysNearTheLibrary) {
  for (int i = -800; i <= 800; ++i) {
    const float x = std::exp2(static_cast<float>(i) / 101);
    ASSERT_NEAR(diff::fast_cbrt(x) / std::cbrt(x), 1, 1e-6) << x;
    ASSERT_NEAR(diff::fast_pow(x, 0.7F) / std::pow(x, 0.7F), 1, 1e-6) << x;
  }
  EXPECT_EQ(diff::fast_pow(0, 0), 0);
}

}  // namespace
}  // namespace lux
