#include "luxprobe/judge/noise_test.h"

#include <gtest/gtest.h>

namespace lux::simulation {
namespace {

double unbiased(std::size_t /*pixel*/) { return 1; }

TEST(Noise, ARunOfACorrectRendererRaisesNoAlarm) {
  for (const Tails tails : all_tails) {
    Renderer renderer(tails, 1);
    int passed = 0;
    for (int frame = 0; frame < 500; ++frame) {
      const Bias bias = renderer.judge(16, 0.02, unbiased);
      ASSERT_FALSE(fails(bias)) << static_cast<int>(tails) << ": " << bias.kind << ", in frame " << frame;
      passed += passes(bias) ? 1 : 0;
    }
    EXPECT_GE(passed, 475) << static_cast<int>(tails);  // The others have a firefly, and ask for more samples.
  }
}

TEST(Noise, ABiasOfOnePercentNeverPasses) {
  for (const Tails tails : all_tails) {
    Renderer renderer(tails, 2);
    for (int frame = 0; frame < 200; ++frame) {
      // From plainly visible to lost in the noise.
      const double deviation = 0.005 + 0.0003 * frame;
      const Bias bias = renderer.judge(16, deviation, [&](std::size_t) { return frame % 2 == 0 ? 1.01 : 0.99; });
      EXPECT_FALSE(passes(bias)) << static_cast<int>(tails) << " at " << deviation;
      EXPECT_TRUE(fails(bias) || deviation > 0.01) << static_cast<int>(tails) << " at " << deviation;
    }
  }
}

TEST(Noise, TheStatedBiasIsCaughtAndAThirdOfItIsNot) {
  Renderer renderer(Tails::normal, 3);
  const double stated = renderer.judge(32, 0.04, unbiased).least_caught;
  for (int frame = 0; frame < 20; ++frame) {
    EXPECT_TRUE(fails(renderer.judge(32, 0.04, [&](std::size_t) { return 1 + stated; })));
    EXPECT_FALSE(fails(renderer.judge(32, 0.04, [&](std::size_t) { return 1 + stated / 3; })));
  }
}

TEST(Noise, ErrorsThatCancelOverTheFrameAreFound) {
  Renderer renderer(Tails::normal, 4);
  const Bias tilted = renderer.judge(32, 0.02, [](std::size_t pixel) { return pixel < 512 ? 1.012 : 0.988; });
  EXPECT_TRUE(fails(tilted));
  const Bias striped = renderer.judge(32, 0.02, [](std::size_t pixel) { return pixel % 2 == 0 ? 1.03 : 0.97; });
  EXPECT_TRUE(fails(striped));
  EXPECT_TRUE(fails(renderer.judge(32, 0.02, [](std::size_t pixel) { return pixel == 77 ? NAN : 1; })));
}

}  // namespace
}  // namespace lux::simulation
