// Just enough of ICC.1, "Image technology colour management", to recognise sRGB.
#include "luxprobe/image/icc_profile.h"

#include <fmt/core.h>
#include <isa-l/crc.h>

#include <cmath>

#include "luxprobe/image/big_endian.h"
#include "luxprobe/image/color.h"

namespace lux {
namespace {

constexpr std::size_t icc_header_bytes = 128;

// Empty if there is no such tag.
std::string_view find_tag(std::string_view profile, std::string_view name) {
  constexpr std::size_t entry_bytes = 12;  // A name, an offset and a size.
  std::size_t at = icc_header_bytes + 4;
  for (auto left = big_endian(profile, icc_header_bytes, 4); left > 0 && at < profile.size(); --left) {
    const std::size_t offset = std::min<std::size_t>(big_endian(profile, at + 4, 4), profile.size());
    if (profile.substr(at, 4) == name) return profile.substr(offset, big_endian(profile, at + 8, 4));
    at += entry_bytes;
  }
  return {};
}

double fixed_point(std::string_view tag, std::size_t offset) {
  return static_cast<std::int32_t>(big_endian(tag, offset, 4)) / 65536.0;
}

// The light of a code from 0 to below 1. NaN unless the curve is a table or has a linear toe, as sRGB's must.
double follow_curve(std::string_view curve, double code) {
  if (const std::uint32_t entries = big_endian(curve, 8, 4); curve.starts_with("curv") && entries > 1) {
    const double place = code * (entries - 1);
    const auto entry = [&](std::size_t step) {
      return big_endian(curve, 12 + 2 * (static_cast<std::size_t>(place) + step), 2) / 65535.0;
    };
    return std::lerp(entry(0), entry(1), place - std::floor(place));
  }
  const std::uint32_t function = big_endian(curve, 8, 2);
  if (!curve.starts_with("para") || (function != 3 && function != 4)) return NAN;
  enum Parameter : std::size_t { gamma, a, b, c, d, e, f };
  const auto p = [&](Parameter i) { return i < e || function == 4 ? fixed_point(curve, 12 + 4 * i) : 0; };
  return code >= p(d) ? std::pow(p(a) * code + p(b), p(gamma)) + p(e) : p(c) * code + p(f);
}

// To one 8-bit step, which allows for the short tables of compact profiles.
bool is_srgb_curve(std::string_view curve) {
  for (int code = 0; code < 255; code += 2) {
    if (!(std::abs(255 * srgb_encode(follow_curve(curve, code / 255.0)) - code) < 1)) return false;
  }
  return true;
}

bool is_srgb_profile(std::string_view profile) {
  struct Primary {
    std::string_view color_tag;
    std::string_view curve_tag;
    std::array<double, 3> xyz;  // Adapted to D50. Makers agree to 3e-4, and Display P3 is 0.09 away.
  };
  constexpr Primary primaries[] = {{"rXYZ", "rTRC", {0.4361, 0.2225, 0.0139}},
                                   {"gXYZ", "gTRC", {0.3851, 0.7169, 0.0971}},
                                   {"bXYZ", "bTRC", {0.1431, 0.0606, 0.7141}}};
  // A look-up table outranks the primaries and curves, and could hold anything.
  if (!find_tag(profile, "A2B0").empty() || !find_tag(profile, "A2B1").empty()) return false;
  if (big_endian(profile, 16, 4) == big_endian("GRAY", 0, 4)) return is_srgb_curve(find_tag(profile, "kTRC"));
  return std::ranges::all_of(primaries, [&](const Primary& primary) {
    const std::string_view color = find_tag(profile, primary.color_tag);
    const auto is_near = [&](std::size_t i) { return std::abs(fixed_point(color, 8 + 4 * i) - primary.xyz[i]) < 1e-3; };
    return is_near(0) && is_near(1) && is_near(2) && is_srgb_curve(find_tag(profile, primary.curve_tag));
  });
}

}  // namespace

std::string color_space_of(std::string_view profile) {
  if (is_srgb_profile(profile)) return "sRGB";
  if (profile.size() > icc_header_bytes) profile.remove_prefix(icc_header_bytes);  // It holds a date.
  return name_by_content("ICC profile", profile);
}

std::string name_by_content(std::string_view kind, std::string_view bytes) {
  return fmt::format("{} {:08x}", kind,
                     crc32_gzip_refl(0, reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()));
}

}  // namespace lux
