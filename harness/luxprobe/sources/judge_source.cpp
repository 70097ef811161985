#include "luxprobe/sources/judge_source.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "luxprobe/base/error.h"
#include "luxprobe/judge/measures.h"
#include "luxprobe/sources/case_pictures.h"
#include "luxprobe/sources/layout.h"
#include "luxprobe/sources/renders.h"
#include "luxprobe/sources/scene_files.h"

namespace lux::exchange {
namespace {

constexpr std::size_t max_results_bytes = std::size_t{2} << 30;

// null is how JSON spells a NaN.
std::optional<Rgb> lobe_of(const nlohmann::json& result, const char* key) {
  if (!result.contains(key)) return std::nullopt;
  const nlohmann::json& list = result[key];
  if (!list.is_array() || list.size() != 3) fail("'{}' must be three numbers, with a point for decimals", key);
  const auto number = [&](std::size_t i) { return list[i].is_null() ? NAN : list[i].get<double>(); };
  return Rgb(number(0), number(1), number(2));
}

}  // namespace

bool has_frames(const Path& folder) {
  std::error_code absent;
  return std::ranges::any_of(
      std::filesystem::recursive_directory_iterator(folder / frames_folder, absent),
      [](const auto& entry) { return entry.is_regular_file() && !entry.path().filename().string().starts_with('.'); });
}

bool has_results(const Path& folder) { return std::filesystem::exists(folder / results_file); }

JudgeSource::JudgeSource(const Path& folder, const std::string& probe, const Budgets& budgets)
    : EngineSource(folder, probe, budgets) {
  if (expects("cases") && has_results(folder)) read_answers();
}

void JudgeSource::read_answers() {
  const std::string file = (folder_ / results_file).string();
  const std::string bytes = read_file(file, max_results_bytes);
  const std::string ours = "\"" + probe_ + ":";
  std::string_view rest = without_byte_order_mark(bytes, file);
  for (std::size_t number = 1; !rest.empty(); ++number) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(std::min(line.size() + 1, rest.size()));
    if (line.find(ours) == std::string_view::npos) continue;  // Each probe parses only its own share.
    try {
      const auto result = nlohmann::json::parse(line);
      const std::string id = result.at("id");
      if (!answers_.emplace(id, Answer{lobe_of(result, "diffuse"), lobe_of(result, "specular")}).second) {
        fail("a second result for {}", id);
      }
    } catch (const std::bad_alloc&) {
      throw;
    } catch (const std::exception& error) {
      fail(
          R"({}, line {}: {}; a line is {{"id": ..., "diffuse": [r, g, b], "specular": [r, g, b]}}, with null for a NaN)",
          file, number, error.what());
    }
  }
}

std::vector<VisiblePoint> JudgeSource::rasterise(const std::string& frame_name, const Scene& scene) {
  try {
    return read_points(folder_, probe_, frame_name, scene);
  } catch (const std::runtime_error& error) {
    throw Unavailable({Status::missing, fmt::format("{}; export with the budgets that you judge with", error.what())});
  }
}

Observation JudgeSource::observe(const Question& question) {
  const bool from_image = (question.scene || !question.pictures.empty()) && expects("frames");
  if (!from_image && (!expects("cases") || pixels_as_cases(question).empty())) {
    return no_observation(
        question, {Status::skip, fmt::format("the engine hands in no {}", question.scene ? "frames" : results_file)});
  }
  try {
    if (from_image) require_possible_answers(question);
    return from_image ? image_for(question) : answers_for(question);
  } catch (const std::runtime_error& error) {
    return no_observation(question, {Status::missing, error.what()});
  }
}

// The image is what is judged, but a NaN in the numbers for the same pixels must not go unseen.
void JudgeSource::require_possible_answers(const Question& question) const {
  if (answers_.empty()) return;
  for (const std::size_t pixel : pixels_as_cases(question)) {
    const auto found = answers_.find(case_id(probe_, question.name, pixel));
    if (found == answers_.end()) continue;
    const Values value{
        (question.output == Output::diffuse ? found->second.diffuse : found->second.specular).value_or(Rgb(0))};
    if (!pixels_not_finite(value).empty() || !pixels_negative(value).empty()) {
      fail("{} has a NaN, an infinity or a negative value for {}", results_file, found->first);
    }
  }
}

Observation JudgeSource::image_for(const Question& question) const {
  if (!has_frames(folder_)) {
    fail(R"(there are no {}/; an engine that gives only numbers declares inputs = ["cases"] under [supports])",
         frames_folder);
  }
  const Conventions& conventions = budgets_.conventions;
  if (question.scene) {
    return observation_of_scene(question,
                                read_renders(folder_, probe_, question.name, question.scene->camera, conventions));
  }
  std::vector<Renders> renders;
  for (const CasePicture& picture : question.pictures) {
    const std::string name = picture_name(question, renders.size());
    require_same_points(folder_, probe_, name, points_of(question, picture));
    renders.push_back(read_renders(folder_, probe_, name, picture.camera, conventions));
  }
  return observation_of_pictures(question, renders, conventions.laws);
}

Observation JudgeSource::answers_for(const Question& question) const {
  if (!has_results(folder_)) {
    fail(R"(there is no {}; an engine that gives only images declares inputs = ["frames"] under [supports])",
         results_file);
  }
  const Pixels pixels = pixels_as_cases(question);
  Observation observation{.value = Values(question.size(), Rgb(0))};
  if (question.scene) observation.sample = pixels;
  for (const std::size_t pixel : pixels) {
    const std::string id = case_id(probe_, question.name, pixel);
    const auto found = answers_.find(id);
    if (found == answers_.end()) fail("{} has no result for {}", results_file, id);
    const std::optional<Rgb>& value =
        question.output == Output::diffuse ? found->second.diffuse : found->second.specular;
    if (!value) fail("the result for {} lacks a lobe; list the ones that you have under [supports] in the budgets", id);
    observation.value[pixel] = *value / budgets_.conventions.scale;
  }
  return observation;
}

}  // namespace lux::exchange
