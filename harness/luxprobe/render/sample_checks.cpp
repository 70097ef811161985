#include "luxprobe/render/sample_checks.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "luxprobe/judge/measures.h"
#include "luxprobe/judge/truth.h"
#include "luxprobe/lights/geometry.h"
#include "luxprobe/lights/units.h"
#include "luxprobe/reference/material.h"
#include "luxprobe/render/levels.h"

namespace lux {
namespace {

constexpr Tolerance highlights_at_any_view{
    .relative = 0.1,
    .basis = "half the 20% by which the published LTC tables miss at grazing views, where a whole floor may lie"};

constexpr Tolerance sheen_albedo{
    .relative = 0.02, .basis = "the core finds the light that sheen withholds by a short sum, which is good to 0.02"};

double total(const Values& values) { return luminance(std::accumulate(values.begin(), values.end(), Rgb(0))); }

Materials kind_of(const Material& material) {
  return material.anisotropy > 0 || material.sheen_color != Rgb(0) ? Materials::sheen_and_anisotropy
                                                                   : Materials::analytic;
}

// The surfaces of the samples, or of those with one kind of material.
Frame empty_frame(const Camera& camera, const SampleGrid& samples, const std::vector<Light>& lights,
                  std::optional<Materials> only = std::nullopt) {
  Scene thumbnail{.lights = lights, .camera = camera};
  thumbnail.camera.width = samples.width();
  thumbnail.camera.height = samples.height();
  Frame frame = frame_of("", thumbnail, std::vector<VisiblePoint>(samples.cells().size()), Output::diffuse);
  for (std::size_t cell = 0; cell < frame.size(); ++cell) {
    const std::optional<PixelSample>& sample = samples.cells()[cell];
    if (!sample || (only && kind_of(sample->seen.material) != *only)) continue;
    frame.objects[cell] = sample->seen.point.object;
    frame.surfaces[cell] = surface_at(camera, sample->seen.point, sample->seen.material);
  }
  return frame;
}

// A probe keeps clear of the places where light falls to nothing: an emitter's own plane, the rim of a hard-edged spot.
// A real scene does not, and there a float's rounding is a large share of what is left. So no error is judged against
// less than a twentieth of the frame's brighter values.
void keep_scale_off_zero(Frame& frame) {
  Levels levels;
  for (const Rgb& value : frame.reference) levels.add(static_cast<float>(std::max({value.r, value.g, value.b})));
  const double least = levels.quantile(0.9).value_or(0) / 20;
  for (Rgb& scale : frame.scale) scale = max(scale, least);
}

// A lone emitter may have no brighter values, if all that is in view lies in its plane. A rounded direction then lets
// through some 1e-7 of its full light, so no error is judged against less than a thousandth of that.
void keep_scale_above_rounding(Frame& frame, const Light& emitter) {
  const Rgb least_candela = 1e-3 * emitter.color * white_peak_candela(emitter);
  const double extent = largest_extent(emitter);
  for (const std::size_t cell : frame.covered()) {
    const double metres = std::max(distance(frame.surfaces[cell].position, emitter.position), extent);
    frame.scale[cell] = max(frame.scale[cell], least_candela / (pi * metres * metres));
  }
}

// Floats place the outline of an emitter that the horizon all but hides only so well. So, as in every probe, an
// error is judged against what a surface that faced the emitters would show. `materials` are those of the covered
// cells.
void keep_scale_above_the_horizon(Frame& diffuse, std::span<const Material> materials) {
  std::vector<Light> emitters;
  std::ranges::copy_if(diffuse.lights, std::back_inserter(emitters), is_emitter, &Light::type);
  const std::vector<std::size_t> cells = diffuse.covered();
  const auto white =
      reference::evaluate(emitters, surfaces_at(diffuse, cells), {.specular = false, .relative_error = 1e-2});
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const Material& material = materials[i];
    const Rgb albedo = (1 - material.metallic) *
                       mix(material.base_color, material.diffuse_transmission_color, material.diffuse_transmission);
    diffuse.scale[cells[i]] = max(diffuse.scale[cells[i]], albedo * white[i].facing);
  }
}

// A lone light's highlight may lie wholly on a distant floor, and at so low a view no fitted lobe keeps to a useful
// limit. This raises the eye to within 60 degrees of the normal.
void raise_the_eye(Surface& surface) {
  constexpr double lowest = pi / 3;
  const Vec3 normal = normalize(surface.normal);
  const Vec3 view = normalize(surface.view);
  const Vec3 aside = view - normal * dot(view, normal);
  if (dot(view, normal) < std::cos(lowest)) {
    surface.view = normal + aside * (std::tan(lowest) / std::max(length(aside), 1e-6));
  }
}

// Moves the eye to where the emitter is reflected. A surface that the light strikes at over 45 degrees is first tilted
// toward it.
void look_at_the_reflection(Surface& surface, const Light& emitter) {
  const Vec3 offset = emitter.position - surface.position;
  if (offset == Vec3(0)) return;
  const Vec3 to_light = normalize(offset);
  Vec3 normal = normalize(surface.normal);
  const Vec3 aside = normal - to_light * dot(normal, to_light);
  if (dot(normal, to_light) < length(aside)) normal = normalize(to_light + aside / std::max(length(aside), 1e-6));
  surface.normal = normal;
  surface.view = reflect(-to_light, normal);
}

// Both sides of a frame that has one light.
Frame shaded(GpuSource& source, Frame frame, Output output) {
  frame.output = output;
  compute_reference(frame, 1);
  source.shade(frame);
  keep_scale_off_zero(frame);
  if (const Light& light = frame.lights.front(); emitting_area(light) > 0) keep_scale_above_rounding(frame, light);
  return frame;
}

Frame with_f0(Frame frame, const Rgb& f0) {
  for (Surface& surface : frame.surfaces) surface.f0 = f0;
  return frame;
}

// A fitted highlight is promised in sum. One too faint to tell from an error in the diffuse light has that light's
// limit.
Comparison fitted(std::string_view aspect, Frame specular, const Frame& diffuse, Tolerance tolerance) {
  const double highlights = total(specular.reference);
  if (highlights == 0) return {aspect, std::move(specular), tolerance::point_specular};
  double lit_scale = 0;
  for (const std::size_t cell : diffuse.covered()) {
    if (diffuse.reference[cell] != Rgb(0)) lit_scale += luminance(diffuse.scale[cell]);
  }
  const double of_diffuse = tolerance::exact_diffuse.relative * lit_scale / highlights;
  if (of_diffuse > tolerance.relative) {
    tolerance = {.relative = of_diffuse,
                 .basis = "the highlights are so faint that 0.1% of the diffuse light is the wider limit"};
  }
  return {aspect, std::move(specular), tolerance, true};
}

}  // namespace

