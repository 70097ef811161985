#include "luxprobe/render/job.h"

#include <algorithm>
#include <chrono>
#include <map>

#include "luxprobe/base/process.h"
#include "luxprobe/base/terminal.h"
#include "luxprobe/budget/declared.h"
#include "luxprobe/image/read.h"
#include "luxprobe/image/write.h"
#include "luxprobe/lights/units.h"
#include "luxprobe/render/against.h"
#include "luxprobe/render/color_at.h"
#include "luxprobe/render/dropped_lights.h"
#include "luxprobe/render/earlier_render.h"
#include "luxprobe/render/edits.h"
#include "luxprobe/render/gizmos.h"
#include "luxprobe/render/pictures.h"
#include "luxprobe/render/rendering.h"
#include "luxprobe/render/verification.h"
#include "luxprobe/report/reports.h"
#include "luxprobe/results/output_folder.h"
#include "luxprobe/sheet/sheet.h"
#include "luxprobe/sources/engine_image.h"

namespace lux {
namespace {

std::vector<Gizmo> gizmos_of(const StagedScene& staged, const DroppedLights& dropped, std::span<const Reach> reach) {
  constexpr Rgb8 yellow{255, 224, 64};
  constexpr Rgb8 magenta{255, 96, 224};
  constexpr Rgb8 grey{160, 160, 160};
  std::vector<Gizmo> gizmos;
  for (std::size_t i = 0; i < dropped.lights.size(); ++i) {
    gizmos.push_back({dropped.lights[i], dropped.names[i] + " (no slot)", grey});
  }
  for (std::size_t i = 0; i < reach.size(); ++i) {
    const bool reaches = reach[i] == Reach::reaches;
    gizmos.push_back({staged.scene.lights[i], staged.light_names[i] + (reaches ? "" : " (lights nothing)"),
                      reaches ? yellow : magenta});
  }
  return gizmos;
}

void write_pair(const OutputFolder& out, const std::string& stem, const RgbImage& values, const Drawing& picture) {
  write_exr(out.path() / (stem + ".exr"), values);
  picture.write_png(out.path() / (stem + ".png"));
}

void write_images(const RenderJob& job, const OutputFolder& out, const StagedScene& staged,
                  const DroppedLights& dropped, const Rendering& rendering) {
  const double exposure = job.exposure.value_or(rendering.exposure);
  Drawing picture = picture_of(rendering.nits, exposure);
  if (job.gizmos) {
    paint_backdrop(picture, rendering.covered);
    draw_gizmos(picture, staged.scene.camera, gizmos_of(staged, dropped, rendering.reach));
  }
  write_pair(out, "render", rendering.nits, picture);

  if (job.slots) write_pair(out, "dropped", rendering.dropped_nits, picture_of(rendering.dropped_nits, exposure));
  if (job.illuminance) {
    RgbImage lux{rendering.nits.width, rendering.nits.height};
    lux.values.reserve(rendering.nits.values.size());
    for (const float value : rendering.lux) lux.values.insert(lux.values.end(), 3, std::max(value, 0.0F));
    write_pair(out, "illuminance", lux, illuminance_map(rendering.lux, lux.width, lux.height));
  }
}

double total_luminance(const RgbImage& image) {
  Rgb sum(0);
  for (std::size_t pixel = 0; pixel < image.values.size() / 3; ++pixel) sum += color_at(image, pixel);
  return luminance(sum);
}

std::string count_of(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

void print_summary(const RenderJob& job, const OutputFolder& out, const StagedScene& staged,
                   const DroppedLights& dropped, const Rendering& rendering) {
  const Scene& scene = staged.scene;
  std::size_t triangles = 0;
  for (const Object& object : scene.objects) triangles += object.mesh->indices.size() / 3;
  fmt::print("{}: {}x{}, {}, {}, {}, exposure {:.4g}\n", printable((out.path() / "render.png").string()),
             scene.camera.width, scene.camera.height, staged.view, count_of(triangles, "triangle"),
             count_of(scene.lights.size(), "light"), job.exposure.value_or(rendering.exposure));
  if (job.reference) {
    const double light = total_luminance(rendering.nits);
    fmt::print("Drawn by the reference, which puts its own error at {:.2g}% of the light\n",
               light > 0 ? 100 * luminance(rendering.doubt_nits) / light : 0);
  }
  for (const std::string& note : staged.notes) fmt::print("{}\n", note);

  std::map<std::string_view, std::vector<std::string>> unseen;
  for (std::size_t i = 0; i < scene.lights.size(); ++i) {
    if (rendering.reach[i] == Reach::reaches) continue;
    unseen[explain(rendering.reach[i], scene.lights[i].type)].push_back(staged.light_names[i]);
  }
  for (const auto& [why, names] : unseen) {
    fmt::print("{} ({}): {}\n", colored("Reaches no visible surface", Color::yellow), why, list_of_names(names));
  }

  if (job.slots) {
    const double lost = total_luminance(rendering.dropped_nits);
    fmt::print("With {}: dropped {}, and {:.3g}% of the image's luminance: {}\n",
               count_of(static_cast<std::size_t>(*job.slots), "slot"), count_of(dropped.lights.size(), "light"),
               lost > 0 ? 100 * lost / (lost + total_luminance(rendering.nits)) : 0, list_of_names(dropped.names));
  }
}

// Asked of the lights and not of --model, since --set can give one a model of its own.
void require_suitable_models(const RenderJob& job, std::span<const Light> lights) {
  for (const Light& light : lights) {
    if (job.illuminance && light.model == Model::wrap)
      fail("the wrap model has no units, so it gives no --illuminance");
    if (job.fog_extinction && light.model == Model::wrap) fail("the wrap model lights no --fog");
    if (job.shader && light.model != Model::physical) {
      fail("a user's shader replaces the physical model; drop --model, and any --set of a model");
    }
  }
}

Image read_picture_to_judge(const Path& file) {
  constexpr std::int64_t most_pixels = std::int64_t{1} << 24;
  Image image = read_image(file);
  const PixelBox& shown = image.layout.display_window;
  if (std::int64_t{shown.width} * shown.height > most_pixels) {
    fail("{} is {}x{}, and --against takes at most 16 megapixels", file.string(), shown.width, shown.height);
  }
  return image;
}

ProbeResult judge_engine(const RenderJob& job, const OutputFolder& out, GpuSource& source, const StagedScene& staged,
                         const Observation& engine, const Rendering& core) {
  const PixelSurvey survey = survey_pixels(source.gpu(), staged.scene);
  const RgbImage resampled =
      render(source.gpu(), with_sharp_textures(staged.scene), {.supersampling = 2, .cull_lights = true}).nits;
  const EnginePicture picture{engine, core.nits, resampled, survey};
  const std::vector<LightSet> sets = light_sets_of(staged);
  const EngineSamples samples =
      sample_engine(source.gpu(), staged.scene, sets, picture,
                    {job.verify_pixels, job.seed, job.budgets.conventions.laws, job.shows_environment});
  RgbImage nits{survey.width, survey.height};
  for (const Rgb& value : engine.value) {
    for (int channel = 0; channel < 3; ++channel) nits.values.push_back(static_cast<float>(value[channel]));
  }
  write_pair(out, "engine", nits, picture_of(nits, job.exposure.value_or(core.exposure)));
  return judge_picture(source, picture, samples, sets, out.path(), job.budgets);
}

// The device lives only as long as this call, so that the validation layer has said all it will when it returns.
RunResult render_on_device(const RenderJob& job, const OutputFolder& out, StagedScene& staged,
                           const std::optional<Observation>& engine) {
  const double shader_scale = job.shader ? job.budgets.conventions.scale : 1;
  GpuSource source(job.device, job.shader, shader_scale);
  const Camera& camera = staged.scene.camera;
  const DroppedLights dropped =
      job.slots ? keep_to_slots(source.gpu(), staged, static_cast<std::size_t>(*job.slots)) : DroppedLights{};
  std::optional<SampleGrid> samples;
  if (job.verify) samples.emplace(camera.width, camera.height, job.verify_pixels, job.seed);

  RenderOptions options{.supersampling = job.supersampling,
                        .illuminance = job.illuminance,
                        .shows_environment = job.shows_environment,
                        .shader_scale = shader_scale,
                        .cull_lights = !job.shader};
  if (job.fog_extinction) options.fog = {.extinction = *job.fog_extinction, .anisotropy = job.fog_anisotropy};
  if (job.slots) options.dropped = dropped.lights;
  if (samples) options.samples = &*samples;
  if (job.reference) options.by_reference = job.budgets.conventions.laws;
  const Rendering rendering = render(source.gpu(), staged.scene, options);
  write_images(job, out, staged, dropped, rendering);
  print_summary(job, out, staged, dropped, rendering);

  RunResult run{.device = source.device(), .title = job.file.filename().string()};
  if (samples) run.probes.push_back(verify(source, staged, dropped, *samples, rendering, out.path(), job.budgets));
  if (engine) run.probes.push_back(judge_engine(job, out, source, staged, *engine, rendering));
  for (ProbeResult& result : run.probes) result.illustrations[0].exposure = job.exposure.value_or(rendering.exposure);
  return run;
}

}  // namespace

int run_render_job(RenderJob job, const Path& out_dir, const std::function<void(RenderJob&)>& complete_job) {
  const auto start = std::chrono::steady_clock::now();
  const OutputFolder out(out_dir);
  StagedScene staged;
  std::optional<Observation> engine;
  replace_earlier_render(out_dir, job.verify || job.against, [&] {
    complete_job(job);
    std::optional<Image> picture;
    if (job.against) {
      picture = read_picture_to_judge(*job.against);
      const PixelBox& shown = picture->layout.display_window;
      if (!job.staging.size) job.staging.size = fmt::format("{}x{}", shown.width, shown.height);
    }
    staged = stage(gltf::load(job.file, job.loading), job.staging);
    if (job.verify && !job.shader) job.budgets.conventions.laws = core_laws;
    if (job.shader) {
      for (Light& light : staged.scene.lights) light = as_handed_out(std::move(light), job.budgets.conventions.laws);
    }
    require_suitable_models(job, staged.scene.lights);
    if (job.fog_extinction && staged.scene.camera.orthographic_height) {
      fail("--fog needs a camera in perspective; choose another with --camera, such as auto");
    }
    if (!picture) return;
    engine = exchange::observation_of_image(
        *picture, job.against->string(), staged.scene.camera, [&] { return job.exposure.value_or(1); },
        job.budgets.conventions);
  });
  if (job.shader) remove_other_lobes(staged);

  RunResult run = render_on_device(job, out, staged, engine);
  const std::vector<std::string> complaints = validation_messages();
  if (run.probes.empty()) {
    if (!complaints.empty()) fmt::print("The validation layer objects: {}\n", complaints.front());
    return complaints.empty() ? exit_holds : exit_does_not_hold;
  }

  ProbeResult& result = run.probes.front();
  if (!complaints.empty()) {
    result.status = Status::fail;
    result.message = complaints.front();
  }
  result.shader = job.shader_name;
  result.command = shell_line(job.command_line);
  result.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  write_sheet(out.path(), result);
  write_reports(out.path(), run);
  fmt::print("{}Report: {}\n", describe(result), printable((out.path() / "report.html").string()));
  return holds(run) ? exit_holds : exit_does_not_hold;
}

}  // namespace lux
