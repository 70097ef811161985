#include "luxprobe/render/against.h"

#include <algorithm>
#include <cmath>

#include "luxprobe/base/error.h"
#include "luxprobe/diagnosis/image_faults.h"
#include "luxprobe/judge/scales.h"
#include "luxprobe/probe/verdict.h"
#include "luxprobe/render/blame.h"
#include "luxprobe/render/color_at.h"
#include "luxprobe/render/levels.h"

namespace lux {
namespace {

// What a right engine may be off by, as shares of the parts of a PixelTruth. The core's own limits are the source.
struct Leeway {
  std::string_view check;
  Tolerance tolerance;  // Of the whole value. The rest raises the scale that an error is a share of.
  double wide_diffuse;
  double wide_highlight;
  double highlight_tail;
};

constexpr Leeway of_a_pixel{
    "untextured pixels",
    {.relative = 1e-3,
     .basis =
         "a closed form's limit; under a light with a size, the scale allows a fit 1% of the diffuse light and 40% "
         "of the highlight"},
    0.01,
    0.4,
    0.4};
constexpr Leeway of_a_busy_pixel{
    "textured and edge pixels",
    {.relative = 0.02,
     .basis =
         "a few steps of a texture filter's 8-bit weights, beyond the range of the pixel's neighbours; and a fit's "
         "share, as for untextured pixels"},
    0.01,
    0.4,
    0.4};
constexpr Leeway of_the_sky{
    "background pixels",
    {.relative = 0.02, .basis = "a few steps of a texture filter's 8-bit weights, beyond the range of the map nearby"},
    0,
    0,
    0};
constexpr Leeway of_a_region{
    "regions",
    {.relative = 0.01,
     .basis = "textures are filtered with 8-bit weights; under a light with a size, the scale allows a fit 20% of the "
              "highlight"},
    0,
    0.2,
    0.1};
constexpr Leeway of_the_picture{
    "whole picture",
    {.relative = 0.005,
     .basis = "half a region's limit; under a light with a size, the scale allows a fit 10% of the highlight"},
    0.005,
    0.1,
    0};

constexpr int regions_across = 8;
constexpr double least_region_samples = 16;
constexpr double standard_errors = 5;  // A right region lies further out less than once in a thousand pictures.

Rgb scale_of(const PixelTruth& truth, const Leeway& leeway, double dark_nits) {
  const Rgb fitted = leeway.wide_diffuse * truth.wide_diffuse + leeway.wide_highlight * truth.wide_highlight +
                     leeway.highlight_tail * truth.highlight_tail;
  return max(truth.value, dark_nits) + fitted / leeway.tolerance.relative;
}

// A frame under construction, whose pixels stand for samples or for regions.
struct Tableau {
  Tableau(std::string_view name, const glm::ivec2& size, double stored_per_nit)
      : question{.name = std::string(name), .width = size.x, .height = size.y, .scene = Scene()} {
    std::ranges::replace(question.name, ' ', '_');
    question.objects.assign(pixel_index(0, size.y, size.x), no_object);
    question.surfaces.resize(question.size());
    truth = unknown_truth(question);
    truth.origin = Truth::Origin::other;
    observation = {
        .value = truth.value,
        .allowance = Allowance{truth.value, truth.value, std::vector(question.size(), true), 0, stored_per_nit}};
  }

  // In the order of their places.
  void put(std::size_t place, const EngineSample& sample, const Rgb& scale) {
    question.objects[place] = 0;
    truth.judged.push_back(place);
    truth.value[place] = sample.truth.value;
    truth.error[place] = sample.truth.error;
    truth.scale[place] = scale;
    observation.value[place] = sample.observed;
    observation.allowance->least[place] = sample.least;
    observation.allowance->most[place] = sample.most;
  }

  Question question;
  Truth truth;
  Observation observation;
};

// Two renderers filter a texture differently, and their means agree only within the spread that this gives.
struct Region {
  EngineSample sum;
  Rgb scale{0};
  Rgb variance{0};
  double count = 0;

  void add(const EngineSample& sample, const Rgb& sample_scale) {
    const Rgb& truth = sample.truth.value;
    sum.truth.value += truth;
    sum.truth.error += sample.truth.error;
    sum.observed += sample.observed;
    sum.least += sample.least;
    sum.most += min(sample.most, max(truth, sample.observed) + (sample.observed - sample.least));  // It may be clipped.
    scale += sample_scale;
    variance += sample.spread * sample.spread;
    ++count;
  }

  EngineSample mean() const {
    const Rgb doubt = standard_errors * sqrt(variance) / count;
    return {.truth = {sum.truth.value / count, sum.truth.error / count},
            .observed = sum.observed / count,
            .least = sum.least / count - doubt,
            .most = sum.most / count + doubt};
  }
};

class PictureJudge {
 public:
  PictureJudge(const EnginePicture& picture, const EngineSamples& samples) : picture_(picture), samples_(samples) {
    Levels levels;
    for (const EngineSample& sample : samples.seeded)
      levels.add(static_cast<float>(largest_channel(sample.truth.value)));
    const std::optional<double> bright = levels.quantile(0.9);
    if (!bright) fail("there is nothing to judge: no surface in view sends any light; try --gizmos or --camera auto");
    dark_nits_ = least_scale_of_scene(*bright);
  }

