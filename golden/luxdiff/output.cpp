#include "luxdiff/output.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <nlohmann/json.hpp>

#include "luxprobe/base/terminal.h"

namespace lux {
namespace {

using Json = nlohmann::ordered_json;

constexpr int json_format = 1;
constexpr PairOutcome outcomes[] = {PairOutcome::same, PairOutcome::different, PairOutcome::added, PairOutcome::missing,
                                    PairOutcome::unreadable};

// JSON has no infinity, and a null would pass a script's "less than".
double finite(double value) {
  constexpr double largest = std::numeric_limits<double>::max();
  return std::clamp(value, -largest, largest);
}

Json values_json(const std::vector<std::string>& channels, const std::vector<double>& values) {
  Json json = Json::object();
  for (std::size_t i = 0; i < channels.size(); ++i) {
    json[channels[i]] = std::isfinite(values[i]) ? Json(values[i])
                        : std::isnan(values[i])  ? "NaN"
                        : values[i] > 0          ? "Infinity"
                                                 : "-Infinity";
  }
  return json;
}

void add_comparison(Json& json, const ImageComparison& comparison) {
  json["width"] = comparison.width;
  json["height"] = comparison.height;
  json["pixels"] = comparison.pixels;
  json["differing_pixels"] = comparison.differing_pixels;
  json["excused_pixels"] = comparison.excused_pixels;
  json["nan_pixels"] = comparison.nan_pixels;
  json["max_error"] = finite(comparison.max_error);
  json["rmse"] = finite(comparison.rmse);
  json["psnr"] = finite(comparison.psnr());
  if (const auto& flip = comparison.flip) {
    json["flip"] = {{"mean", flip->mean}, {"weighted_median", flip->weighted_median}, {"max", flip->max}};
  }
  if (comparison.ssim) json["ssim"] = *comparison.ssim;
  if (comparison.in_linear_light) json["compared_in"] = "linear light";
  if (!comparison.likely_cause.empty()) json["likely_cause"] = comparison.likely_cause;
  if (const auto& pixel = comparison.worst_pixel) {
    if (!comparison.part.empty()) json["part"] = comparison.part;
    json["worst_pixel"] = {{"x", pixel->x},
                           {"y", pixel->y},
                           {"reference", values_json(pixel->channels, pixel->reference)},
                           {"test", values_json(pixel->channels, pixel->test)}};
  }
  constexpr std::size_t most_regions = 100;
  json["region_count"] = comparison.regions.size();
  Json& regions = json["regions"] = Json::array();
  for (const PixelBox& box : std::span(comparison.regions).first(std::min(comparison.regions.size(), most_regions))) {
    regions.push_back({{"x", box.x}, {"y", box.y}, {"width", box.width}, {"height", box.height}});
  }
}

// File and channel names need not be UTF-8.
std::string line_of(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n"; }

}  // namespace

std::string pair_text(const PairResult& result) {
  const bool same = result.outcome == PairOutcome::same;
  std::string text =
      fmt::format("{}{}{}: {}\n", colored(outcome_name(result.outcome), same ? Color::green : Color::red),
                  result.name.empty() ? "" : " ", printable(result.name), printable(result.message));
  if (!result.comparison) return text;
  for (const std::string& line : explain(*result.comparison)) text += fmt::format("  {}\n", printable(line));
  return text;
}

std::string passed_over_text(std::span<const std::string> files) {
  if (files.empty()) return "";
  constexpr std::size_t most = 3;
  std::string text = fmt::format("passed over {} other file{}:", files.size(), files.size() == 1 ? "" : "s");
  for (std::size_t i = 0; i < std::min(files.size(), most); ++i) text += (i > 0 ? ", " : " ") + printable(files[i]);
  return text + (files.size() > most ? ", ...\n" : "\n");
}

std::string totals_text(std::span<const PairResult> results) {
  std::string text;
  for (const PairOutcome outcome : outcomes) {
    const auto count = std::ranges::count(results, outcome, &PairResult::outcome);
    if (count > 0) text += fmt::format("{}{} {}", text.empty() ? "" : ", ", count, outcome_name(outcome));
  }
  return text;
}

std::string pair_json(const ImageComparison& comparison, const Path& diff_image) {
  Json json{{"format", json_format},
            {"verdict", comparison.same() ? "same" : "different"},
            {"message", summarize(comparison)}};
  add_comparison(json, comparison);
  if (!diff_image.empty()) json["diff_image"] = diff_image.string();
  return line_of(json);
}

std::string trees_json(std::span<const PairResult> results, std::span<const std::string> passed_over) {
  const bool same = std::ranges::count(results, PairOutcome::same, &PairResult::outcome) == std::ssize(results);
  Json json{{"format", json_format}, {"verdict", same ? "same" : "different"}};
  for (const PairOutcome outcome : outcomes) {
    json[std::string(outcome_name(outcome))] = std::ranges::count(results, outcome, &PairResult::outcome);
  }
  json["passed_over"] = passed_over;
  Json& pairs = json["pairs"] = Json::array();
  for (const PairResult& result : results) {
    Json pair{{"name", result.name}, {"verdict", outcome_name(result.outcome)}, {"message", result.message}};
    if (result.comparison) add_comparison(pair, *result.comparison);
    pairs.push_back(std::move(pair));
  }
  return line_of(json);
}

}  // namespace lux
