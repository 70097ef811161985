#include "luxprobe/base/error.h"
#include "luxprobe/compiler/compile.h"
#include "luxprobe/lights/names.h"
#include "luxprobe/render/job.h"
#include "luxprobe/render/rendering.h"
#include "luxprobe/results/output_folder.h"
#include "scene_options.h"
#include "subcommands.h"

namespace lux {
namespace {

struct RenderArguments {
  RenderJob job;
  Path out_dir;
  std::string model = "physical";
  std::string background = "environment";
  ShaderOptions shader;
  std::optional<Path> budgets;
};

int render_scene(const RenderArguments& arguments) {
  return run_render_job(arguments.job, arguments.out_dir, [&](RenderJob& job) {
    if (arguments.shader.file && (job.reference || job.against)) fail("--reference and --against run no shader");
    if (arguments.shader.file && job.fog_extinction) fail("a user's shader lights no --fog");
    const bool samples_differently = job.seed != RenderJob().seed || job.verify_pixels != RenderJob().verify_pixels;
    if (samples_differently && !job.verify && !job.against)
      fail("--seed and --verify-pixels need --verify or --against");
    add_inputs(input_files(arguments.shader));
    job.staging.model = from_name<Model>(arguments.model, "--model");
    job.shows_environment = arguments.background == "environment";
    if (job.staging.environment) add_inputs({*job.staging.environment});
    job.shader = load_shader(arguments.shader);
    job.shader_name = arguments.shader.file.value_or("").string();
    if (arguments.budgets) job.budgets = read_budgets(*arguments.budgets);
  });
}

}  // namespace

void declare_render(Command parent, const std::vector<std::string>& command_line) {
  const Command command =
      parent.subcommand("render", "Render a glTF scene's direct light, and verify it against the reference",
                        "luxprobe render room.glb out --size 1920x1080 --emitters --gizmos\n"
                        "luxprobe render room.glb out --set Window.shape=disk --set Window.radius=0.5 --illuminance\n"
                        "luxprobe render room.glb out --verify --shader my_lighting.glsl\n"
                        "luxprobe render room.glb out --against my_engine.exr --budgets mine.toml");
  auto& arguments = command.options<RenderArguments>();
  RenderJob& job = arguments.job;
  job.command_line = command_line;
  StagingOptions& staging = job.staging;
  command.add("SCENE", job.file, "A .gltf or .glb file").required();
  command.add("OUT_DIR", arguments.out_dir, "Gets render.png, and render.exr in nits").required();
  add_scene_options(command, job.loading, staging.edits);

  command.add("--variant NAME", job.loading.variant, "Which of the file's sets of materials to use, by name or index");
  command.add("--size WxH", staging.size, "By default 1280 on the longer side, in the camera's shape");
  command.add("--camera NAME", staging.camera, "A node's name, a camera's index, or auto to frame everything");
  const Argument supersample =
      command.add("--supersample N", job.supersampling, "Average N x N samples a pixel").between(1, max_supersampling);
  command.add("--exposure X", job.exposure, "The PNG shows nits x X; automatic by default").between(1e-30, 1e30);
  command.add("--model MODEL", arguments.model, "physical by default").one_of({"physical", "sampled", "wrap"});
  command.add("--samples N", staging.samples, "Of an emitter, for the sampled model; 64 by default")
      .one_of({"16", "64", "256"});
  command.flag("--multiple-scattering", staging.multiple_scattering,
               "Give every material back the light that rough microfacets lose");
  command.add("--headlight LUX", staging.headlight_lux, "Add a sun that shines along the view").between(0, 1e9);
  const Argument environment =
      command.add("--environment FILE", staging.environment,
                  "Add the light of an equirectangular image; --set knows it as 'environment'");
  command.add("--rotation DEGREES", staging.environment_degrees, "Turn it about +Y, anticlockwise from above")
      .between(-360, 360)
      .needs(environment);
  command.add("--background WHAT", arguments.background, "What shows behind the scene; environment by default")
      .one_of({"environment", "black"})
      .needs(environment);
  const Argument slots =
      command.add("--slots N", job.slots, "Shade only the N placed lights that matter most; dropped.png shows the rest")
          .between(0, 1e9);

  command.flag("--shadows", staging.shadows, "Let every triangle shadow every light but an environment or ambient one");
  const Argument fog =
      command.add("--fog PER_METRE", job.fog_extinction, "Fill the scene with white fog of this extinction")
          .between(1e-9, 1e6)
          .excludes(slots);
  command.add("--fog-anisotropy G", job.fog_anisotropy, "Above 0, the fog scatters forward")
      .between(-0.95, 0.95)
      .needs(fog);
  command.flag("--emitters", staging.emitters, "Draw area lights as glowing shapes");
  command.flag("--gizmos", job.gizmos, "Draw each light's outline and direction over the PNG");
  command.flag("--illuminance", job.illuminance,
               "Also write illuminance.png, in false colour, and illuminance.exr, in lux");

  const Argument verify =
      command.flag("--verify", job.verify, "Hold a sample of the pixels to the CPU reference, and report")
          .excludes(fog);
  const Argument reference = command.flag("--reference", job.reference, "Draw the truth, on the CPU").excludes(verify);
  command.add("--against IMAGE", job.against, "Hold an engine's picture of the scene to the reference, and report")
      .excludes(verify)
      .excludes(reference)
      .excludes(supersample)
      .excludes(fog)
      .excludes(slots);
  command.add("--verify-pixels N", job.verify_pixels, "About how many to sample, for either verdict; 8192 by default")
      .between(64, 1 << 18);
  command.add("--seed N", job.seed, "Picks the sample; 1 by default");
  add_device_options(command, job.device);
  add_shader_options(command, arguments.shader);
  command.add("--budgets FILE", arguments.budgets,
              "Your conventions, and your own limits under [limits.verify] or [limits.against]");
  command.action([&arguments] { return render_scene(arguments); });
}

}  // namespace lux
