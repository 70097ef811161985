// The images and profiles of exported lights. They lie beside a probe's scenes, each under its `file` name.
#pragma once

#include <map>
#include <memory>
#include <string>

#include "luxprobe/base/files.h"
#include "luxprobe/model/light.h"

namespace lux::exchange {

class LightExport {
 public:
  // `scenes` is the probe's folder within `root`.
  LightExport(Path root, Path scenes) : root_(std::move(root)), scenes_(std::move(scenes)) {}

  // Writes what the light refers to, if that is new. Returns the light as a scene names it, or as the list of cases
  // at the root does.
  Light for_scene(const Light& light) { return exported(light, false); }
  Light for_case(const Light& light) { return exported(light, true); }

 private:
  Light exported(Light light, bool from_root);
  template <typename Contents>
  std::shared_ptr<const Contents> named(const std::shared_ptr<const Contents>& contents, bool from_root);

  Path root_;
  Path scenes_;
  std::map<std::shared_ptr<const void>, std::string> names_;
  std::map<std::string, std::shared_ptr<const void>> renamed_;  // By the path that each copy bears.
};

}  // namespace lux::exchange
