#include "luxdiff/layers.h"

#include <map>

namespace lux {

std::vector<ChannelGroup> channel_groups(const ImageLayout& layout) {
  // By layer, which is all before the last dot, and then by the rest of the name.
  std::map<std::string, std::map<std::string, std::size_t>> layers;
  for (std::size_t i = 0; i < layout.channels.size(); ++i) {
    const std::string& name = layout.channels[i].name;
    const std::size_t start = name.rfind('.') + 1;
    layers[name.substr(0, start)][name.substr(start)] = i;
  }

  std::vector<ChannelGroup> groups;
  for (auto& [prefix, rest] : layers) {
    for (const std::string_view letters : {"RGBA", "rgba", "XYZ", "xyz", "UV", "uv"}) {
      // Alone, a Y is grey and a Z is depth.
      if (!rest.contains({letters[0]}) || !rest.contains({letters[1]})) continue;
      ChannelGroup& group = groups.emplace_back();
      group.name = letters == "RGBA" ? prefix.substr(0, prefix.size() - 1) : prefix + std::string(letters);
      for (const char letter : letters) {
        const auto channel = rest.extract({letter});
        if (!channel) break;
        group.channels.push_back(channel.mapped());
      }
    }
    for (const auto& [name, channel] : rest) groups.push_back({prefix + name, {channel}});
  }
  return groups;
}

}  // namespace lux
