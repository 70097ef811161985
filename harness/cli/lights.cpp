#include <cstdio>

#include "luxprobe/base/terminal.h"
#include "luxprobe/lights/light_json.h"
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

int print_lights(const LightsOptions& options) {
  gltf::Contents contents = gltf::load(options.file, options.loading);
  for (const std::string& feature : contents.left_out) fmt::print(stderr, "Not applied: {}\n", printable(feature));
  for (const std::string& note : apply_edits(contents.lights, options.edits)) fmt::print(stderr, "{}\n", note);
  if (contents.lights.empty()) fmt::print(stderr, "The scene has no visible lights\n");
  for (const auto& [name, light] : contents.lights) fmt::print("{}\n", format_light(light, name));
  return exit_holds;
}

}  // namespace

void declare_lights(Command parent) {
  const Command command =
      parent.subcommand("lights", "Print a glTF scene's visible lights in world space, one JSON light a line",
                        "luxprobe lights room.glb\n"
                        "luxprobe lights room.glb --time 1.5 --set Window.shape=disk");
  auto& options = command.options<LightsOptions>();
  command.add("SCENE", options.file, "A .gltf or .glb file").required();
  add_scene_options(command, options.loading, options.edits);
  command.action([&options] { return print_lights(options); });
}

}  // namespace lux
