#include <cstdio>

#include "luxprobe/base/terminal.h"
#include "luxprobe/base/text.h"
#include "luxprobe/lights/light_files.h"
#include "luxprobe/lights/light_json.h"
#include "luxprobe/lights/units.h"
#include "luxprobe/model/luminaire.h"
#include "luxprobe/render/edits.h"
#include "scene_options.h"
#include "subcommands.h"

namespace lux {
namespace {

struct LightsOptions {
  Path file;
  gltf::Options loading{.lights_only = true};
  std::vector<std::string> edits;
};

// An IES file by itself is a point at the origin that shines down -Z.
gltf::Contents contents_of(const LightsOptions& options) {
  const std::string ending = options.file.extension().string();
  if (!contains_ignoring_case(ending, ".ies") && !contains_ignoring_case(ending, ".ldt"))
    return gltf::load(options.file, options.loading);
  const Light light{.falloff = Falloff::gltf, .profile = LightFiles().profile(options.file.string())};
  return {.lights = {{options.file.stem().string(), light}}};
}

std::string line_of(const Light& light, const std::string& name) {
  std::string line = format_light(light, name);
  if (!has_profile(light)) return line;
  line.pop_back();
  return fmt::format(R"({}, "photometry": {{"lumens": {:.6g}, "peak_candela": {:.6g}}}}})", line, power_lumens(light),
                     intensity_candela(light));
}

int print_lights(const LightsOptions& options) {
  gltf::Contents contents = contents_of(options);
  for (const std::string& feature : contents.left_out) fmt::print(stderr, "Not applied: {}\n", printable(feature));
  for (const std::string& note : apply_edits(contents.lights, options.edits)) fmt::print(stderr, "{}\n", note);
  if (contents.lights.empty()) fmt::print(stderr, "The scene has no visible lights\n");
  for (const auto& [name, light] : contents.lights) fmt::print("{}\n", line_of(light, name));
  return exit_holds;
}

}  // namespace

void declare_lights(Command parent) {
  const Command command =
      parent.subcommand("lights", "Print a glTF scene's visible lights in world space, one JSON light a line",
                        "luxprobe lights room.glb\n"
                        "luxprobe lights room.glb --time 1.5 --set Window.shape=disk\n"
                        "luxprobe lights downlight.ies");
  auto& options = command.options<LightsOptions>();
  command.add("SCENE", options.file, "A .gltf or .glb file, or an IES profile").required();
  add_scene_options(command, options.loading, options.edits);
  command.action([&options] { return print_lights(options); });
}

}  // namespace lux
