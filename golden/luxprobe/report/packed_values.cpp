#include "luxprobe/report/packed_values.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "luxprobe/base/base64.h"
#include "luxprobe/base/json_quoted.h"
#include "luxprobe/image/samples.h"
#include "luxprobe/image/write.h"

namespace lux {
namespace {

// A browser refuses a string of 512 MB. This is 4096 x 4096 RGBA.
constexpr std::size_t most_samples = std::size_t{1} << 26;

// The colours first, since the page shows the first three.
std::vector<ImageChannel> channels_in_order(const ImageLayout& layout) {
  std::vector<ImageChannel> channels;
  const auto add = [&](const ImageChannel& channel) {
    if (std::ranges::count(channels, channel) == 0) channels.push_back(channel);
  };
  for (const std::optional<std::size_t>& index : color_channels(layout)) {
    if (index) add(layout.channels[*index]);
  }
  std::ranges::for_each(layout.channels, add);
  return channels;
}

// Like bytes lie together, where deflate finds that signs, exponents and leading digits barely change.
std::string compressed_planes(const Image& image, const std::vector<ImageChannel>& channels, std::size_t bytes) {
  const std::size_t count = image.layout.pixels() * channels.size();
  if (bytes == 1) return zlib_compress({image.row(0), count});  // Codes are read as RGBA, which is the one plane.

  std::vector<std::uint8_t> planes(count * bytes);
  std::vector<float> samples(static_cast<std::size_t>(image.layout.width()));
  std::vector<std::uint32_t> row(samples.size() * channels.size());
  for (int y = 0; y < image.layout.height(); ++y) {
    for (std::size_t channel = 0; channel < channels.size(); ++channel) {
      load_samples(channels[channel], image.row(y), 0, samples);
      for (std::size_t x = 0; x < samples.size(); ++x) {
        row[x * channels.size() + channel] =
            bytes == 4 ? std::bit_cast<std::uint32_t>(samples[x]) : static_cast<std::uint32_t>(samples[x]);
      }
    }
    for (std::size_t plane = 0; plane < bytes; ++plane) {
      std::ranges::transform(row, planes.data() + plane * count + static_cast<std::size_t>(y) * row.size(),
                             [plane](std::uint32_t bits) { return static_cast<std::uint8_t>(bits >> (8 * plane)); });
    }
  }
  return zlib_compress(planes);
}

}  // namespace

std::optional<std::string> packed_values(const Image& image, std::size_t index) {
  const ImageLayout& layout = image.layout;
  const std::vector<ImageChannel> channels = channels_in_order(layout);
  if (layout.pixels() * channels.size() > most_samples) return std::nullopt;

  std::vector<std::string> names;
  for (const ImageChannel& channel : channels) names.push_back(json_quoted(channel.name));
  const std::size_t bytes = is_code(layout.type()) ? sample_bytes(layout.type()) : sizeof(float);
  std::string script =
      fmt::format(R"(luxValues({}, {{"width": {}, "height": {}, "channels": [{}], "bytes": {}, "samples": ")", index,
                  layout.width(), layout.height(), fmt::join(names, ", "), bytes);
  append_base64(script, compressed_planes(image, channels, bytes));
  return std::move(script) + "\"});\n";
}

}  // namespace lux
