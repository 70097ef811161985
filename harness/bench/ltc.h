// The published linearly transformed cosines, as the peer that the core is measured against.
#pragma once

#include <glm/vec4.hpp>
#include <vector>

#include "luxprobe/base/files.h"
#include "luxprobe/model/surface.h"
#include "luxprobe/vulkan/user_shader.h"

namespace lux {

class Ltc {
 public:
  // The tables are read from three.js's RectAreaLightTexturesLib.js, which ci/bench-shading installs.
  explicit Ltc(const Path& tables);

  // For rects.
  UserShader shader() const;

  // The tables' highlight under one nit, integrated exactly over the true outline of an emitter of any shape.
  Rgb highlight(const Case& one) const;

 private:
  std::vector<glm::vec4> matrices_;
  std::vector<glm::vec4> amplitudes_;
};

}  // namespace lux
