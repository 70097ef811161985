#include <gmock/gmock.h>

#include <bit>

#include "luxprobe/vulkan/half_texels.h"
#include "luxprobe/vulkan/instance.h"

namespace lux::vk {
namespace {

TEST(DriverVersion, IsWrittenAsItsMakerWritesIt) {
  EXPECT_EQ(driver_version_text(VK_DRIVER_ID_NVIDIA_PROPRIETARY, 0x91104180), "580.65.06");
  EXPECT_EQ(driver_version_text(VK_DRIVER_ID_NVIDIA_PROPRIETARY, 0x8C178000), "560.94");
  EXPECT_EQ(driver_version_text(VK_DRIVER_ID_INTEL_PROPRIETARY_WINDOWS, 0x195186), "101.4486");
  EXPECT_EQ(driver_version_text(VK_DRIVER_ID_MESA_RADV, VK_MAKE_API_VERSION(0, 22, 3, 6)), "22.3.6");
}

auto half_texel(float red) {
  const auto one = std::bit_cast<std::uint32_t>(1.0F);
  return as_half_texels(std::vector{std::bit_cast<std::uint32_t>(red), 0U, 0U, one});
}

TEST(HalfTexels, HoldWhatTheyCanAndRefuseTheRest) {
  EXPECT_THAT(half_texel(1 / 3.0F), testing::Optional(testing::ElementsAre(0x3555, 0, 0, 0x3C00)));
  EXPECT_THAT(half_texel(-65504), testing::Optional(testing::ElementsAre(0xFBFF, 0, 0, 0x3C00)));
  EXPECT_FALSE(half_texel(70000));
  EXPECT_FALSE(half_texel(1e-7F));
}

}  // namespace
}  // namespace lux::vk
