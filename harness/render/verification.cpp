#include "luxprobe/render/verification.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "luxprobe/frame/truth.h"
#include "luxprobe/lights/units.h"
#include "luxprobe/probe/verdict.h"
#include "luxprobe/reference/material.h"
#include "luxprobe/render/levels.h"
#include "luxprobe/support/error.h"
#include "luxprobe/support/terminal.h"

namespace lux {
namespace {

// A fitted highlight is promised in sum. Where only its far tail is in view, that sum is a small part of the light that
// arrives, and the error is judged against the diffuse light instead.
struct HighlightLimit {
  double share_of_highlights;
  double share_of_diffuse;
  std::string_view basis;
};

constexpr HighlightLimit on_white_metal{
    tolerance::fitted_specular.relative, 0.01,
    "half the 7% by which the published LTC tables miss on metals; or 1% of the diffuse light, if that is more"};

constexpr HighlightLimit on_any_material{
    0.1, tolerance::exact_diffuse.relative,
    "half the 20% by which the published LTC tables miss at grazing views, where a whole floor may lie; or the diffuse "
    "light's own limit, if that is more"};

constexpr Tolerance sheen_albedo{
    .relative = 0.02, .basis = "the core finds the light that sheen withholds by a short sum, which is good to 0.02"};

double total(const Values& values) { return luminance(std::accumulate(values.begin(), values.end(), Rgb(0))); }

// No lobe of these has an analytic form, so under an emitter they are sampled; and sheen's albedo is a short sum.
bool is_approximate(const Material& material) { return material.anisotropy > 0 || material.sheen_color != Rgb(0); }

// A probe keeps clear of the places where light falls to nothing: an emitter's own plane, the rim of a hard-edged spot.
// A real scene does not, and there a float's rounding is a large share of what is left. So no error is judged against
// less than a twentieth of the frame's brighter values.
Frame with_scale_off_zero(Frame frame) {
  Levels levels;
  for (const Rgb& value : frame.reference) levels.add(static_cast<float>(std::max({value.r, value.g, value.b})));
  const double least = levels.quantile(0.9).value_or(0) / 20;
  for (Rgb& scale : frame.scale) scale = max(scale, least);
  return frame;
}

class Verifier {
 public:
  Verifier(GpuSource& source, Probe& probe, const Scene& scene, const SampleGrid& samples)
      : source_(source), probe_(probe), scene_(scene), samples_(samples) {}

  // The values that went into the image, with every light and each material's colours and layers.
  void check_materials(const std::string& name, bool approximate) {
    Frame diffuse =
        empty_frame(scene_.lights, [&](const Material& material) { return is_approximate(material) == approximate; });
    const std::vector<std::size_t> cells = diffuse.covered();
    if (cells.empty()) return;
    Frame specular = diffuse;
    specular.output = Output::specular;

    std::vector<Material> materials;
    for (const std::size_t cell : cells) materials.push_back(samples_.cells()[cell]->seen.material);
    const auto truth =
        reference::evaluate(scene_.lights, surfaces_at(diffuse, cells), materials, {.relative_error = 1e-4});
    for (Frame* frame : {&diffuse, &specular}) {
      for (std::size_t i = 0; i < cells.size(); ++i) {
        frame->rendered[cells[i]] = output_of(samples_.cells()[cells[i]]->lighting, frame->output);
        frame->reference[cells[i]] = frame->scale[cells[i]] = output_of(truth[i].value, frame->output);
        frame->reference_error[cells[i]] = output_of(truth[i].error, frame->output);
      }
    }
    judge(name, std::move(diffuse), std::move(specular), on_any_material, approximate);
  }

  // The same surfaces as white paint and as white metal, under one type of light, so that a fault in a dim lamp cannot
  // hide behind the sun.
  void check_lights(LightType type, const std::vector<Light>& lights) {
    Frame diffuse = empty_frame(lights, [](const Material&) { return true; });
    for (Surface& surface : diffuse.surfaces) surface.f0 = Rgb(1);
    Frame specular = diffuse;
    specular.output = Output::specular;
    for (Frame* frame : {&diffuse, &specular}) {
      compute_reference(*frame, 1);
      source_.shade(*frame);
    }
    judge(name_of(type), std::move(diffuse), std::move(specular), on_white_metal, /*approximate=*/false);
  }

