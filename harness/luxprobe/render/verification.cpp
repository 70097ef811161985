#include "luxprobe/render/verification.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <utility>

#include "luxprobe/base/error.h"
#include "luxprobe/base/terminal.h"
#include "luxprobe/lights/names.h"
#include "luxprobe/probe/verdict.h"
#include "luxprobe/render/sample_checks.h"

namespace lux {
namespace {

// The light that a comparison is of, and its samples if they are not the grid's.
struct Subject {
  std::string name;
  std::shared_ptr<const SampleGrid> own_samples;
};

// Of the lights of one type, the one that comes nearest to its limit.
struct WorstLight {
  Comparison comparison;
  Subject light;
  double share_of_limit = -1;

  void consider(Comparison other, const Subject& other_light) {
    const double share = other.share_of_limit();
    if (share > share_of_limit) *this = {std::move(other), other_light, share};
  }
};

class Verifier {
 public:
  Verifier(GpuSource& source, const SampleGrid& samples, const Budgets& budgets, Notebook& notebook)
      : source_(source), samples_(samples), budgets_(budgets), notebook_(notebook) {}

  void check_image(const Scene& scene) {
    for (const auto& [name, materials] : {std::pair("render", Materials::analytic),
                                          std::pair("sheen and anisotropy", Materials::sheen_and_anisotropy)}) {
      for (const Comparison& comparison : compare_image(scene, samples_, materials, budgets_.conventions.laws))
        record(name, comparison);
    }
    const auto is_dark = [](const Frame& frame) { return peak(frame.reference) == 0 && peak(frame.rendered) == 0; };
    if (std::ranges::all_of(notebook_.frames, is_dark)) {
      fail(
          "there is nothing to verify: no sampled surface reflects any light; try --gizmos, --camera auto, "
          "--headlight or more --verify-pixels");
    }
    for (const Comparison& comparison : compare_shares(scene.camera, samples_)) record("render", comparison);
  }

  // The grid shows a light that leaks. One that it all but misses is also judged where it falls.
  void add_light(const Camera& camera, const Light& light, const std::string& name, const LitSamples& where_it_falls) {
    std::vector<Comparison> on_the_grid = compare_light(source_, camera, samples_, light, budgets_);
    const Values& diffuse = on_the_grid.front().frame->reference;
    const auto lit = std::ranges::count_if(diffuse, [](const Rgb& nits) { return nits != Rgb(0); });
    consider(std::move(on_the_grid), light.type, {name});
    if (std::cmp_greater_equal(lit, where_it_falls.size())) return;
    const auto own = std::make_shared<const SampleGrid>(where_it_falls.grid());
    consider(compare_light(source_, camera, *own, light, budgets_), light.type, {name, own});
  }

  void check_lights() {
    for (const auto& [type, of_type] : worst_) {
      for (const WorstLight& worst : of_type) culprits_[record(name_of(type), worst.comparison)] = worst.light;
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
    const auto& sample = samples_of(check).cells()[worst_cell_of(check)];
    if (!sample) return;
    const auto culprit = culprits_.find(check.name);
    check.message +=
        fmt::format("{}The worst sample is pixel ({}, {}) of render.png{}.",
                    check.message.empty()                                          ? ""
                    : check.message.ends_with('.') || check.message.ends_with('?') ? " "
                                                                                   : ". ",
                    sample->pixel.x, sample->pixel.y,
                    culprit == culprits_.end() ? "" : fmt::format(", under '{}'", printable(culprit->second.name)));
  }

  // A sample is wrong if it is past the limit of a check that fails. The first mark is the worst check's worst.
  FrameResult marked_render(const ProbeResult& result, const RgbImage& nits) const {
    FrameResult render{"render.png", nits.width, nits.height, 1, {"render.png", "render.exr"}};
    std::set<std::array<int, 2>> wrong;
    const CheckResult* worst = nullptr;
    for (const CheckResult& check : result.checks) {
      if (check.status != Status::fail || !check.worst_pixel) continue;
      if (worst == nullptr || share_of_limit(check) > share_of_limit(*worst)) worst = &check;
      const Frame& frame = *notebook_.frame_named(check.worst_pixel->frame);
      for (const std::size_t cell : frame.judged()) {
        const double error = largest_channel(relative_error(frame.truth, cell, frame.rendered[cell]));
        const auto& sample = samples_of(check).cells()[cell];
        if (sample && !(error <= check.limit)) wrong.insert({sample->pixel.x, sample->pixel.y});
      }
    }
    if (worst == nullptr) return render;

    if (const auto& sample = samples_of(*worst).cells()[worst_cell_of(*worst)]) {
      render.marks.push_back({sample->pixel.x, sample->pixel.y});
      wrong.erase(render.marks.front());
    }
    render.marks.insert(render.marks.end(), wrong.begin(), wrong.end());
    render.caption =
        fmt::format("Red marks the {} samples that are past the limit of a failing check. The worst is {}: {}",
                    render.marks.size(), worst->name, worst->message);
    return render;
  }

 private:
  void consider(std::vector<Comparison> comparisons, LightType type, const Subject& light) {
    // By aspect and not by place, since a sun with a width has one more than a sun without.
    std::vector<WorstLight>& of_type = worst_[type];
    for (Comparison& comparison : comparisons) {
      const auto known =
          std::ranges::find(of_type, comparison.aspect, [](const WorstLight& each) { return each.comparison.aspect; });
      (known == of_type.end() ? of_type.emplace_back() : *known).consider(std::move(comparison), light);
    }
  }

  const SampleGrid& samples_of(const CheckResult& check) const {
    const auto culprit = culprits_.find(check.name);
    return culprit != culprits_.end() && culprit->second.own_samples ? *culprit->second.own_samples : samples_;
  }

  std::size_t worst_cell_of(const CheckResult& check) const {
    return pixel_index(check.worst_pixel.value().x, check.worst_pixel.value().y, samples_of(check).width());
  }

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
  const Budgets& budgets_;
  Notebook& notebook_;
  std::map<LightType, std::vector<WorstLight>> worst_;  // One for each aspect.
  std::map<std::string, Subject> culprits_;             // The light that each check shows.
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
  Verifier verifier(source, samples, budgets, notebook);
  {
    ProgressBar progress("Verifying", 2 * scene.lights.size() + dropped.lights.size());
    verifier.check_image(scene);
    progress.advance(scene.lights.size());
    for (std::size_t i = 0; i < scene.lights.size(); ++i) {
      verifier.add_light(scene.camera, scene.lights[i], staged.light_names[i], rendering.lit_samples.at(i));
      progress.advance();
    }
    for (std::size_t i = 0; i < dropped.lights.size(); ++i) {
      verifier.add_light(scene.camera, dropped.lights[i], dropped.names[i],
                         rendering.lit_samples.at(scene.lights.size() + i));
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
  return result;
}

}  // namespace lux
