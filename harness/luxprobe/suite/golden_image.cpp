#include "luxprobe/suite/golden_image.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>

#include "luxprobe/base/error.h"
#include "luxprobe/base/median.h"
#include "luxprobe/compare/comparison.h"
#include "luxprobe/image/read.h"
#include "luxprobe/image/samples.h"
#include "luxprobe/image/write.h"
#include "luxprobe/judge/outlines.h"
#include "luxprobe/suite/golden_allowance.h"
#include "luxprobe/suite/golden_noise.h"

namespace lux {
namespace {

constexpr float unbounded = std::numeric_limits<float>::infinity();

bool is_not_finite(float value) { return !std::isfinite(value); }
bool is_impossible(float value) { return !std::isfinite(value) || value < 0; }

bool pixel_is(const RgbImage& image, std::size_t pixel, bool (*what)(float)) {
  return std::ranges::any_of(std::span(image.values).subspan(3 * pixel, 3), what);
}

int count_pixels(const RgbImage& image, bool (*what)(float)) {
  int count = 0;
  for (std::size_t pixel = 0; pixel < image.values.size() / 3; ++pixel) count += pixel_is(image, pixel, what) ? 1 : 0;
  return count;
}

// Drivers differ in whether an overflow ends as NaN or as infinity, so all that is not finite is one value.
float distance_between(float a, float b) {
  if (std::isfinite(a) && std::isfinite(b)) return std::abs(a - b);
  return std::isfinite(a) == std::isfinite(b) ? 0 : unbounded;
}

// For each value, the largest step to the same channel of a pixel beside, above or below.
std::vector<float> steps_of(const RgbImage& image) {
  const std::size_t row = 3 * static_cast<std::size_t>(image.width);
  std::vector<float> steps(image.values.size());
  const auto note = [&](std::size_t a, std::size_t b) {
    const float step = distance_between(image.values[a], image.values[b]);
    // A number beside a NaN is no less exact for that.
    if (step != unbounded || !std::isfinite(image.values[a])) steps[a] = std::max(steps[a], step);
    if (step != unbounded || !std::isfinite(image.values[b])) steps[b] = std::max(steps[b], step);
  };
  for (std::size_t i = 0; i < steps.size(); ++i) {
    if (i % row >= 3) note(i - 3, i);
    if (i >= row) note(i - row, i);
  }
  return steps;
}

struct Changes {
  std::vector<std::size_t> pixels;  // The one that is furthest past its allowance comes first.
  int allowed = 0;
};

Changes changes_beyond(const std::vector<float>& allowance, const RgbImage& golden, const RgbImage& rendered) {
  Changes changes;
  double most = 0;
  for (std::size_t pixel = 0; pixel < allowance.size() / 3; ++pixel) {
    double excess = 0;
    for (std::size_t i = 3 * pixel; i < 3 * pixel + 3; ++i) {
      if (allowance[i] == unbounded) continue;
      excess = std::max(excess, double{distance_between(golden.values[i], rendered.values[i])} / allowance[i]);
    }
    if (excess <= 1) continue;
    changes.pixels.push_back(pixel);
    if (excess > most) std::swap(changes.pixels.front(), changes.pixels.back());
    most = std::max(most, excess);
  }
  return changes;
}

// Where a rasteriser puts a vertex is known only to its drift. So each value may move by that share of the step to its
// neighbour, and about that share of the pixels along an edge may fall on its other side. The probe's own checks still
// hold all those pixels to the reference, which shades the surfaces that were really drawn.
Changes changes_beyond_drift(std::vector<float> allowance, const RgbImage& golden, const RgbImage& rendered) {
  const std::vector<float> steps = steps_of(golden);
  float darkest = 0;
  float brightest = 0;
  for (const float value : golden.values) {
    if (std::isfinite(value))
      std::tie(darkest, brightest) = std::pair(std::min(darkest, value), std::max(brightest, value));
  }

  std::vector<bool> on_edge(steps.size() / 3);
  std::vector<bool> within_step(on_edge.size(), true);
  std::vector<bool> of_this_scene(on_edge.size(), true);
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const float value = rendered.values[i];
    const float size = std::isfinite(golden.values[i]) ? std::abs(golden.values[i]) : 0;
    // A pixel on an outline may show any surface of the scene, but nothing else.
    if (allowance[i] == unbounded && !(value <= 2 * brightest && value >= 2 * darkest)) {
      allowance[i] = static_cast<float>(2 * driver_allowance) * size + std::numeric_limits<float>::min();
    }
    if (steps[i] > allowance[i] + size / 10) on_edge[i / 3] = true;
    // An edge between surfaces of nearly one colour goes unmarked, but crossing it changes a pixel by about its step.
    if (distance_between(golden.values[i], value) > 2 * steps[i] + allowance[i]) within_step[i / 3] = false;
    // What lies across an edge is a surface of this scene. A firefly or a new NaN, which silhouettes are prone to, is
    // not.
    if (!(value <= 2 * brightest && value >= 2 * darkest - allowance[i])) of_this_scene[i / 3] = false;
    if (std::isfinite(steps[i])) allowance[i] += vertex_drift * steps[i];
  }

