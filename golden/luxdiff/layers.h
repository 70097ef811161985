// The channels of an image, in the groups that make one picture each.
#pragma once

#include <string>
#include <vector>

#include "luxprobe/image/image.h"

namespace lux {

struct ChannelGroup {
  std::string name;                   // "" for R, G, B and A; else such as "diffuse", "normal.XYZ" or "Z".
  std::vector<std::size_t> channels;  // Of the layout: up to three that are shown as colours, and then any alpha.
};

// Every channel is in one group. R, G, B and A come first.
std::vector<ChannelGroup> channel_groups(const ImageLayout& layout);

}  // namespace lux
