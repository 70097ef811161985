#include "luxprobe/compare/tolerances.h"

#include <gmock/gmock.h>

#include "luxprobe/testing/testing.h"

namespace lux {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(Tolerances, RefuseWhatCouldBeMisread) {
  const auto parse = [](const char* key, const char* value) { return parse_tolerances({{{key, value}}}); };
  EXPECT_EQ(parse("abs", "2/255").absolute, 2 / 255.0);
  EXPECT_TRUE(parse("max-pixels", "0.5%").max_pixels->percent);
  EXPECT_THAT(parse("ignore", "1, 2, 3, 4").ignored_boxes, ElementsAre(PixelBox{1, 2, 3, 4}));
  const std::pair<const char*, const char*> faults[] = {
      {"abs", "0,5"}, {"abs", "nan"}, {"abs", "inf"},        {"abs", "1/0"},      {"abs", "-1"},         {"abs", ""},
      {"yiq", "10"},  {"ulp", "1.5"}, {"max-pixels", "0.1"}, {"ignore", "1,2,3"}, {"scale", "0"},        {"aa", "no"},
      {"mask", ""},   {"fuzz", "1"},  {"channels", "R,,G"},  {"tone-map", "agx"}, {"max-pixels", "101%"}};
  for (const auto& fault : faults) {
    EXPECT_THAT(error_of([&] { parse(fault.first, fault.second); }), HasSubstr(fault.first)) << fault.second;
  }
}

}  // namespace
}  // namespace lux