  Changes changes = changes_beyond(allowance, golden, rendered);
  // An edge is marked on both its sides, and moves by half the drift at most. The cap is for frames that are all edges.
  const auto crossings =
      static_cast<int>(vertex_drift / 2 * static_cast<float>(std::count(on_edge.begin(), on_edge.end(), true)));
  const int allowed = std::min(crossings + 2, (golden.width + golden.height) / 8);
  if (std::ssize(changes.pixels) > allowed) return changes;
  Changes elsewhere = changes;
  std::erase_if(elsewhere.pixels, [&](std::size_t i) { return (on_edge[i] || within_step[i]) && of_this_scene[i]; });
  return elsewhere.pixels.empty() ? Changes{changes.pixels, allowed} : elsewhere;
}

// Rounding picks the side of a knife edge, so no value is held, and a NaN may come or go with the driver. On the driver
// that made the golden no case may get worse. On another, as many may as were impossible already.
Changes changes_on_knife_edges(const Golden& golden, const RgbImage& rendered) {
  Changes changes{.allowed = golden.of_another_driver ? count_impossible(golden.image) : 0};
  for (std::size_t pixel = 0; pixel < rendered.values.size() / 3; ++pixel) {
    const auto became = [&](bool (*what)(float)) {
      return pixel_is(rendered, pixel, what) && !pixel_is(golden.image, pixel, what);
    };
    if (became(is_not_finite) || became(is_impossible)) changes.pixels.push_back(pixel);
  }
  if (count_not_finite(golden.image) == 0 && count_not_finite(rendered) > 0) changes.allowed = 0;
  return changes;
}

// "away from the truth", by a count of the changed pixels at which the truth is known. Empty if it is at none.
std::string direction_of(const Changes& changes, const RgbImage& golden, const RgbImage& rendered,
                         const FrameResult& frame, const FrameTruth& truth) {
  if (truth.values.values.size() != golden.values.size()) return "";
  const auto stride = static_cast<std::size_t>(std::max(frame.reference_stride, 1));
  const auto width = static_cast<std::size_t>(golden.width);
  std::size_t closer = 0;
  std::size_t further = 0;
  for (const std::size_t pixel : changes.pixels) {
    if (pixel % width % stride != stride / 2 || pixel / width % stride != stride / 2) continue;
    const auto error_of = [&](const RgbImage& image) {
      double sum = 0;
      for (std::size_t i = 3 * pixel; i < 3 * pixel + 3; ++i)
        sum += distance_between(image.values[i], truth.values.values[i]);
      return sum;
    };
    ++(error_of(rendered) < error_of(golden) ? closer : further);
  }
  if (closer + further == 0) return "";
  if (closer >= 9 * further) return "toward the truth";
  return further >= 9 * closer ? "away from the truth" : "partly toward the truth and partly away from it";
}

// The median, over the changed pixels that have one, of the largest relative change of a channel.
std::optional<double> typical_change(const Changes& changes, const RgbImage& golden, const RgbImage& rendered) {
  std::vector<double> shares;
  for (const std::size_t pixel : changes.pixels) {
    double share = 0;
    for (std::size_t i = 3 * pixel; i < 3 * pixel + 3; ++i) {
      if (golden.values[i] != 0) share = std::max<double>(share, std::abs(rendered.values[i] / golden.values[i] - 1));
    }
    if (share > 0 && std::isfinite(share)) shares.push_back(share);
  }
  return median_if_any(std::move(shares));
}

void explain_changes(CheckResult& check, const Changes& changes, const RgbImage& golden, const RgbImage& rendered,
                     const FrameResult& frame, const FrameTruth& truth) {
  const auto is_new_nan = [&](std::size_t pixel) {
    return pixel_is(rendered, pixel, is_not_finite) && !pixel_is(golden, pixel, is_not_finite);
  };
  const auto first_nan = std::ranges::find_if(changes.pixels, is_new_nan);
  const std::size_t worst = first_nan != changes.pixels.end() ? *first_nan : changes.pixels.front();
  const auto rgb = [&](const RgbImage& image) {
    return std::array<double, 3>{image.values[3 * worst], image.values[3 * worst + 1], image.values[3 * worst + 2]};
  };
  const auto width = static_cast<std::size_t>(golden.width);
  check.worst_pixel = {frame.name, static_cast<int>(worst % width), static_cast<int>(worst / width), rgb(rendered),
                       rgb(golden)};

  const std::string direction = direction_of(changes, golden, rendered, frame, truth);
  check.cause = first_nan != changes.pixels.end() ? "NaN or infinite where the approved values are not"
                : frame.on_knife_edges            ? "negative where the approved values are not"
                : direction.empty()               ? "changed since the approval"
                                                  : "changed since the approval, " + direction;
  check.message = check.cause;
  if (frame.on_knife_edges) return;
  check.typical_error = typical_change(changes, golden, rendered);
  const std::string pattern = compare_images(golden, rendered, {.relative = 2 * driver_allowance}).likely_cause;
  if (!pattern.empty()) check.message += "\nlikely cause: " + pattern;
}

std::string basis_of(const Golden& golden, const FrameResult& frame) {
  if (frame.on_knife_edges) return "on knife edges, no new case may be negative or not finite";
  return fmt::format("a pixel differs past 0.5% of {}, for the golden's rounding and the driver's{}",
                     golden.of_release ? "its value and 1/8192 of white" : "its own scale",
                     frame.rasterised ? ", after a drift of 1/16 pixel; a few on edges may" : "");
}

}  // namespace

