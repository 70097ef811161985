#include "fit/core.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <glm/glm.hpp>

#include "luxprobe/model/light.h"

namespace lux::gpu {
namespace {

using glm::fract, glm::smoothstep;
using glm::mat2x3, glm::mat3, glm::vec2, glm::vec4;
using std::abs, std::exp, std::exp2, std::log, std::log2, std::pow, std::round, std::sqrt;

// GLM's templates would refuse the literals of the core's other files, which C++ reads as doubles.
float min(float a, float b) { return glm::min(a, b); }
float max(float a, float b) { return glm::max(a, b); }
float clamp(float x, float low, float high) { return glm::clamp(x, low, high); }
float mix(float a, float b, float t) { return glm::mix(a, b, t); }
float atan(float y, float x) { return std::atan2(y, x); }
float inversesqrt(float x) { return 1 / sqrt(x); }

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wconversion"
#pragma GCC diagnostic ignored "-Wfloat-conversion"
#pragma GCC diagnostic ignored "-Wunused-function"
#include "luxprobe/unfitted.glsl"
#pragma GCC diagnostic pop

static_assert(LUX_SHAPE_COUNT == std::ranges::count_if(light_types, is_emitter), "shapes.glsl lacks a shape");

// The steps of lux_physical_emitter that the parameters of the shapes affect, kept so that the others can reuse them.
struct Trial {
  Trial(const fit::Parameters& parameters, const LuxLight& light, const LuxSurface& surface)
      : frame(lux_surface_frame(surface)),
        view(lux_view(surface.roughness, frame * surface.view)),
        sight(lux_see(light, surface.position, frame, view, lux_warps(view, std::bit_cast<LuxFit>(parameters)))),
        f0(surface.f0) {}

  Vec2 highlight(const fit::Parameters& parameters) const {
    return vec2(lux_shine(sight, lux_highlight(view, std::bit_cast<LuxFit>(parameters), sight), f0).specular);
  }

  mat3 frame;
  LuxView view;
  LuxSight sight;
  vec3 f0;
};

}  // namespace
}  // namespace lux::gpu

namespace lux::fit {

gpu::LuxLighting physical_emitter(const gpu::LuxLight& light, const gpu::LuxSurface& surface) {
  return gpu::lux_physical_emitter(light, surface, gpu::lux_gloss(surface));
}

gpu::LuxLighting unfitted_emitter(const gpu::LuxLight& light, const gpu::LuxSurface& surface) {
  return gpu::lux_unfitted_emitter(light, gpu::lux_condition(surface));
}

Vec2 albedo(const gpu::LuxSurface& surface) { return gpu::lux_albedo(surface); }

Vec2 table_position(const gpu::LuxSurface& surface) {
  return gpu::lux_table_position(gpu::lux_view(surface.roughness, gpu::lux_surface_frame(surface) * surface.view));
}

Vec2 highlight(const Parameters& parameters, const gpu::LuxLight& light, const gpu::LuxSurface& surface) {
  return gpu::Trial(parameters, light, surface).highlight(parameters);
}

std::array<Vec2, parameter_count> highlight_slopes(const Parameters& parameters, const gpu::LuxLight& light,
                                                   const gpu::LuxSurface& surface) {
  constexpr float step = 2e-3F;  // Balances a float's rounding against the curvature.
  constexpr std::size_t shape_parameters = rows[0].width + rows[1].width;
  const gpu::Trial trial(parameters, light, surface);
  const Vec2 value = trial.highlight(parameters);
  std::array<Vec2, parameter_count> slopes{};
  for (std::size_t i = 0; i < parameter_count; ++i) {
    Parameters moved = parameters;
    moved[i] += step;
    slopes[i] =
        ((i < shape_parameters ? highlight(moved, light, surface) : trial.highlight(moved)) - value) / double{step};
  }
  return slopes;
}

}  // namespace lux::fit
