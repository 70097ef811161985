#include "luxprobe/render/verification.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "luxprobe/base/error.h"
#include "luxprobe/base/terminal.h"
#include "luxprobe/lights/names.h"
#include "luxprobe/probe/verdict.h"
#include "luxprobe/render/edits.h"
#include "luxprobe/render/sample_checks.h"

namespace lux {
namespace {

// Of the lights of one type, the one that comes nearest to its limit.
struct WorstLight {
  Comparison comparison;
  std::string name;
  double share_of_limit = -1;

  void consider(Comparison other, const std::string& light_name) {
    const double share = other.share_of_limit();
    if (share > share_of_limit) *this = {std::move(other), light_name, share};
  }
};

class Verifier {
 public:
  Verifier(GpuSource& source, const SampleGrid& samples, Notebook& notebook)
      : source_(source), samples_(samples), notebook_(notebook) {}

  void check_image(const Scene& scene) {
    for (const auto& [name, materials] : {std::pair("render", Materials::analytic),
                                          std::pair("sheen and anisotropy", Materials::sheen_and_anisotropy)}) {
      for (const Comparison& comparison : compare_image(scene, samples_, materials)) record(name, comparison);
    }
    const auto is_dark = [](const Frame& frame) { return peak(frame.reference) == 0 && peak(frame.rendered) == 0; };
    if (std::ranges::all_of(notebook_.frames, is_dark)) {
      fail(
          "there is nothing to verify: no surface in view reflects any light; try --gizmos, --camera auto or "
          "--headlight");
    }
    for (const Comparison& comparison : compare_shares(scene.camera, samples_)) record("render", comparison);
  }

  // False if the light falls on no sample.
  bool add_light(const Camera& camera, const Light& light, const std::string& name) {
    std::vector<Comparison> comparisons = compare_light(source_, camera, samples_, light);
    const bool sampled = peak(comparisons.front().frame->reference) > 0;
    // By aspect and not by place, since a sun with a width has one more than a sun without.
    std::vector<WorstLight>& of_type = worst_[light.type];
    for (Comparison& comparison : comparisons) {
      const auto known =
          std::ranges::find(of_type, comparison.aspect, [](const WorstLight& each) { return each.comparison.aspect; });
      (known == of_type.end() ? of_type.emplace_back() : *known).consider(std::move(comparison), name);
    }
    return sampled;
  }

  void check_lights() {
    for (const auto& [type, of_type] : worst_) {
      for (const WorstLight& worst : of_type) culprits_[record(name_of(type), worst.comparison)] = worst.name;
    }
  }

  // Pixels outside the sample are not lit again, but they must at least be light.
  void check_every_pixel(const Rendering& rendering) {
    const auto impossible = [](const RgbImage& image) {
      return static_cast<double>(
          std::ranges::count_if(image.values, [](float value) { return !(value >= 0 && std::isfinite(value)); }));
    };
    notebook_.record({Finding::Kind::measurement,
                      {.name = "NaN, infinite or negative values in the whole render",
                       .measured = impossible(rendering.nits) + impossible(rendering.dropped_nits),
                       .basis = "light is finite and never negative"}});
  }

  void say_where_it_fails(CheckResult& check) const {
    if (check.status != Status::fail || !check.worst_pixel) return;
    const auto& sample = samples_.cells()[pixel_index(check.worst_pixel->x, check.worst_pixel->y, samples_.width())];
    if (!sample) return;
    const auto culprit = culprits_.find(check.name);
    check.message += fmt::format(
        "{}The worst sample is pixel ({}, {}) of render.png{}.", check.message.empty() ? "" : " ", sample->pixel.x,
        sample->pixel.y, culprit == culprits_.end() ? "" : fmt::format(", under '{}'", printable(culprit->second)));
  }

