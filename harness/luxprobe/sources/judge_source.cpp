#include "luxprobe/sources/judge_source.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "luxprobe/base/error.h"
#include "luxprobe/image/read.h"
#include "luxprobe/judge/truth.h"
#include "luxprobe/sources/engine_image.h"
#include "luxprobe/sources/layout.h"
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
    : EngineSource(folder, probe, budgets),
      wants_frames_(budgets.support.inputs ? budgets.support.inputs->contains("frames") : has_frames(folder)),
      wants_cases_(budgets.support.inputs ? budgets.support.inputs->contains("cases") : has_results(folder)) {
  if (wants_cases_ && has_results(folder)) read_answers();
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
    throw Unavailable(Status::missing, fmt::format("{}; export with the budgets that you judge with", error.what()));
  }
}

void JudgeSource::shade(Frame& frame) {
  const bool from_image = frame.scene && wants_frames_;
  if (!from_image && (!wants_cases_ || pixels_as_cases(frame).empty())) {
    frame.absence = {Status::skip, fmt::format("the engine hands in no {}", frame.scene ? "frames" : results_file)};
    return;
  }
  try {
    from_image ? take_image(frame) : take_answers(frame);
  } catch (const std::runtime_error& error) {
    frame.absence = {Status::missing, error.what()};
  }
}

void JudgeSource::take_image(Frame& frame) const {
  const std::string stem = (folder_ / image_stem(probe_, frame.name)).string();
  const bool has_exr = std::filesystem::exists(stem + ".exr");
  const bool has_png = std::filesystem::exists(stem + ".png");
  if (!has_exr && !has_png) fail("there is no {}.exr or .png", stem);
  if (has_exr && has_png) fail("there are both {}.exr and .png; remove the stale one", stem);

  const std::string file = stem + (has_exr ? ".exr" : ".png");
  const Image image = read_image(file);
  if (image.layout.width() != frame.width || image.layout.height() != frame.height) {
    fail("{} has the wrong size: {}x{}, where the scene is {}x{}", file, image.layout.width(), image.layout.height(),
         frame.width, frame.height);
  }
  if (!frame.chosen) compute_reference(frame, 1);  // The allowance for its precision is made pixel by pixel.
  const double exposure = is_code(image.layout.type()) ? read_png_exposure(folder_, probe_, frame.name) : 1;
  take_engine_image(frame, image, exposure, budgets_.conventions);
}

void JudgeSource::take_answers(Frame& frame) const {
  if (frame.scene) frame.chosen = pixels_as_cases(frame);
  for (const std::size_t pixel : frame.judged()) {
    const std::string id = case_id(probe_, frame.name, pixel);
    const auto found = answers_.find(id);
    if (found == answers_.end()) fail("{} has no result for {}", results_file, id);
    const std::optional<Rgb>& value = frame.output == Output::diffuse ? found->second.diffuse : found->second.specular;
    if (!value) fail("the result for {} lacks a lobe; list the ones that you have under [supports] in the budgets", id);
    frame.rendered[pixel] = *value / budgets_.conventions.scale;
  }
}

}  // namespace lux::exchange
