#include "luxprobe/judge/check.h"

#include <fmt/core.h>

#include "luxprobe/judge/noise.h"
#include "luxprobe/lights/light_json.h"
#include "luxprobe/model/occluders.h"

namespace lux {
namespace {

// A case carries all its occluders, and with more of them it is no line that one could paste.
bool fits_on_a_line(const Light& light) { return !light.occluders || light.occluders->triangles.size() <= 512; }

CheckResult check_bias(std::string name, const Frame& frame) {
  const Bias bias = bias_of(frame, frame.truth, frame.observation);
  CheckResult check{
      .name = std::move(name),
      .measured = bias.share,
      .limit = tolerance::bias.relative,
      .unit = std::string(bias.kind),
      .basis = fmt::format("{}; a bias of {:.2g}% would be caught", tolerance::bias.basis, 100 * bias.least_caught),
      .if_black = 1,
      .after_allowance = bias.beyond_noise};
  check.status = is_within_limit(check) ? Status::pass : Status::fail;
  if (check.status == Status::pass && bias.least_caught > bias_to_catch) {
    check.status = Status::missing;
    check.message = fmt::format(
        "{} is too noisy to judge: the least bias that would show is {:.3g}%, and {:g}% must; render it with "
        "more samples or more seeds",
        frame.name, 100 * bias.least_caught, 100 * bias_to_catch);
    return check;
  }
  note_worst_pixel(check, frame, bias.pixel);
  return check;
}

}  // namespace

CheckResult check_match(std::string name, const Frame& frame, const Metric& metric, const Tolerance& tolerance) {
  if (frame.observation.noise && !frame.judged().empty()) return check_bias(std::move(name), frame);
  FrameError error = metric.measure(frame.truth, frame.rendered);
  CheckResult check{.name = std::move(name),
                    .measured = error.value,
                    .limit = tolerance.relative,
                    .unit = std::string(metric.unit),
                    .basis = std::string(tolerance.basis),
                    .if_black = metric.if_black(frame.truth)};
  if (frame.observation.allowance) {
    const FrameError least = metric.measure(frame.truth, best_allowed(frame, frame.truth, frame.observation));
    check.after_allowance = least.value;
    if (!(least.value <= tolerance.relative)) error = least;  // Point to a pixel that is wrong even so.
  }
  check.status = is_within_limit(check) ? Status::pass : Status::fail;
  if (frame.size() > 0) note_worst_pixel(check, frame, error.pixel);
  return check;
}

void note_worst_pixel(CheckResult& check, const Frame& frame, std::size_t pixel) {
  const int x = static_cast<int>(pixel) % frame.width;
  const int y = static_cast<int>(pixel) / frame.width;
  const auto channels = [](const Rgb& color) { return std::array{color.r, color.g, color.b}; };
  check.worst_pixel = {frame.name, x, y, channels(frame.rendered[pixel]), channels(frame.reference[pixel])};
  if (frame.objects[pixel] != no_object && frame.lights_at(pixel).size() == 1 &&
      frame.truth.origin == Truth::Origin::lights && fits_on_a_line(frame.lights_at(pixel).front())) {
    const Case worst{frame.lights_at(pixel).front(), frame.surfaces[pixel]};
    check.worst_case = format_case(fmt::format("{} ({}, {})", frame.name, x, y), worst);
  }
}

}  // namespace lux
