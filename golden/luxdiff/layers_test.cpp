#include "luxdiff/layers.h"

#include <gtest/gtest.h>

namespace lux {
namespace {

// "name=channel,channel" for each group.
std::string groups_of(std::initializer_list<const char*> channels) {
  ImageLayout layout;
  for (const char* name : channels) layout.channels.push_back({name});
  std::string text;
  for (const ChannelGroup& group : channel_groups(layout)) {
    text += (text.empty() ? "" : " ") + group.name;
    for (const std::size_t i : group.channels) text += (i == group.channels[0] ? "=" : ",") + layout.channels[i].name;
  }
  return text;
}

TEST(Layers, HoldEveryChannelOnceAndOnlyColoursTogether) {
  EXPECT_EQ(groups_of({"A", "B", "G", "R", "Z"}), "=R,G,B,A Z=Z");
  EXPECT_EQ(groups_of({"A", "Y", "Z"}), "A=A Y=Y Z=Z");
  EXPECT_EQ(groups_of({"A", "G", "R"}), "=R,G A=A");
  EXPECT_EQ(groups_of({"v.N.X", "v.N.Y", "v.N.Z", "v.c.B", "v.c.G", "v.c.R"}),
            "v.N.XYZ=v.N.X,v.N.Y,v.N.Z v.c=v.c.R,v.c.G,v.c.B");
}

}  // namespace
}  // namespace lux
