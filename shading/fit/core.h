// The physical model's GLSL, run as C++ in the same 32-bit floats.
#pragma once

#include <array>
#include <string_view>

#include "luxprobe/model/gpu_types.h"
#include "luxprobe/model/vectors.h"

namespace lux::fit {

// One member of the shader's LuxFit. Each of its components is a polynomial in the table's two variables.
struct Row {
  std::string_view name;
  std::size_t width;
  int degree;
  std::array<double, 4> start;  // Where the search begins.
};

inline constexpr std::array<Row, 14> rows{{
    {"core_shape", 3, 4, {-0.9, 0.4, -0.2}},
    {"skirt_shape", 3, 4, {0.7, 0.4, -1}},
    {"weight", 3, 5, {-0.7, 0.8, 1}},
    {"narrow_weight", 3, 2, {0, 0, 0}},
    {"band_weight", 3, 2, {0, 0, 0}},
    {"growth", 3, 3, {0, 0, 0}},
    {"tilt", 2, 4, {0, 0.85}},
    {"reach", 4, 2, {1.2, 1.5, 0.6, 4}},
    {"band_reach", 3, 1, {-4, -6, -6}},
    {"blur", 2, 2, {0.7, 0.5}},
    {"shadow", 3, 3, {0.7, 0.5, 0.5}},
    {"fresnel_gain", 3, 4, {0, 0, 0}},
    {"fresnel_lift", 3, 5, {0.5, 0.5, 0.5}},
    {"fresnel_tilt", 2, 2, {0, 0}},
}};

// The rows' components, in order, at one place in the table.
inline constexpr std::size_t parameter_count = 40;
using Parameters = std::array<float, parameter_count>;

// With the committed table. The surface's roughness and view must be in the lobe's domain.
gpu::LuxLighting physical_emitter(const gpu::LuxLight& light, const gpu::LuxSurface& surface);

// Anisotropic GGX, with no blend toward the fit; sheen; or the Fresnel-weighted diffuse.
gpu::LuxLighting unfitted_emitter(const gpu::LuxLight& light, const gpu::LuxSurface& surface);

// For f0 = 1 and for f0 = 0.
Vec2 albedo(const gpu::LuxSurface& surface);

Vec2 table_position(const gpu::LuxSurface& surface);

// The red and green of the highlight with other parameters than the table's, and its derivative by each.
Vec2 highlight(const Parameters& parameters, const gpu::LuxLight& light, const gpu::LuxSurface& surface);
std::array<Vec2, parameter_count> highlight_slopes(const Parameters& parameters, const gpu::LuxLight& light,
                                                   const gpu::LuxSurface& surface);

}  // namespace lux::fit
