// The arguments that `lights` and `render` share.
#pragma once

#include "luxprobe/base/command_line.h"
#include "luxprobe/gltf/gltf.h"

namespace lux {

inline void add_scene_options(Command command, gltf::Options& loading, std::vector<std::string>& edits) {
  command.add("--time SECONDS", loading.seconds, "When to take animations; by default none plays");
  command.add("--animation NAME", loading.animation,
              "Play only this one, by name or index; with --time alone, all play");
  command.add("--set NODE.PROPERTY=VALUE", edits, "Edit the lights of that name or glob; repeatable, applied in order");
  command.flag("--allow-outside-files", loading.allow_outside_files, "Read files outside the scene's folder");
}

}  // namespace lux
