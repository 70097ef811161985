#include "luxprobe/render/sample_checks.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <set>

#include "luxprobe/judge/scales.h"
#include "luxprobe/judge/textured_tolerance.h"
#include "luxprobe/lights/geometry.h"
#include "luxprobe/lights/units.h"
#include "luxprobe/model/luminaire.h"
#include "luxprobe/model/occluders.h"
#include "luxprobe/probe/skies.h"
#include "luxprobe/reference/material.h"
#include "luxprobe/render/layered_truth.h"
#include "luxprobe/render/reference_block.h"

namespace lux {
namespace {

constexpr Tolerance highlights_at_any_view{
    .relative = 0.1,
    .basis = "half the 20% by which the published LTC tables miss at grazing views, where a whole floor may lie"};

constexpr Tolerance sheen_albedo{
    .relative = 0.02, .basis = "the core finds the light that sheen withholds by a short sum, which is good to 0.02"};

constexpr Tolerance shadows{
    .relative = 0.016,
    .basis = "among many triangles a shadow rests on 16 rows, which miss a curved outline by 16^-3/2"};

bool has_shadows(const Light& light) { return light.occluders != nullptr; }

double total(const Values& values) { return luminance(std::accumulate(values.begin(), values.end(), Rgb(0))); }

Tolerance diffuse_tolerance(std::span<const Light> lights) {
  const bool has_environment = std::ranges::count(lights, LightType::environment, &Light::type) > 0;
  return has_environment ? tolerance::sky_diffuse : tolerance::exact_diffuse;
}

Materials kind_of(const Material& material) {
  return material.anisotropy > 0 || material.sheen_color != Rgb(0) ? Materials::sheen_and_anisotropy
                                                                   : Materials::analytic;
}

bool has_fresnel_diffuse(const Material& material) { return material.specular > 0 && material.metallic < 1; }

// The surfaces of the samples, or of those with one kind of material.
Question samples_under(const Camera& camera, const SampleGrid& samples, const std::vector<Light>& lights,
                       std::optional<Materials> only = std::nullopt) {
  Scene thumbnail{.lights = lights, .camera = camera};
  thumbnail.camera.width = samples.width();
  thumbnail.camera.height = samples.height();
  Question question = question_of("", thumbnail, std::vector<VisiblePoint>(samples.cells().size()), Output::diffuse);
  for (std::size_t cell = 0; cell < question.size(); ++cell) {
    const std::optional<PixelSample>& sample = samples.cells()[cell];
    if (!sample || (only && kind_of(sample->seen.material) != *only)) continue;
    question.objects[cell] = sample->seen.point.object;
    question.surfaces[cell] = surface_at(camera, sample->seen.point, sample->seen.material);
  }
  return question;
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
  const Vec3 offset = is_placed(emitter.type) ? emitter.position - surface.position : -emitter.direction;
  if (offset == Vec3(0)) return;
  const Vec3 to_light = normalize(offset);
  Vec3 normal = normalize(surface.normal);
  const Vec3 aside = normal - to_light * dot(normal, to_light);
  if (dot(normal, to_light) < length(aside)) normal = normalize(to_light + aside / std::max(length(aside), 1e-6));
  surface.normal = normal;
  surface.view = reflect(-to_light, normal);
}

using SharedFrame = std::shared_ptr<const Frame>;

// Of a question that has one light.
SharedFrame asked(GpuSource& source, Question question, Truth truth) {
  truth.scale = scales_in_any_scene(question, truth.value, truth.scale);
  if (emitting_area(question.lights.front()) > 0) truth.scale = scales_under_lone_emitter(question, truth.scale);
  return std::make_shared<const Frame>(question, std::move(truth), source.observe(question));
}

SharedFrame asked(GpuSource& source, Question question, Output output, const Laws& laws) {
  question.output = output;
  return asked(source, question, truth_on_grid(question, 1, laws));
}

// One lobe of the values that went into the image. Each covered cell has an estimate and, if errors are judged against
// a surface that faces the emitters, one of `facing_materials`.
SharedFrame as_rendered(Question question, Output output, const SampleGrid& samples,
                        std::span<const reference::Estimate> estimates, std::span<const Material> facing_materials,
                        const Laws& laws) {
  question.output = output;
  Truth truth = unknown_truth(question);
  truth.origin = Truth::Origin::other;
  truth.judged = question.covered();
  Observation observation{.value = truth.value};
  Values facing = truth.value;
  for (std::size_t i = 0; i < truth.judged.size(); ++i) {
    const std::size_t cell = truth.judged[i];
    observation.value[cell] = output_of(samples.cells()[cell]->lighting, output);
    truth.value[cell] = output_of(estimates[i].value, output);
    truth.error[cell] = output_of(estimates[i].error, output);
    facing[cell] = estimates[i].facing;
  }
  truth.scale = scales_in_any_scene(question, truth.value, truth.value);
  if (peak(truth.value) == 0) truth.scale = scales_in_the_dark(facing);
  if (output == Output::specular) {
    for (const std::size_t cell : truth.judged) {
      truth.scale[cell] =
          max(truth.scale[cell], scale_of_material(truth.value[cell], samples.cells()[cell]->seen.material, laws));
    }
  }
  if (!facing_materials.empty()) truth.scale = scales_under_emitters(question, facing_materials, truth.scale);
  for (std::size_t i = 0; i < facing_materials.size(); ++i) {
    // What it adds is a share of all the light, however little of that the material's own diffuse lobe reflects.
    Rgb& scale = truth.scale[truth.judged[i]];
    if (facing_materials[i].multiple_scattering) scale = max(scale, estimates[i].facing);
  }
  return std::make_shared<const Frame>(std::move(question), std::move(truth), std::move(observation));
}

Question with_f0(Question question, const Rgb& f0) {
  for (Surface& surface : question.surfaces) surface.f0 = f0;
  return question;
}

// A sum of nothing, or of rounding alone, is no measure of an error. Each sample is then held to be dark.
Comparison in_sum(std::string_view aspect, SharedFrame frame, const Tolerance& tolerance) {
  if (is_dark_throughout(frame->truth.value, frame->truth.scale))
    return {aspect, std::move(frame), tolerance::exact_diffuse};
  return {aspect, std::move(frame), tolerance, metric::summed};
}

// A fitted highlight is promised in sum. One too faint to tell from an error in the diffuse light has that light's
// limit.
Comparison fitted(std::string_view aspect, SharedFrame specular, const Frame& diffuse, Tolerance tolerance) {
  const double highlights = total(specular->reference);
  if (highlights == 0) return {aspect, std::move(specular), tolerance::point_specular};
  double lit_scale = 0;
  for (const std::size_t cell : diffuse.covered()) {
    if (diffuse.reference[cell] != Rgb(0)) lit_scale += luminance(diffuse.truth.scale[cell]);
  }
  const double of_diffuse = tolerance::exact_diffuse.relative * lit_scale / highlights;
  if (of_diffuse > tolerance.relative) {
    tolerance = {.relative = of_diffuse,
                 .basis = "the highlights are so faint that 0.1% of the diffuse light is the wider limit"};
  }
  return {aspect, std::move(specular), tolerance, metric::summed};
}

// Without what a user's lux_material_color is not told of, or is declared to lack.
Material as_supported(Material material, const Support& support) {
  material.emissive = Rgb(0);
  material.clearcoat_normal.reset();
  material.multiple_scattering = false;
  if (support.without.contains("clearcoat")) material.clearcoat = 0;
  if (support.without.contains("diffuse_transmission")) material.diffuse_transmission = 0;
  return material;
}

// The samples that a light falls on, each with its whole material. A material takes a pass, and a texture gives every
// sample its own, so past a number only a new object brings one more.
Question whole_materials_lit_in(const Frame& white, const SampleGrid& samples, const Support& support) {
  constexpr std::size_t most_materials = 64;
  constexpr std::size_t scatter = 1'000'003;  // A prime above any count of cells, so each comes up once.
  Question question = white;
  question.route = Route::whole_material;
  std::ranges::fill(question.objects, no_object);
  std::vector<Object>& objects = question.scene.value().objects;
  std::set<int> objects_seen;
  for (std::size_t i = 0; i < question.size(); ++i) {
    const std::size_t cell = i * scatter % question.size();
    if (white.objects[cell] == no_object) continue;
    const Material material = as_supported(samples.cells()[cell]->seen.material, support);
    if (white.reference[cell] == Rgb(0) && material.diffuse_transmission == 0) continue;
    const bool is_new_object = objects_seen.insert(white.objects[cell]).second;
    const auto index = std::ranges::find(objects, material, &Object::material) - objects.begin();
    if (index == std::ssize(objects)) {
      if (objects.size() >= most_materials && !is_new_object) continue;
      objects.push_back({.material = material});
    }
    question.objects[cell] = static_cast<int>(index);
  }
  return question;
}

// A shader's lux_material_color, under the one light whose diffuse light is `white`.
std::optional<Comparison> compare_materials(GpuSource& source, const Frame& white, const SampleGrid& samples,
                                            const Budgets& budgets) {
  Question question = whole_materials_lit_in(white, samples, budgets.support);
  const Light& light = white.lights.front();
  const bool closed_form = !is_extended(light.type) && !is_wide_sun(light);
  Truth truth = unknown_truth(question);
  truth.origin = Truth::Origin::other;
  truth.judged = question.covered();
  if (truth.judged.empty()) return std::nullopt;
  std::vector<Material> materials;
  for (const std::size_t cell : truth.judged) {
    if (!closed_form) raise_the_eye(question.surfaces[cell]);
    materials.push_back(material_at(question, cell));
  }
  const Laws& laws = budgets.conventions.laws;
  const auto estimates = reference::evaluate(question.lights, surfaces_at(question, truth.judged), materials,
                                             {.relative_error = 1e-4, .laws = laws});

  const double of_diffuse = (is_textured(light) ? tolerance::textured_diffuse : tolerance::fresnel_diffuse).relative;
  Rgb allowed(0);
  Rgb sum(0);
  for (std::size_t i = 0; i < estimates.size(); ++i) {
    const std::size_t cell = truth.judged[i];
    const Lighting& value = estimates[i].value;
    truth.value[cell] = value.diffuse + value.specular;
    truth.error[cell] = estimates[i].error.diffuse + estimates[i].error.specular;
    truth.scale[cell] = scale_as_for_white(scale_of_material(truth.value[cell], materials[i], laws),
                                           white.reference[cell], white.truth.scale[cell]);
    sum += truth.value[cell];
    allowed += of_diffuse * value.diffuse + highlights_at_any_view.relative * value.specular +
               tolerance::exact_diffuse.relative * white.truth.scale[cell];
  }
  truth.scale = scales_in_any_scene(question, truth.value, truth.scale);
  Observation observation = source.observe(question);
  SharedFrame frame = std::make_shared<const Frame>(std::move(question), std::move(truth), std::move(observation));
  if (closed_form || sum == Rgb(0)) return Comparison{"materials", std::move(frame), tolerance::point_specular};
  const Rgb shares = mix(Rgb(0), allowed / sum, greaterThan(sum, Rgb(0)));
  return in_sum(
      "materials", std::move(frame),
      {.relative = largest_channel(shares),
       .basis = "the limits on the render's diffuse light and on its highlights, each for its share of the sum"});
}

std::vector<Comparison> compare_image_to(const reference::Request& request, const Scene& scene,
                                         const SampleGrid& samples, Materials materials) {
  const Laws& laws = request.laws;
  const Question question = samples_under(scene.camera, samples, scene.lights, materials);
  const Pixels cells = question.covered();
  if (cells.empty()) return {};
  std::vector<Material> seen;
  for (const std::size_t cell : cells) seen.push_back(samples.cells()[cell]->seen.material);
  const std::vector<Surface> surfaces = surfaces_at(question, cells);
  const auto truth = laws == core_laws ? reference::evaluate(scene.lights, surfaces, seen, request)
                                       : layered_truth(scene.lights, surfaces, seen, request);
  const SharedFrame diffuse = as_rendered(question, Output::diffuse, samples, truth, {}, laws);
  const SharedFrame specular = as_rendered(question, Output::specular, samples, truth, {}, laws);

  const bool analytic = materials == Materials::analytic;
  if (std::ranges::any_of(scene.lights, is_textured)) {
    return {in_sum("diffuse", diffuse, tolerance::textured_diffuse),
            fitted("specular", specular, *diffuse, highlights_at_any_view)};
  }
  // In sum, since rounding decides on which side of a hard edge a sample falls. Each light is also held closely alone.
  if (std::ranges::any_of(scene.lights, has_shadows)) {
    return {in_sum("diffuse", as_rendered(question, Output::diffuse, samples, truth, seen, laws),
                   analytic ? shadows : sheen_albedo),
            fitted("specular", specular, *diffuse, highlights_at_any_view)};
  }
  const bool closed_form = analytic && std::ranges::none_of(scene.lights, is_extended, &Light::type) &&
                           std::ranges::none_of(scene.lights, is_wide_sun);
  const bool scatters = std::ranges::any_of(seen, &Material::multiple_scattering);
  Tolerance each_sample = diffuse_tolerance(scene.lights);
  if (!closed_form && std::ranges::any_of(seen, has_fresnel_diffuse)) each_sample = tolerance::fresnel_diffuse;
  if (scatters) each_sample = analytic ? tolerance::multiple_scattering : sheen_albedo;
  return {analytic || scatters
              ? Comparison{"diffuse", as_rendered(question, Output::diffuse, samples, truth, seen, laws), each_sample}
              : in_sum("diffuse", diffuse, sheen_albedo),
          closed_form ? Comparison{"specular", specular, tolerance::point_specular}
                      : fitted("specular", specular, *diffuse, highlights_at_any_view)};
}

Comparison compare_shadows(GpuSource& source, const Question& question, const reference::Request& request) {
  const Pixels cells = question.covered();
  Truth truth = truth_from(question, cells, estimates_for(question, question.lights, cells, request), request.laws);
  return in_sum("shadows", asked(source, question, std::move(truth)), shadows);
}

// Behind a dense mesh the reference casts rays, and each digit takes twenty times as many. Its own error counts against
// the render, so a pass with few rays stands. Only a failure needs them all.
constexpr double few_rays = 3e-4;  // A request's relative error.

bool passes(const Comparison& comparison) { return comparison.share_of_limit() <= 1; }

}  // namespace

double Comparison::share_of_limit() const {
  const double error = metric.measure(frame->truth, frame->rendered).value;
  return std::isnan(error) ? std::numeric_limits<double>::infinity() : error / tolerance.relative;
}

std::vector<Comparison> compare_image(const Scene& scene, const SampleGrid& samples, Materials materials,
                                      const Laws& laws) {
  if (std::ranges::any_of(scene.lights, has_shadows)) {
    auto rough = compare_image_to({.relative_error = few_rays, .laws = laws}, scene, samples, materials);
    if (std::ranges::all_of(rough, passes)) return rough;
  }
  return compare_image_to({.relative_error = 1e-4, .laws = laws}, scene, samples, materials);
}

std::vector<Comparison> compare_shares(const Camera& camera, const SampleGrid& samples) {
  const Question question = samples_under(camera, samples, {});
  Truth truth = unknown_truth(question);
  truth.origin = Truth::Origin::other;
  truth.judged = question.covered();
  Observation observation{.value = truth.value};
  bool any_see_through = false;
  for (const std::size_t cell : truth.judged) {
    const PixelSample& sample = *samples.cells()[cell];
    any_see_through = any_see_through || sample.seen.is_see_through() || !sample.in_front.empty();
    Rgb share(sample.seen.coverage);
    bool behind_sheen = false;
    for (const TexturedPoint& pane : sample.in_front) {
      share *= passed_by(camera, pane);
      behind_sheen = behind_sheen || (pane.transmission > 0 && pane.material.sheen_color != Rgb(0));
    }
    observation.value[cell] = sample.share;
    truth.value[cell] = share;
    truth.scale[cell] = scale_of_share(share, behind_sheen);
  }
  if (!any_see_through) return {};
  return {{"transparency", std::make_shared<const Frame>(question, std::move(truth), std::move(observation)),
           tolerance::arithmetic}};
}

std::vector<Comparison> compare_light(GpuSource& source, const Camera& camera, const SampleGrid& samples,
                                      const Light& light, const Budgets& budgets) {
  const Laws& laws = budgets.conventions.laws;
  if (light.occluders) {
    Light open = light;
    open.occluders = nullptr;
    std::vector<Comparison> comparisons = compare_light(source, camera, samples, open, budgets);
    const Question shaded = samples_under(camera, samples, {light});
    const Comparison rough = compare_shadows(source, shaded, {true, false, few_rays, laws});
    comparisons.push_back(passes(rough) ? rough : compare_shadows(source, shaded, {true, false, 1e-5, laws}));
    return comparisons;
  }
  const Question seen = samples_under(camera, samples, {light});
  const SharedFrame diffuse = asked(source, seen, Output::diffuse, laws);
  std::vector<Comparison> comparisons{{"diffuse", diffuse, diffuse_tolerance(seen.lights)}};
  if (is_textured(light)) comparisons = {in_sum("diffuse", diffuse, tolerance::textured_diffuse)};
  if (source.has_own_materials()) {
    if (auto materials = compare_materials(source, *diffuse, samples, budgets))
      comparisons.push_back(std::move(*materials));
  }
  if (!is_extended(light.type) && !is_wide_sun(light)) {
    const Rgb mirror_to_dielectric{1, 0.5, 0.04};
    comparisons.push_back({"specular", asked(source, with_f0(seen, mirror_to_dielectric), Output::specular, laws),
                           tolerance::point_specular});
    return comparisons;
  }
  Question metal = with_f0(seen, Rgb(1));
  for (const std::size_t cell : metal.covered()) raise_the_eye(metal.surfaces[cell]);
  comparisons.push_back(
      fitted("specular", asked(source, std::move(metal), Output::specular, laws), *diffuse, highlights_at_any_view));
  if (light.type == LightType::environment) return comparisons;

  // The camera may see only the far tail of a highlight, where a fitted lobe promises little. In
  // full view it can be held much closer.
  const Rgb metals{1, 0.5, 0.25};
  Question facing = with_f0(seen, metals);
  for (const std::size_t cell : facing.covered()) {
    if (diffuse->reference[cell] != Rgb(0)) look_at_the_reflection(facing.surfaces[cell], light);
  }
  comparisons.push_back(fitted("reflection", asked(source, std::move(facing), Output::specular, laws), *diffuse,
                               is_textured(light) ? tolerance::textured_specular : tolerance::fitted_specular));
  return comparisons;
}

}  // namespace lux
