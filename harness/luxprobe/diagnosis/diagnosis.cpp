#include "luxprobe/diagnosis/diagnosis.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "luxprobe/diagnosis/patterns.h"
#include "luxprobe/judge/dump.h"
#include "luxprobe/lights/units.h"

namespace lux {
namespace {

using diagnosis::Reading;
using diagnosis::Readings;

bool is_black(const Reading& reading) { return reading.measured() == Rgb(0); }

bool is_not_finite(const Reading& reading) { return std::isinf(reading.error); }
bool is_too_bright(const Reading& reading) { return luminance(reading.measured()) > luminance(reading.expected()); }

// What the wrong readings have in common, as the start of a sentence.
std::string symptom_of(const Readings& wrong) {
  if (std::ranges::all_of(wrong, is_not_finite)) return "not finite";
  if (std::ranges::all_of(wrong, is_black)) return "black";
  if (std::ranges::none_of(wrong, &Reading::lit)) return "lit where it should be dark,";
  if (const auto factor = diagnosis::common_factor(wrong)) return factor->statement + ",";
  if (std::ranges::all_of(wrong, is_too_bright)) return "too bright";
  return std::ranges::none_of(wrong, is_too_bright) ? "too dark" : "wrong";
}

// Where the readings are whose error is at least `least_error`.
std::string describe_region(Readings readings, double least_error, std::string_view adverb) {
  for (Reading& each : readings) each.error = each.error >= least_error ? each.error : 0;
  const std::optional<std::string> region = diagnosis::confined_to(readings);
  return region ? fmt::format("{} {} {}", symptom_of(diagnosis::wrong_ones(readings)), adverb, *region) : "";
}

std::string describe_pattern(const Readings& readings) {
  const Readings wrong = diagnosis::wrong_ones(readings);
  const std::vector<std::string_view> causes = diagnosis::reproduced_by(readings);
  std::string text;
  if (!wrong.empty() && std::ranges::all_of(readings, is_black)) {
    text = "all black: was the light not loaded?";
  } else if (const auto factor = diagnosis::common_factor(readings)) {
    text = factor->statement + (readings.front().approximate() ? " as a rule" : " everywhere");
    if (!factor->guess.empty()) text += fmt::format(": {}", factor->guess);
  }
  // Where many causes fit, these frames cannot tell them apart.
  if (causes.size() <= 2) {
    for (const std::string_view cause : causes)
      text += fmt::format("{}{}", text.empty() ? "" : text.ends_with('?') ? " Or " : "; or ", cause);
  }
  if (!text.empty() || wrong.empty()) return text;

  // A NaN has a cause of its own, whatever else is off. And a large error may stand out from a small one all round.
  const double largest = std::ranges::max(wrong, {}, &Reading::error).error;
  if (std::isinf(largest)) return describe_region(readings, largest, "only");
  text = describe_region(readings, 0, readings.front().approximate() ? "mostly" : "only");
  return text.empty() ? describe_region(readings, largest / 3, "above all") : text;
}

}  // namespace

const Readings& Diagnosis::readings_of(const Frame* frame) {
  const auto [place, is_new] = readings_.try_emplace(frame);
  if (is_new) place->second = diagnosis::readings_of(*frame);
  return place->second;
}

// The worst reading of the check's own worst frame, or else of the frame that has the largest share of wrong ones.
std::optional<Reading> Diagnosis::worst_reading(const CheckResult& check, std::span<const Frame* const> evidence) {
  std::optional<Reading> worst;
  double largest_share = -1;
  for (const Frame* frame : evidence) {
    if (check.worst_pixel && check.worst_pixel->frame != frame->name) continue;
    const Readings& readings = readings_of(frame);
    if (readings.empty()) continue;
    const double share =
        static_cast<double>(std::ranges::count_if(readings, &Reading::wrong)) / static_cast<double>(readings.size());
    if (share <= largest_share) continue;
    largest_share = share;
    worst = std::ranges::max(readings, {}, &Reading::error);
  }
  return worst;
}

void Diagnosis::explain(CheckResult& check, std::span<const Frame* const> evidence) {
  const std::optional<Reading> worst = worst_reading(check, evidence);
  if (!worst) return;
  if (!check.worst_pixel && worst->error > worst->noise() / 10) note_worst_pixel(check, *worst->frame, worst->pixel);

  const diagnosis::Subject subject = worst->subject();
  const auto [finding, is_new] = findings_.try_emplace(subject);
  if (is_new) {
    Readings readings;
    for (const Frame* frame : frames_) {
      if (frame->output != subject.output) continue;
      std::ranges::copy_if(readings_of(frame), std::back_inserter(readings),
                           [&](const Reading& each) { return each.subject() == subject; });
    }
    finding->second = describe_pattern(readings);
  }
  check.message = finding->second;
}

}  // namespace lux