 private:
  // One pixel for each cell of the grid, with the surfaces of those whose material is `wanted`.
  Frame empty_frame(const std::vector<Light>& lights, const std::function<bool(const Material&)>& wanted) const {
    Scene thumbnail{.lights = lights, .camera = scene_.camera};
    thumbnail.camera.width = samples_.width();
    thumbnail.camera.height = samples_.height();
    Frame frame = frame_of("", thumbnail, std::vector<VisiblePoint>(samples_.cells().size()), Output::diffuse);
    for (std::size_t cell = 0; cell < frame.size(); ++cell) {
      const std::optional<PixelSample>& sample = samples_.cells()[cell];
      if (!sample || !wanted(sample->seen.material)) continue;
      frame.objects[cell] = sample->seen.point.object;
      frame.surfaces[cell] = surface_at(scene_.camera, sample->seen.point, sample->seen.material);
    }
    return frame;
  }

  void judge(std::string_view name, Frame diffuse_frame, Frame specular_frame, const HighlightLimit& limit,
             bool approximate) {
    const std::string diffuse_name = diffuse_frame.name = fmt::format("{} diffuse", name);
    const std::string specular_name = specular_frame.name = fmt::format("{} specular", name);
    const Frame& diffuse = probe_.add(with_scale_off_zero(std::move(diffuse_frame)));
    const Frame& specular = probe_.add(with_scale_off_zero(std::move(specular_frame)));

    if (approximate) {
      probe_.expect_summed_match(diffuse_name, diffuse, sheen_albedo);
    } else {
      probe_.expect_match(diffuse_name, diffuse, tolerance::exact_diffuse);
    }
    if (!approximate && std::ranges::none_of(diffuse.lights, is_emitter, &Light::type)) {
      probe_.expect_match(specular_name, specular, tolerance::point_specular);
      return;
    }
    const double highlights = total(specular.reference);
    const double for_tails = highlights > 0 ? limit.share_of_diffuse * total(diffuse.reference) / highlights : 0;
    probe_.expect_summed_match(specular_name, specular,
                               {.relative = std::max(limit.share_of_highlights, for_tails), .basis = limit.basis});
  }

  GpuSource& source_;
  Probe& probe_;
  const Scene& scene_;
  const SampleGrid& samples_;
};

void name_the_pixels_of_failures(ProbeResult& result, const SampleGrid& samples) {
  for (CheckResult& check : result.checks) {
    if (check.status != Status::fail || !check.worst_pixel) continue;
    const auto& sample = samples.cells()[pixel_index(check.worst_pixel->x, check.worst_pixel->y, samples.width())];
    if (!sample) continue;
    check.message += fmt::format("{}The worst sample is pixel ({}, {}) of render.png.",
                                 check.message.empty() ? "" : " ", sample->pixel.x, sample->pixel.y);
  }
}

}  // namespace

ProbeResult verify(GpuSource& source, const Scene& scene, const SampleGrid& samples, const RgbImage& nits,
                   const Path& out_dir, const Budgets& budgets) {
  const auto count = std::ranges::count_if(samples.cells(), [](const auto& cell) { return cell.has_value(); });
  const ProbeInfo info{"verify",
                       fmt::format("A seeded sample of {} of the render's pixels is lit as it should be.", count),
                       "the reference, on the surfaces and materials that were shaded"};
  std::map<LightType, std::vector<Light>> by_type;
  for (const Light& light : scene.lights) by_type[light.type].push_back(light);

  Notebook notebook{.budgeted_limits = limits_for(budgets, info.name, source.device())};
  const ProbeSettings settings;
  Probe probe(source, settings, notebook);
  Verifier verifier(source, probe, scene, samples);
  if (count > 0) {
    ProgressBar progress("Verifying", 1 + by_type.size());
    verifier.check_materials("render", /*approximate=*/false);
    verifier.check_materials("sheen and anisotropy", /*approximate=*/true);
    progress.advance();
    for (const auto& [type, lights] : by_type) {
      verifier.check_lights(type, lights);
      // These two follow from their lights and surfaces alone, so a failure can be diagnosed and replayed.
      std::for_each(notebook.frames.end() - 2, notebook.frames.end(),
                    [](Frame& frame) { frame.has_own_reference = false; });
      progress.advance();
    }
  }
  const auto is_dark = [](const Frame& frame) { return peak(frame.reference) == 0 && peak(frame.rendered) == 0; };
  if (std::ranges::all_of(notebook.frames, is_dark)) {
    fail("there is nothing to verify: no light falls on a surface in view; try --gizmos, --camera auto or --headlight");
  }

  const auto impossible =
      std::ranges::count_if(nits.values, [](float value) { return !(value >= 0 && std::isfinite(value)); });
  probe.expect("NaN, infinite or negative values in the whole render", static_cast<double>(impossible))
      .near(0, tolerance::exact);

  make_directories(out_dir / info.name);
  ProbeResult result = conclude(info, notebook, out_dir);
  name_the_pixels_of_failures(result, samples);
  return result;
}

}  // namespace lux
