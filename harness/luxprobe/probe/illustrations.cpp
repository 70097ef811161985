#include "luxprobe/probe/illustrations.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "luxprobe/image/exposure.h"
#include "luxprobe/judge/dump.h"
#include "luxprobe/judge/measures.h"
#include "luxprobe/probe/case_scene.h"
#include "luxprobe/probe/core_frames.h"

namespace lux {
namespace {

// Each costs up to a second of the reference, and the first kinds of light show what the others would.
constexpr std::size_t most_cases_shown = 2;

// A probe's grid suits hundreds of frames, and blurs a picture. This one takes up to 25 times as long.
int stride_for_a_picture(const Question& question) { return (affordable_stride(question) + 4) / 5; }

// The grid of fog, and that of sheen, is the same at any size, and would take minutes on a large frame.
int stride_when_enlarged(const Question& large, const Frame& small) {
  const bool has_fixed_grid = large.route == Route::fog || large.route == Route::whole_material;
  const int in_proportion = affordable_stride(small) * large.width / (2 * small.width);
  return std::max(stride_for_a_picture(large), has_fixed_grid ? in_proportion : 1);
}

// None if the source or the reference refuses it, since a picture must not cost the verdict.
std::optional<Frame> frame_to_look_at(const Question& question, int stride, Source& source,
                                      ProbeSettings settings) try {
  settings.budgets.conventions.self_consistent = false;  // That truth is known at too few pixels to make a picture.
  settings.stride = stride;
  const Frame frame = frame_for(question, source, settings);
  return frame.observation.absence ? std::nullopt : std::optional(frame);
} catch (const std::runtime_error&) {
  return std::nullopt;
}

// One that suits the whole picture, unless that would clip the case's own point. A highlight may be decades above the
// rest, which would then be black, so past four stops the two meet halfway.
double exposure_of_case(const Frame& frame) {
  const Values& lit = peak(frame.reference) > 0 ? frame.reference : frame.rendered;
  const double of_picture = suitable_exposure(image_of(frame, lit));
  const double of_point = 0.9 / std::abs(largest_channel(lit[lit.size() / 2]));
  return std::fmin(of_picture, std::fmax(of_point, std::sqrt(of_picture * of_point) / 4));
}

Question enlarged(const Frame& frame, int resolution, Source& source) {
  Scene scene = frame.scene.value();
  const double factor = static_cast<double>(resolution) / std::max(frame.width, frame.height);
  scene.camera.width = std::max(static_cast<int>(std::lround(factor * frame.width)), 1);
  scene.camera.height = std::max(static_cast<int>(std::lround(factor * frame.height)), 1);
  const std::string name = frame.name + ".large";
  const std::vector<VisiblePoint> points = frame.route == Route::fog ? ray_ends(scene.camera)
                                           : frame.route == Route::distance_field
                                               ? marched_hits(scene.camera, frame.ball_radius)
                                               : source.rasterise(name, scene);
  Question question = question_of(name, scene, points, frame.output);
  std::tie(question.route, question.fog, question.ball_radius) = std::tie(frame.route, frame.fog, frame.ball_radius);
  return question;
}

std::vector<const CheckResult*> worst_located_failures(const ProbeResult& result) {
  std::vector<const CheckResult*> failures;
  for (const CheckResult& check : result.checks) {
    if (check.status == Status::fail && check.worst_pixel) failures.push_back(&check);
  }
  std::ranges::sort(failures, {}, [](const CheckResult* check) { return std::pair(-share_of_limit(*check), check); });
  return failures;
}

}  // namespace

void add_resolution_option(Command command, std::optional<int>& resolution) {
  command.add("--resolution N", resolution, "Also draw each scene N pixels across, to look at").between(16, 2048);
}

void illustrate(ProbeResult& result, const Notebook& notebook, Source& source, const ProbeSettings& settings,
                const Path& run_folder) {
  std::set<std::pair<LightType, Output>> kinds_shown;
  std::vector<const Frame*> scenes;  // The blamed ones first.
  for (const CheckResult* check : worst_located_failures(result)) {
    const WorstPixel& worst = *check->worst_pixel;
    const Frame* cases = notebook.frame_named(worst.frame);
    if (cases->scene && std::ranges::count(scenes, cases) == 0) scenes.push_back(cases);
    const std::size_t pixel = cases->index_of(worst.x, worst.y);
    if (cases->scene || cases->objects[pixel] == no_object || kinds_shown.size() == most_cases_shown) continue;
    const Case shown{cases->lights[pixel], cases->surfaces[pixel]};
    if (!kinds_shown.emplace(shown.light.type, cases->output).second) continue;

    const std::string name = fmt::format("{}.case_{}", cases->name, pixel);
    const Question question = on_ball_and_floor(name, shown, cases->output);
    const std::optional<Frame> frame = frame_to_look_at(question, stride_for_a_picture(question), source, settings);
    if (!frame) continue;
    FrameResult& picture =
        result.illustrations.emplace_back(dump(*frame, run_folder, result.name, exposure_of_case(*frame)));
    picture.marks = {{frame->width / 2, frame->height / 2}};
    picture.caption =
        fmt::format("The worst case of '{}', as {} light on a floor and a ball. The small square is its own point.",
                    check->name, cases->output == Output::diffuse ? "diffuse" : "specular");
  }

  if (!settings.resolution) return;
  for (const Frame& frame : notebook.frames) {
    if (frame.scene && !frame.observation.absence && std::ranges::count(scenes, &frame) == 0) scenes.push_back(&frame);
  }
  for (const Frame* small : scenes) {
    const Question question = enlarged(*small, *settings.resolution, source);
    const std::optional<Frame> large =
        frame_to_look_at(question, stride_when_enlarged(question, *small), source, settings);
    if (!large) continue;
    result.illustrations.emplace_back(dump(*large, run_folder, result.name, exposure_for(small->truth))).caption =
        fmt::format("{}, drawn again larger. The checks are of the original.", small->name);
  }
}

}  // namespace lux
