#include "luxprobe/store/globs.h"

#include <gtest/gtest.h>

#include <random>

#include "luxprobe/base/system.h"

namespace lux {
namespace {

TEST(GlobSet, FindsWhatTryingEveryPatternFinds) {
  std::minstd_rand random(1);
  const auto text_of = [&](const std::vector<std::string>& pieces) {
    std::string text;
    for (auto count = random() % 5 + 1; count > 0; --count) text += pieces[random() % pieces.size()];
    return text;
  };
  std::vector<std::string> patterns(300);
  for (std::string& pattern : patterns) {
    pattern = text_of({"a", "b", "ab", "a/", "*", "?", "[ab]", "[!a]", "[]a]", "[", "]", "\\*", "\\["});
  }
  const GlobSet globs(patterns);
  for (int i = 0; i < 500; ++i) {
    const std::string name = text_of({"a", "b", "a", "b", "/", "*", "[", "]"});
    std::vector<std::size_t> expected;
    for (std::size_t index = 0; index < patterns.size(); ++index) {
      if (patterns[index] == name || matches_glob(patterns[index], name)) expected.push_back(index);
    }
    ASSERT_EQ(globs.matching(name), expected) << name;
  }
  EXPECT_EQ(GlobSet({"***/a.png", "**/b.png", "x/**/a.png"}).matching("a.png"), std::vector<std::size_t>{0});
}

}  // namespace
}  // namespace lux
