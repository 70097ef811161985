// How far a measurement may be from the truth, and why. None of these is fitted to a driver.
#pragma once

#include <string_view>

namespace lux {

// The limit is absolute + relative x |expected|. For a match with the reference it is `relative`, of the error's scale.
struct Tolerance {
  double relative = 0;
  double absolute = 0;
  std::string_view basis;
};

namespace tolerance {

inline constexpr Tolerance exact{.basis = "no rounding is involved, so the value is exact"};

inline constexpr Tolerance arithmetic{
    .relative = 1e-4,
    .basis = "a closed form of under 300 float operations, each within the 2.5 ULP (3e-7) that Vulkan allows"};

inline constexpr Tolerance exact_diffuse{
    .relative = 1e-3,
    .basis = "an exact integral may use atan, which Vulkan allows 4096 ULP (4.9e-4); twice that, for a ratio or a sum"};

inline constexpr Tolerance point_specular{
    .relative = 1e-3,
    .basis = "the narrowest lobe is 0.002 rad wide, and magnifies the 3e-7 rounding of a direction some 2,000 times"};

inline constexpr Tolerance conditioned{
    .relative = 1e-3,
    .basis = "as for any exact result; or the 4e-7 rounding of a direction times the case's condition number, if more"};

inline constexpr Tolerance fitted_specular{
    .relative = 0.035,
    .basis = "half the 7% by which the published LTC tables miss on random lights, summed over the frame"};

inline constexpr Tolerance fresnel_diffuse{
    .relative = 0.01,
    .basis = "under an emitter, the mean of a dielectric's 1 - F(v.h) comes from a Gauss rule that is good to 0.006"};

inline constexpr Tolerance multiple_scattering{
    .relative = 0.005,
    .basis = "the albedo of GGX is fitted to 0.002, and counts in the highlight and in the diffuse light"};

inline constexpr Tolerance three_decimals{
    .absolute = 5e-4 + 1e-4, .basis = "the known value is rounded to 5e-4, plus 1e-4 for float arithmetic"};

}  // namespace tolerance
}  // namespace lux
