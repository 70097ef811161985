#include "luxprobe/diagnosis/image_faults.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>

#include "luxprobe/image/color.h"

namespace lux::diagnosis {
namespace {

// An explanation must leave less than this share of the error that a mere factor leaves.
constexpr double convincing = 0.2;
constexpr double least_error_to_explain = 2e-3;

// The green channel of the pixels that count: that is enough to see a pattern.
struct Samples {
  std::vector<std::size_t> pixels;
  std::vector<double> stored;
  std::vector<double> expected;
};

struct Explanation {
  double residual;
  std::string text;
};

using Series = std::function<double(std::size_t sample)>;

double residual(const Samples& samples, const Series& stored, const Series& model) {
  double error = 0;
  double total = 0;
  for (std::size_t i = 0; i < samples.pixels.size(); ++i) {
    const double value = stored(i);
    error += std::abs(value - model(i));
    total += std::abs(value);
  }
  return total > 0 ? error / total : INFINITY;
}

// What is left after the best constant factor, so that a wrong exposure hides no other fault.
double residual_after_a_factor(const Samples& samples, const Series& stored) {
  double stored_sum = 0;
  double expected_sum = 0;
  for (std::size_t i = 0; i < samples.pixels.size(); ++i) {
    stored_sum += stored(i);
    expected_sum += samples.expected[i];
  }
  return residual(samples, stored, [&](std::size_t i) { return samples.expected[i] * stored_sum / expected_sum; });
}

Explanation flip(const Frame& frame, const Values& stored, const Samples& samples, bool rows, bool columns,
                 std::string text) {
  const auto flipped = [&](std::size_t i) {
    const int x = static_cast<int>(samples.pixels[i]) % frame.width;
    const int y = static_cast<int>(samples.pixels[i]) / frame.width;
    return stored[frame.index_of(columns ? frame.width - 1 - x : x, rows ? frame.height - 1 - y : y)].g;
  };
  return {residual_after_a_factor(samples, flipped), std::move(text)};
}

// Least squares on the reference and its two gradients: one step of Lucas and Kanade's registration (1981).
Explanation offset(const Frame& frame, const Samples& samples) {
  const auto terms = [&](std::size_t i) {
    const auto at = [&](int x, int y) { return frame.reference[frame.pixel_beside(samples.pixels[i], x, y)].g; };
    return Vec3(at(0, 0), (at(-1, 0) - at(1, 0)) / 2, (at(0, -1) - at(0, 1)) / 2);
  };
  glm::dmat3 normal_matrix(0);
  Vec3 right_side(0);
  for (std::size_t i = 0; i < samples.pixels.size(); ++i) {
    normal_matrix += glm::outerProduct(terms(i), terms(i));
    right_side += terms(i) * samples.stored[i];
  }
  const Vec3 fit = glm::inverse(normal_matrix) * right_side;
  const Vec2 shift = Vec2(fit.y, fit.z) / fit.x;
  if (!(glm::length(shift) > 0.25 && glm::length(shift) < 2)) return {INFINITY};
  const Vec2 halves = glm::abs(shift) * 2.0;
  const bool is_half = glm::distance(halves, glm::round(halves)) < 0.2 && std::round(std::max(halves.x, halves.y)) == 1;
  return {residual(
              samples, [&](std::size_t i) { return samples.stored[i]; },
              [&](std::size_t i) { return glm::dot(fit, terms(i)); }),
          fmt::format("the image is offset by {:.2f} pixels to the right and {:.2f} down{}", shift.x, shift.y,
                      is_half ? ": a half-pixel offset? Sample at the centres of the pixels, without jitter" : "")};
}

double hable(double x) { return (x * (0.15 * x + 0.05) + 0.004) / (x * (0.15 * x + 0.5) + 0.06) - 0.02 / 0.3; }

struct Curve {
  std::string_view name;
  double (*apply)(double);
};
constexpr Curve curves[] = {
    {"sRGB encoding, one time too many", srgb_encode},
    {"sRGB decoding, one time too many", srgb_decode},
    {"a gamma of 2.2", [](double x) { return std::pow(x, 1 / 2.2); }},
    {"Reinhard", [](double x) { return x / (1 + x); }},
    {"Reinhard, then sRGB", [](double x) { return srgb_encode(x / (1 + x)); }},
    {"Narkowicz's ACES",
     [](double x) { return std::min(x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14), 1.0); }},
    {"Hill's ACES",
     [](double x) {
       return std::clamp((x * (x + 0.0245786) - 9.0537e-5) / (x * (0.983729 * x + 0.432951) + 0.238081), 0.0, 1.0);
     }},
    {"Hable's filmic curve", [](double x) { return hable(x) / hable(11.2); }},
};

// Each curve rises, so the exposure before it is the one that makes the sums agree.
Explanation tone_curve(const Samples& samples, const Curve& curve) {
  const std::size_t step = samples.pixels.size() / 200 + 1;
  double low = -40;
  double high = 40;  // Stops.
  while (high - low > 1e-4) {
    const double middle = (low + high) / 2;
    double excess = 0;
    for (std::size_t i = 0; i < samples.pixels.size(); i += step)
      excess += curve.apply(samples.expected[i] * std::exp2(middle)) - samples.stored[i];
    (excess > 0 ? high : low) = middle;
  }
  const double exposure = std::exp2(low);
  return {residual(
              samples, [&](std::size_t i) { return samples.stored[i]; },
              [&](std::size_t i) { return curve.apply(samples.expected[i] * exposure); }),
          fmt::format("the image has been through a tone curve, much like {}; turn tone mapping off, and check how the "
                      "file is encoded",
                      curve.name)};
}

Explanation clipping(const Samples& samples) {
  const double ceiling = std::ranges::max(samples.stored);
  if (std::ranges::count(samples.stored, ceiling) < 5) return {INFINITY};
  return {
      residual(
          samples, [&](std::size_t i) { return samples.stored[i]; },
          [&](std::size_t i) { return std::min(samples.expected[i], ceiling); }),
      fmt::format("the image is clipped at {0:.6g}; render to a float target, or declare clip = {0:.6g} in the budgets",
                  ceiling)};
}

// A fault of the lighting changes slowly from pixel to pixel, or keeps its sign. Noise does neither.
bool looks_like_noise(const Frame& frame) {
  const Values best = best_allowed(frame, frame.truth, frame.observation);
  const auto sign_at = [&](std::size_t pixel) {
    const double error = best[pixel].g - frame.reference[pixel].g;
    return std::abs(error) > 1e-5 * frame.truth.scale[pixel].g ? std::copysign(1.0, error) : 0;
  };
  double wrong = 0;
  double lean = 0;
  double pairs = 0;
  double alike = 0;
  double before = 0;
  for (const std::size_t pixel : frame.judged()) {
    const double sign = sign_at(pixel);
    wrong += std::abs(sign);
    lean += sign;
    pairs += std::abs(sign * before);
    alike += sign * before;
    before = sign;
  }
  return pairs >= 64 && std::abs(lean) < wrong / 2 && std::abs(alike) < pairs / 3;
}

}  // namespace

