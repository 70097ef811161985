#include "luxprobe/image/icc_profile.h"

#include <gmock/gmock.h>

#include <cmath>
#include <map>

#include "luxprobe/image/big_endian.h"
#include "luxprobe/image/color.h"

namespace lux {
namespace {

using testing::StartsWith;
using IccTags = std::map<std::string, std::string>;

std::string fixed_points(std::initializer_list<double> values) {
  std::string bytes;
  for (const double value : values) bytes += big_endian_bytes(static_cast<std::uint32_t>(std::lround(value * 65536)));
  return bytes;
}

std::string xyz_tag(double x, double y, double z) { return "XYZ " + fixed_points({0, x, y, z}); }

std::string table_curve(double (*light_of)(double)) {
  constexpr std::uint32_t entries = 64;
  std::string tag = "curv" + big_endian_bytes(0) + big_endian_bytes(entries);
  for (std::uint32_t i = 0; i < entries; ++i) {
    tag += big_endian_bytes(static_cast<std::uint32_t>(std::lround(65535 * light_of(i / (entries - 1.0))))).substr(2);
  }
  return tag;
}

// sRGB, by name and by content, but for the `changes`.
std::string profile_with(IccTags changes, std::string_view colors = "RGB ") {
  const std::string curve = "para" + fixed_points({0, 3, 2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045});
  changes.insert({{"desc", std::string("sRGB IEC61966-2.1") + '\0'},
                  {"rXYZ", xyz_tag(0.43607, 0.22249, 0.01392)},
                  {"gXYZ", xyz_tag(0.38515, 0.71687, 0.09708)},
                  {"bXYZ", xyz_tag(0.14307, 0.06061, 0.71410)},
                  {"rTRC", curve},
                  {"gTRC", curve},
                  {"bTRC", curve}});
  const auto number = [](std::size_t value) { return big_endian_bytes(static_cast<std::uint32_t>(value)); };
  std::string start = std::string(128, '\0').replace(16, 4, colors) + number(changes.size());
  std::string contents;
  for (const auto& [name, tag] : changes) {
    start += name + number(132 + 12 * changes.size() + contents.size()) + number(tag.size());
    contents += tag;
  }
  return start + contents;
}

TEST(IccProfile, IsSrgbByItsContentAndNotItsName) {
  EXPECT_EQ(color_space_of(profile_with({{"desc", "built-in"}})), "sRGB");
  EXPECT_EQ(color_space_of(profile_with({{"gTRC", table_curve(srgb_decode)}})), "sRGB");
  EXPECT_EQ(color_space_of(profile_with({{"kTRC", table_curve(srgb_decode)}}, "GRAY")), "sRGB");
  const IccTags others[] = {{{"bTRC", table_curve([](double code) { return code; })}},
                            {{"rTRC", table_curve([](double code) { return std::pow(code, 2.2); })}},
                            {{"rXYZ", xyz_tag(0.5151, 0.2412, 0)}},
                            {{"A2B0", "mft2"}}};
  for (const IccTags& changes : others) EXPECT_THAT(color_space_of(profile_with(changes)), StartsWith("ICC profile"));
}

TEST(IccProfile, APartOfOneIsNotSrgb) {
  const std::string profile = profile_with({});
  for (std::size_t size = 0; size < profile.size() - 8; ++size) {
    EXPECT_THAT(color_space_of(profile.substr(0, size)), StartsWith("ICC profile")) << size;
  }
}

}  // namespace
}  // namespace lux
