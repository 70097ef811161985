// glTF 2.0 in. Whatever is wrong with a file is thrown as a message that names the file and the place in it.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "luxprobe/base/files.h"
#include "luxprobe/scene/scene.h"

namespace lux::gltf {

struct Options {
  // With neither of these two, the scene is in its rest pose.
  std::optional<double> seconds;         // The time at which animations are taken; 0 if only one is named.
  std::optional<std::string> animation;  // The name or index of the only one to play.
  std::optional<std::string> variant;    // The name or index of a set of materials.
  bool allow_outside_files = false;      // Whether a URI may leave the scene's folder.
  bool lights_only = false;              // Leaves meshes, textures and cameras undecoded.
};

// Named for its node. Names need not be unique.
struct NamedLight {
  std::string name;
  Light light;
};

// The camera's width and height are not the file's to decide.
struct NamedCamera {
  std::string name;
  std::size_t index = 0;  // Among the file's cameras.
  Camera camera;
  std::optional<double> aspect;  // Width over height.
};

// What is visible in a file's default scene, in world space.
struct Contents {
  std::vector<NamedLight> lights;
  std::vector<Object> objects;
  std::vector<NamedCamera> cameras;  // In the order of their indices.
  std::set<std::string> left_out;    // What the file uses that has no effect here.
};

Contents load(const Path& file, const Options& options = {});

// As if `file` held `bytes`.
Contents load(const Path& file, std::string bytes, const Options& options = {});

}  // namespace lux::gltf