  void check_all(Notebook& notebook) const {
    Tableau fair("", samples_.cells, 1);
    for (const EngineSample& sample : samples_.seeded) fair.put(sample.cell, sample, Rgb(1));
    if (!can_show_a_fault(fair.question, fair.truth, fair.observation)) {
      fail("the image is too dark or too clipped to show a fault; save it as floats, or give its --exposure");
    }
    check_suspects(of_a_pixel, notebook);
    check_suspects(of_a_busy_pixel, notebook);
    record(regions(regions_across, of_a_region), of_a_region, notebook);
    record(regions(1, of_the_picture), of_the_picture, notebook);
    if (notebook.findings.empty()) fail("there is nothing to judge: nearly every pixel lies on an edge; render larger");

    check_suspects(of_the_sky, notebook);
    if (samples_.sky.empty()) check_plain_background(notebook);

    const auto impossible = [&](std::size_t pixel) {
      const Rgb& value = picture_.engine.value[pixel];
      const Rgb& most = picture_.engine.allowance->most[pixel];
      const Rgb& least = picture_.engine.allowance->least[pixel];  // Finite for a half that overflowed.
      return std::isnan(dot(value, Rgb(1))) || !std::isfinite(dot(least, Rgb(1))) || largest_channel(-most) > 0;
    };
    double count = 0;
    for (std::size_t pixel = 0; pixel < picture_.engine.value.size(); ++pixel) count += impossible(pixel) ? 1 : 0;
    notebook.record({Finding::Kind::measurement,
                     {.name = "NaN, infinite or negative pixels in the whole image",
                      .measured = count,
                      .basis = "light is finite and never negative"}});
  }

  std::string cause(std::span<const LightSet> sets) const {
    std::vector<ComparedPixel> pixels;
    for (const auto* list : {&samples_.seeded, &samples_.suspects}) {
      for (const EngineSample& sample : *list) {
        if (!std::isfinite(dot(sample.most, Rgb(1)))) continue;
        const bool is_seeded = list == &samples_.seeded;
        const Leeway& leeway = is_seeded ? of_a_region : of_a_pixel;
        const Rgb allowed = leeway.tolerance.relative * scale_of(sample.truth, leeway, dark_nits_);
        pixels.push_back({&sample.truth, sample.observed,
                          allowed + (sample.most - sample.least) / 2.0 + (is_seeded ? sample.spread : Rgb(0))});
      }
    }
    const std::string part = blame_a_part(pixels, sets);
    return part.empty() ? diagnosis::explain_image(beside_the_core()) : part;
  }

  // Those that a check of single pixels rests on; none for any other.
  std::span<const EngineSample> suspects_of(std::string_view check) const {
    if (check == of_a_pixel.check) return samples_.suspects;
    if (check == of_the_sky.check) return samples_.sky;
    return check == of_a_busy_pixel.check ? samples_.busy_suspects : std::span<const EngineSample>();
  }

  // The worst comes first.
  std::vector<std::array<int, 2>> wrong_pixels(const CheckResult& check, const Frame& frame) const {
    const Values best = best_allowed(frame, frame.truth, frame.observation);
    std::vector<std::pair<double, std::size_t>> wrong;
    for (const EngineSample& sample : suspects_of(check.name)) {
      const double error = largest_channel(relative_error(frame.truth, sample.cell, best[sample.cell]));
      if (!(error <= check.limit)) wrong.emplace_back(std::isnan(error) ? -INFINITY : -error, sample.pixel);
    }
    std::ranges::sort(wrong);
    std::vector<std::array<int, 2>> places;
    const auto row = static_cast<std::size_t>(picture_.survey.width);
    for (const auto& [error, pixel] : wrong)
      places.push_back({static_cast<int>(pixel % row), static_cast<int>(pixel / row)});
    return places;
  }

 private:
  double stored_per_nit() const { return picture_.engine.allowance->stored_per_nit; }

  void check_suspects(const Leeway& leeway, Notebook& notebook) const {
    Tableau pixels(leeway.check, samples_.cells, stored_per_nit());
    for (const EngineSample& sample : suspects_of(leeway.check)) {
      pixels.put(sample.cell, sample, scale_of(sample.truth, leeway, dark_nits_));
    }
    record(pixels, leeway, notebook);
  }