double Comparison::share_of_limit() const {
  const double error = (summed ? summed_error(frame) : worst_error(frame)).value;
  return std::isnan(error) ? std::numeric_limits<double>::infinity() : error / tolerance.relative;
}

std::vector<Comparison> compare_image(const Scene& scene, const SampleGrid& samples, Materials materials) {
  Frame diffuse = empty_frame(scene.camera, samples, scene.lights, materials);
  const std::vector<std::size_t> cells = diffuse.covered();
  if (cells.empty()) return {};
  Frame specular = diffuse;
  specular.output = Output::specular;

  std::vector<Material> seen;
  for (const std::size_t cell : cells) seen.push_back(samples.cells()[cell]->seen.material);
  const auto truth = reference::evaluate(scene.lights, surfaces_at(diffuse, cells), seen, {.relative_error = 1e-4});
  for (Frame* frame : {&diffuse, &specular}) {
    frame->has_own_reference = true;
    for (std::size_t i = 0; i < cells.size(); ++i) {
      frame->rendered[cells[i]] = output_of(samples.cells()[cells[i]]->lighting, frame->output);
      frame->reference[cells[i]] = frame->scale[cells[i]] = output_of(truth[i].value, frame->output);
      frame->reference_error[cells[i]] = output_of(truth[i].error, frame->output);
    }
    keep_scale_off_zero(*frame);
  }

  const bool analytic = materials == Materials::analytic;
  const bool closed_form = analytic && std::ranges::none_of(scene.lights, is_emitter, &Light::type);
  const Comparison highlights = closed_form ? Comparison{"specular", specular, tolerance::point_specular}
                                            : fitted("specular", specular, diffuse, highlights_at_any_view);
  if (analytic) keep_scale_above_the_horizon(diffuse, seen);
  return {{"diffuse", diffuse, analytic ? tolerance::exact_diffuse : sheen_albedo, !analytic}, highlights};
}

std::vector<Comparison> compare_light(GpuSource& source, const Camera& camera, const SampleGrid& samples,
                                      const Light& light) {
  const Frame seen = empty_frame(camera, samples, {light});
  const Frame diffuse = shaded(source, seen, Output::diffuse);
  std::vector<Comparison> comparisons{{"diffuse", diffuse, tolerance::exact_diffuse}};
  if (!is_emitter(light.type)) {
    const Rgb mirror_to_dielectric{1, 0.5, 0.04};
    comparisons.push_back(
        {"specular", shaded(source, with_f0(seen, mirror_to_dielectric), Output::specular), tolerance::point_specular});
    return comparisons;
  }
  Frame metal = with_f0(seen, Rgb(1));
  for (const std::size_t cell : metal.covered()) raise_the_eye(metal.surfaces[cell]);
  comparisons.push_back(
      fitted("specular", shaded(source, std::move(metal), Output::specular), diffuse, highlights_at_any_view));

  // The camera may see only the far tail of a highlight, where a fitted lobe promises little. In
  // full view it can be held much closer.
  const Rgb metals{1, 0.5, 0.25};
  Frame facing = with_f0(seen, metals);
  for (const std::size_t cell : facing.covered()) {
    if (diffuse.reference[cell] != Rgb(0)) look_at_the_reflection(facing.surfaces[cell], light);
  }
  comparisons.push_back(
      fitted("reflection", shaded(source, std::move(facing), Output::specular), diffuse, tolerance::fitted_specular));
  return comparisons;
}

}  // namespace lux