std::string explain_image(const Frame& frame) {
  // Neighbours among point cases have nothing to do with each other.
  if (!frame.scene || !frame.observation.allowance || frame.truth.origin == Truth::Origin::own_brdf) return "";
  if (!frame.observation.noise && looks_like_noise(frame)) {
    return "the error looks like noise; render with four seeds or more, into FRAME.1.exr, FRAME.2.exr and so on";
  }
  if (frame.truth.origin != Truth::Origin::lights) return "";
  // A map that is turned, mirrored or clamped would pass for an image that is.
  if (std::ranges::count(frame.lights, LightType::environment, &Light::type) > 0) return "";
  const double gain = frame.observation.allowance->stored_per_nit;
  Values stored = frame.rendered;
  for (Rgb& value : stored) value *= gain;
  Samples samples;
  for (const std::size_t pixel : frame.judged()) {
    samples.pixels.push_back(pixel);
    samples.stored.push_back(stored[pixel].g);
    samples.expected.push_back(frame.reference[pixel].g * gain);
  }
  if (samples.stored.empty() || std::ranges::min(samples.stored) == std::ranges::max(samples.stored)) return "";
  const double unexplained = residual_after_a_factor(samples, [&](std::size_t i) { return samples.stored[i]; });
  if (!(unexplained > least_error_to_explain) || std::isinf(unexplained)) return "";

  // From the simplest; a later one must do clearly better to take its place.
  std::vector<Explanation> explanations = {
      flip(frame, stored, samples, true, false,
           R"(the image is flipped upside down; write the top row first, or declare rows = "bottom-up")"),
      flip(frame, stored, samples, false, true, "the image is flipped left to right; is the engine left-handed?"),
      flip(frame, stored, samples, true, true,
           "the image is flipped both ways, which is half a turn; is the camera's up reversed?"),
      clipping(samples), offset(frame, samples)};
  for (const Curve& curve : curves) explanations.push_back(tone_curve(samples, curve));
  Explanation best{unexplained * convincing};
  for (const Explanation& each : explanations) {
    if (each.residual < best.residual * (best.text.empty() ? 1 : 0.5)) best = each;
  }
  return best.text;
}

}  // namespace lux::diagnosis