  // It may be of any one colour.
  void check_plain_background(Notebook& notebook) const {
    Pixels pixels;
    for (std::size_t pixel = 0; pixel < picture_.survey.kinds.size(); ++pixel) {
      if (picture_.survey.kinds[pixel] != PixelKind::background) continue;
      if (std::isfinite(dot(picture_.engine.value[pixel], Rgb(1)))) pixels.push_back(pixel);
    }
    if (pixels.empty()) return;
    const auto middle = pixels.begin() + std::ssize(pixels) / 2;
    std::ranges::nth_element(pixels, middle, {},
                             [&](std::size_t pixel) { return dot(picture_.engine.value[pixel], Rgb(1)); });
    const Rgb usual = picture_.engine.value[*middle];
    const auto differs = [&](std::size_t pixel) {
      return largest_channel(abs(picture_.engine.value[pixel] - usual) / max(usual, dark_nits_)) > 0.1;
    };
    notebook.record({Finding::Kind::measurement,
                     {.name = "pixels drawn where the scene has nothing",
                      .measured = static_cast<double>(std::ranges::count_if(pixels, differs)),
                      .basis = "the background is one colour, to the 10% that dithering a dark one may take"}});
  }

  static void record(const Tableau& tableau, const Leeway& leeway, Notebook& notebook) {
    if (tableau.truth.judged.empty()) return;
    const std::string name(leeway.check);
    const Frame& frame = notebook.keep({tableau.question, tableau.truth, tableau.observation}, name);
    notebook.record({Finding::Kind::match, check_match(name, frame, metric::worst, leeway.tolerance), {&frame}});
  }

  Tableau regions(int across, const Leeway& leeway) const {
    const int side = (std::max(samples_.cells.x, samples_.cells.y) + across - 1) / across;
    Tableau tableau(leeway.check, (samples_.cells + side - 1) / side, stored_per_nit());
    std::vector<Region> regions(tableau.question.size());
    for (const EngineSample& sample : samples_.seeded) {
      const auto cell = static_cast<int>(sample.cell);
      regions[tableau.question.index_of(cell % samples_.cells.x / side, cell / samples_.cells.x / side)].add(
          sample, scale_of(sample.truth, leeway, dark_nits_));
    }
    for (std::size_t i = 0; i < regions.size(); ++i) {
      if (regions[i].count >= least_region_samples)
        tableau.put(i, regions[i].mean(), regions[i].scale / regions[i].count);
    }
    return tableau;
  }

  // A flip, an offset or a tone curve shows only in whole pictures, for which the core's is near enough to the truth.
  Frame beside_the_core() const {
    const PixelSurvey& survey = picture_.survey;
    Question question{.width = survey.width, .height = survey.height, .scene = Scene()};
    question.objects.resize(survey.kinds.size());
    Truth truth = unknown_truth(question);
    Observation observation = picture_.engine;
    for (std::size_t pixel = 0; pixel < question.size(); ++pixel) {
      truth.value[pixel] = color_at(picture_.core, pixel);
      truth.scale[pixel] = truth.value[pixel] + dark_nits_;
      if (shows_a_surface(survey.kinds[pixel])) truth.judged.push_back(pixel);
    }
    observation.allowance->counts.assign(question.size(), true);
    return {std::move(question), std::move(truth), std::move(observation)};
  }

  const EnginePicture& picture_;
  const EngineSamples& samples_;
  double dark_nits_;  // Below this, an error is a share of this.
};

}  // namespace

ProbeResult judge_picture(const Source& source, const EnginePicture& picture, const EngineSamples& samples,
                          std::span<const LightSet> sets, const Path& out_dir, const Budgets& budgets) {
  const PixelSurvey& survey = picture.survey;
  const auto percent = [&](PixelKind kind) {
    return 100.0 * static_cast<double>(std::ranges::count(survey.kinds, kind)) /
           static_cast<double>(survey.kinds.size());
  };
  const ProbeInfo info{std::string(against_name), "The engine's picture shows the scene's direct light.",
                       "the reference, on the scene's surfaces and materials"};
  const PictureJudge judge(picture, samples);
  Notebook notebook;
  judge.check_all(notebook);
  make_directories(out_dir / info.name);
  FrameWriter writer(out_dir, info.name);
  ProbeResult result = conclude(info, notebook, source, budgets, writer);
  result.message = fmt::format("{:.0f}% of the image is untextured, and {:.0f}% is textured or on an edge.",
                               percent(PixelKind::plain), percent(PixelKind::filtered) + percent(PixelKind::edge));

  FrameResult marked{"engine.png", survey.width, survey.height, 1, {"engine.png", "engine.exr"}};
  std::optional<std::string> cause;
  for (CheckResult& check : result.checks) {
    if (check.status != Status::fail || !check.worst_pixel) continue;
    if (check.name == of_the_sky.check) {
      check.cause =
          "the background is not the environment; if the engine is meant to draw none, give --background black";
    } else {
      if (!cause) cause = judge.cause(sets);
      check.cause = *cause;
    }
    check.message = check.cause;
    check.subject = "the picture";
    const auto wrong = judge.wrong_pixels(check, *notebook.frame_named(check.worst_pixel->frame));
    if (wrong.empty()) continue;
    marked.marks.insert(marked.marks.end(), wrong.begin(), wrong.end());
    marked.caption = fmt::format("Red marks the {} samples that are past their limit.", marked.marks.size());
    check.message += fmt::format("{}The worst is pixel ({}, {}) of the image.", check.cause.empty() ? "" : ". ",
                                 wrong[0][0], wrong[0][1]);
  }
  result.illustrations = {marked};
  return result;
}

}  // namespace lux
