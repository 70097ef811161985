#include "luxprobe/report/packed_values.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "luxprobe/image/read.h"
#include "luxprobe/image/samples.h"
#include "luxprobe/image/write.h"
#include "luxprobe/report/json.h"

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
std::vector<std::uint8_t> byte_planes(const Image& image, const std::vector<ImageChannel>& channels,
                                      std::size_t bytes) {
  const std::size_t count = image.layout.pixels() * channels.size();
  std::vector<std::uint8_t> planes(count * bytes);
  std::vector<float> row(static_cast<std::size_t>(image.layout.width()));
  for (int y = 0; y < image.layout.height(); ++y) {
    for (std::size_t channel = 0; channel < channels.size(); ++channel) {
      load_samples(channels[channel], image.row(y), 0, row);
      std::size_t at = static_cast<std::size_t>(y) * row.size() * channels.size() + channel;
      for (const float sample : row) {
        const auto bits = bytes == 4 ? std::bit_cast<std::uint32_t>(sample) : static_cast<std::uint32_t>(sample);
        for (std::size_t i = 0; i < bytes; ++i) planes[i * count + at] = static_cast<std::uint8_t>(bits >> (8 * i));
        at += channels.size();
      }
    }
  }
  return planes;
}

// Without padding, which atob does not need.
std::string base64(std::string_view bytes) {
  constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  const auto byte = [&](std::size_t i) { return i < bytes.size() ? static_cast<unsigned char>(bytes[i]) : 0U; };
  std::string text((bytes.size() * 8 + 5) / 6, ' ');
  for (std::size_t i = 0; i < text.size(); ++i) {
    const std::size_t bit = 6 * i;
    text[i] = digits[(byte(bit / 8) << 8 | byte(bit / 8 + 1)) >> (10 - bit % 8) & 63];
  }
  return text;
}

}  // namespace

std::optional<std::string> packed_values(const Path& image_file) {
  Image image;
  try {
    image = read_image(image_file);
  } catch (const std::runtime_error&) {
    return std::nullopt;
  }
  const ImageLayout& layout = image.layout;
  const std::vector<ImageChannel> channels = channels_in_order(layout);
  if (layout.pixels() * channels.size() > most_samples) return std::nullopt;

  std::vector<std::string> names;
  for (const ImageChannel& channel : channels) names.push_back(json_string(channel.name));
  const std::size_t bytes = is_code(layout.type()) ? sample_bytes(layout.type()) : sizeof(float);
  return fmt::format(R"({{"width": {}, "height": {}, "channels": [{}], "bytes": {}, "samples": "{}"}})", layout.width(),
                     layout.height(), fmt::join(names, ", "), bytes,
                     base64(zlib_compress(byte_planes(image, channels, bytes))));
}

}  // namespace lux
