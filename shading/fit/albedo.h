// Fits the albedo of GGX, as polynomials in the table's two variables: what it loses at f0 = 1, over LuxView.graze, and
// what it reflects at f0 = 0.
#pragma once

#include <string>

namespace lux::fit {

// The text of physical/albedo_table.glsl.
std::string albedo_glsl();

}  // namespace lux::fit