RgbImage read_rgb(const Path& file) { return to_linear_rgb(read_image(file)); }

int count_not_finite(const RgbImage& image) { return count_pixels(image, is_not_finite); }
int count_impossible(const RgbImage& image) { return count_pixels(image, is_impossible); }

void write_golden(const Path& file, RgbImage image, const FrameResult& frame) {
  for (float& value : image.values) {
    if (!std::isfinite(value) || value == 0) continue;
    const double step = std::ldexp(1.0, std::ilogb(value) + 1 - golden_bits);
    const double rounded = std::round(value / step) * step;
    if (std::abs(rounded) <= std::numeric_limits<float>::max()) value = static_cast<float>(rounded);
    if (frame.on_knife_edges) value = value < 0 ? -1 : 0;
  }
  write_exr(file, image, ExrCompression::pxr24);
}

CheckResult compare_with_golden(const Golden& golden, const FrameResult& frame, const Path& out_dir) {
  const RgbImage rendered = read_rgb(out_dir / frame.rendered.values);
  const RgbImage& approved = golden.image;
  CheckResult check{.name = "golden " + frame.name, .unit = "differing pixels", .basis = basis_of(golden, frame)};
  check.frames = {frame.name};
  if (rendered.width != approved.width || rendered.height != approved.height) {
    check.measured = static_cast<double>(rendered.width) * rendered.height;
    check.message = fmt::format("it is {}x{}, and its golden {}x{}", rendered.width, rendered.height, approved.width,
                                approved.height);
    return check;
  }

  if (frame.noise_samples && !frame.on_knife_edges)
    return compare_noisy_with_golden(approved, rendered, frame, out_dir);

  FrameTruth truth;
  Changes changes = frame.on_knife_edges ? changes_on_knife_edges(golden, rendered)
                                         : changes_beyond(golden.of_release ? allowances_of_release(approved, frame)
                                                                            : least_allowances(approved),
                                                          approved, rendered);
  if (!changes.pixels.empty() && !frame.on_knife_edges) {
    truth = read_truth(frame, out_dir);
    const std::vector<float> allowance =
        golden.of_release ? allowances_of_release(approved, frame) : allowances(approved, frame, truth);
    changes = frame.rasterised ? changes_beyond_drift(allowance, approved, rendered)
                               : changes_beyond(allowance, approved, rendered);
  }
  check.measured = static_cast<double>(changes.pixels.size());
  check.limit = changes.allowed;
  check.status = is_within_limit(check) ? Status::pass : Status::fail;
  if (check.status == Status::fail) explain_changes(check, changes, approved, rendered, frame, truth);
  return check;
}

}  // namespace lux
