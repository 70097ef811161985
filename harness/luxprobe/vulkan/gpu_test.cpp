#include "luxprobe/vulkan/gpu.h"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <cstdlib>

#include "luxprobe/lights/shapes.h"
#include "luxprobe/testing/testing.h"
#include "luxprobe/vulkan/buffer.h"

namespace lux {
namespace {

using testing::HasSubstr;

TEST(Gpu, EachCaseOfAMixedJobOfSeveralBatchesGetsItsOwnResult) {
  std::vector<Case> cases;
  for (int i = 0; i < 140'000; ++i) {
    Light light = i % 50 == 0 ? ambient_light() : directional_light({0, 0, -1});
    light.intensity = i;
    cases.push_back({light, {}});
  }
  Gpu gpu({});
  const std::vector<Lighting> lit = gpu.shade(cases);
  int wrong = 0;
  for (std::size_t i = 0; i < cases.size(); ++i) {
    const double expected = cases[i].light.intensity / (i % 50 == 0 ? 1 : pi);
    wrong += std::abs(lit[i].diffuse.g - expected) <= 1e-6 * expected ? 0 : 1;
  }
  EXPECT_EQ(wrong, 0);
}

TEST(Gpu, ADeviceThatIsNotThereIsNamedWithThoseThatAre) {
  EXPECT_THAT(error_of([] { Gpu({.device = "no such"}); }), HasSubstr("choose from 0: "));
  EXPECT_THAT(error_of([] { Gpu({.device = "99"}); }), HasSubstr("no device matches"));
}

TEST(Gpu, AReadBackThatNeverHappenedIsALostDevice) {
  std::array<float, 4> values{};
  const auto bytes = std::as_writable_bytes(std::span(values));
  vk::mark_unwritten(bytes);
  values = {0, NAN, INFINITY, values[3]};
  EXPECT_THROW(vk::require_written(bytes), DeviceLost);
  values[3] = 1;
  EXPECT_NO_THROW(vk::require_written(bytes));
}

// volk's entry points are variables, so a test can make any of them fail.
std::string error_of_shading(Gpu& gpu) {
  return error_of([&] { gpu.shade(std::vector<Case>(1)); });
}

TEST(Gpu, ADeviceThatIsFullOrLostSaysSo) {
  Gpu gpu({});
  const PFN_vkAllocateMemory allocate = vkAllocateMemory;
  vkAllocateMemory = [](auto...) { return VK_ERROR_OUT_OF_DEVICE_MEMORY; };
  EXPECT_THAT(error_of_shading(gpu), HasSubstr("out of memory while trying to allocate 1 MiB on " + gpu.info().name));
  vkAllocateMemory = allocate;
  vkQueueSubmit = [](auto...) { return VK_ERROR_DEVICE_LOST; };
  EXPECT_THAT(error_of_shading(gpu), HasSubstr("the device was lost"));
}

TEST(Gpu, NothingIsFreedUnderADeviceThatHangs) {
  const auto hang = [] {
    {
      Gpu gpu({});
      vkWaitForFences = [](auto...) { return VK_TIMEOUT; };
      vkFreeMemory = [](auto...) { std::abort(); };
      vkDestroyDevice = [](auto...) { std::abort(); };
      fmt::print(stderr, "{}", error_of_shading(gpu));
    }
    std::_Exit(2);
  };
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_EXIT(hang(), testing::ExitedWithCode(2), "the device hung");
}

TEST(Gpu, ValidationReportsAMissingBarrier) {
  const vk::Device device({.validate = true});
  const vk::Buffer buffer = vk::host_buffer(device, 64, VK_BUFFER_USAGE_TRANSFER_DST_BIT);
  const auto fill_twice = [&](bool with_barrier) {
    device.submit([&](VkCommandBuffer commands) {
      vkCmdFillBuffer(commands, buffer.handle.get(), 0, 64, 1);
      if (with_barrier) vk::full_barrier(commands);
      vkCmdFillBuffer(commands, buffer.handle.get(), 0, 64, 2);
    });
    return validation_messages();
  };
  EXPECT_THAT(fill_twice(true), testing::IsEmpty());
  EXPECT_THAT(fill_twice(false), testing::Contains(HasSubstr("WRITE_AFTER_WRITE")));
}

}  // namespace
}  // namespace lux