  // A sample is wrong if it is past the limit of a check that fails. The first mark is the worst check's worst.
  FrameResult marked_render(const ProbeResult& result, const RgbImage& nits) const {
    FrameResult render{"render.png", nits.width, nits.height, 1, {"render.png", "render.exr"}};
    std::set<std::size_t> wrong;
    const CheckResult* worst = nullptr;
    for (const CheckResult& check : result.checks) {
      if (check.status != Status::fail || !check.worst_pixel) continue;
      if (worst == nullptr || share_of_limit(check) > share_of_limit(*worst)) worst = &check;
      const Frame& frame = *notebook_.frame_named(check.worst_pixel->frame);
      for (const std::size_t cell : frame.judged()) {
        const double error = largest_channel(relative_error(frame.truth, cell, frame.rendered[cell]));
        if (!(error <= check.limit)) wrong.insert(cell);
      }
    }
    if (worst == nullptr) return render;

    const auto mark = [&](std::size_t cell) {
      if (const auto& sample = samples_.cells()[cell]) render.marks.push_back({sample->pixel.x, sample->pixel.y});
    };
    const std::size_t worst_cell = pixel_index(worst->worst_pixel->x, worst->worst_pixel->y, samples_.width());
    wrong.erase(worst_cell);
    mark(worst_cell);
    std::ranges::for_each(wrong, mark);
    render.caption =
        fmt::format("Red marks the {} samples that are past the limit of a failing check. The worst is {}: {}",
                    render.marks.size(), worst->name, worst->message);
    return render;
  }

 private:
  // Returns the check's name.
  std::string record(std::string_view subject, const Comparison& comparison) {
    std::string name = fmt::format("{} {}", subject, comparison.aspect);
    Question question = *comparison.frame;
    question.name = name;
    std::ranges::replace(question.name, ' ', '_');
    const Frame& frame = notebook_.keep({question, comparison.frame->truth, comparison.frame->observation}, name);
    notebook_.record(
        {Finding::Kind::match, check_match(name, frame, comparison.metric, comparison.tolerance), {&frame}});
    return name;
  }

  GpuSource& source_;
  const SampleGrid& samples_;
  Notebook& notebook_;
  std::map<LightType, std::vector<WorstLight>> worst_;  // One for each aspect.
  std::map<std::string, std::string> culprits_;         // The light that each check shows.
};

}  // namespace

ProbeResult verify(GpuSource& source, const StagedScene& staged, const DroppedLights& dropped,
                   const SampleGrid& samples, const Rendering& rendering, const Path& out_dir, const Budgets& budgets) {
  const auto count = std::ranges::count_if(samples.cells(), [](const auto& cell) { return cell.has_value(); });
  const ProbeInfo info{std::string(verification_name),
                       fmt::format("A seeded sample of {} of the render's pixels is lit as it should be.", count),
                       "the reference, on the surfaces and materials that were shaded"};
  const Scene& scene = staged.scene;
  Notebook notebook;
  Verifier verifier(source, samples, notebook);
  std::vector<std::string> missed;
  {
    ProgressBar progress("Verifying", 2 * scene.lights.size() + dropped.lights.size());
    verifier.check_image(scene);
    progress.advance(scene.lights.size());
    for (std::size_t i = 0; i < scene.lights.size(); ++i) {
      const bool sampled = verifier.add_light(scene.camera, scene.lights[i], staged.light_names[i]);
      if (!sampled && rendering.reach[i] == Reach::reaches) missed.push_back(staged.light_names[i]);
      progress.advance();
    }
    for (std::size_t i = 0; i < dropped.lights.size(); ++i) {
      verifier.add_light(scene.camera, dropped.lights[i], dropped.names[i]);
      progress.advance();
    }
  }
  verifier.check_lights();
  verifier.check_every_pixel(rendering);

  make_directories(out_dir / info.name);
  FrameWriter writer(out_dir, info.name);
  ProbeResult result = conclude(info, notebook, source, budgets, writer);
  for (CheckResult& check : result.checks) verifier.say_where_it_fails(check);
  result.illustrations = {verifier.marked_render(result, rendering.nits)};
  if (!missed.empty()) {
    result.message += fmt::format("{}Not verified, since no sample lies in its light (raise --verify-pixels): {}",
                                  result.message.empty() ? "" : " ", list_of_names(missed));
  }
  return result;
}

}  // namespace lux
