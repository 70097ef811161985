#include "luxprobe/probe/varied_cases.h"

#include <gtest/gtest.h>

#include <bit>
#include <cstdint>

namespace lux {
namespace {

// Or the reference would judge the shader on a geometry that it was not given.
TEST(VariedCases, LieWhereFloatsCanPlaceThem) {
  constexpr std::uint64_t digits_past_a_float = (1 << 29) - 1;
  reference::RandomCases random(1);
  const std::vector<Case> cases = plain_cases(random, LightType::rect, {0.01, 10}, Extras::with);
  for (const auto& [light, surface] : dressed(random, cases, Extras::with)) {
    for (const Vec3& position : {light.position, surface.position}) {
      for (const int axis : {0, 1, 2}) ASSERT_EQ(std::bit_cast<std::uint64_t>(position[axis]) & digits_past_a_float, 0);
    }
  }
}

}  // namespace
}  // namespace lux
