#include "luxprobe/image/samples.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

#include "luxprobe/base/error.h"
#include "luxprobe/image/color.h"
#include "luxprobe/image/primaries.h"
#include "luxprobe/image/vectorized.h"

namespace lux {
namespace {

// Without branches or a table, so that it vectorises. Scaling moves the exponent's bias, and normalises subnormals.
LUX_INLINE float half_to_float(std::uint16_t half) {
  const std::uint32_t magnitude = (half & 0x7FFFU) << 13;
  const auto finite = std::bit_cast<std::uint32_t>(std::bit_cast<float>(magnitude) * 0x1p112F);
  const std::uint32_t not_finite = magnitude >= 0x7C00U << 13 ? 0x7F800000U : 0U;
  return std::bit_cast<float>(finite | not_finite | (half & 0x8000U) << 16);
}

template <typename Stored, typename Number, typename Convert>
LUX_INLINE void gather(const ImageChannel& channel, const std::uint8_t* row, int x, std::span<Number> samples,
                       const Convert& convert) {
  const std::uint8_t* first = row + channel.offset + static_cast<std::size_t>(x) * channel.step;
  const auto run = [&](std::size_t step) LUX_INLINE_LAMBDA {
    const std::size_t count = samples.size();
#pragma GCC unroll 4
    for (std::size_t i = 0; i < count; ++i) {
      Stored stored;
      std::memcpy(&stored, first + i * step, sizeof stored);
      samples[i] = static_cast<Number>(convert(stored));
    }
  };
  // A step that the compiler knows becomes vector loads.
  if (channel.step == sizeof(Stored)) return run(sizeof(Stored));
  if (channel.step == 4 * sizeof(Stored)) return run(4 * sizeof(Stored));
  run(channel.step);
}

template <typename Number>
LUX_INLINE void load_any(const ImageChannel& channel, const std::uint8_t* row, int x, std::span<Number> samples) {
  switch (channel.type) {
    case SampleType::code8:
      return gather<std::uint8_t>(channel, row, x, samples, std::identity());
    case SampleType::code16:
      return gather<std::uint16_t>(channel, row, x, samples, std::identity());
    case SampleType::half:
      return gather<std::uint16_t>(channel, row, x, samples, half_to_float);
    case SampleType::float32:
      return gather<float>(channel, row, x, samples, std::identity());
    case SampleType::uint32:
      return gather<std::uint32_t>(channel, row, x, samples, std::identity());
  }
}

LUX_VECTORIZED void load_doubles(const ImageChannel& channel, const std::uint8_t* row, int x,
                                 std::span<double> samples) {
  load_any(channel, row, x, samples);
}

LUX_VECTORIZED void load_floats(const ImageChannel& channel, const std::uint8_t* row, int x, std::span<float> samples) {
  load_any(channel, row, x, samples);
}

// Writers state sRGB's curve as a gamma of 1/2.2, since the chunk can say nothing closer.
bool has_power_curve(const ColorTags& tags) {
  return tags.space.empty() && tags.gamma && std::abs(*tags.gamma - srgb_gamma) > 1e-3;
}

std::vector<float> interleave(const Image& image, const ColorReader& reader, std::size_t channels) {
  const ImageLayout& layout = image.layout;
  if (color_channels(layout) == ColorChannels{}) fail("the image has no R, G, B or Y channel");
  const auto width = static_cast<std::size_t>(layout.width());
  const ImageChannel* alpha = channels == 4 ? layout.find("A") : nullptr;
  std::vector<float> planes(4 * width, 1);
  std::vector<float> values(layout.pixels() * channels);
  float* value = values.data();
  for (int y = 0; y < layout.height(); ++y) {
    reader.read(image.row(y), 0, width, {planes.data(), &planes[width], &planes[2 * width]});
    if (alpha != nullptr) {
      const std::span<float> plane(&planes[3 * width], width);
      load_samples(*alpha, image.row(y), 0, plane);
      for (float& sample : plane) sample /= static_cast<float>(full_scale(alpha->type));
    }
    for (std::size_t x = 0; x < width; ++x) {
      for (std::size_t channel = 0; channel < channels; ++channel) *value++ = planes[channel * width + x];
    }
  }
  return values;
}

// Every set of channels that could be taken for the picture. Plain R, G and B outrank layers, and those a lone grey.
std::vector<std::string> candidate_pictures(const Image& image) {
  std::vector<std::string> plain;
  std::vector<std::string> layers;
  std::vector<std::string> greys;
  const auto add = [&](const ImageLayout& part) {
    if (part.reduced) return;
    if (part.find("R")) plain.push_back(part.name);
    for (const ImageChannel& channel : part.channels) {
      if (channel.name.ends_with(".R")) layers.push_back(channel.name.substr(0, channel.name.size() - 2));
    }
    if (color_channels(part) != ColorChannels{}) greys.push_back(part.name);
  };
  add(image.layout);
  std::ranges::for_each(image.other_parts, add);
  if (plain.empty() && !layers.empty() && image.layout.find("Y") && !image.layout.find("X")) layers.emplace_back("Y");
  return !plain.empty() ? plain : !layers.empty() ? layers : greys;
}

}  // namespace

void load_samples(const ImageChannel& channel, const std::uint8_t* row, int x, std::span<double> samples) {
  load_doubles(channel, row, x, samples);
}

void load_samples(const ImageChannel& channel, const std::uint8_t* row, int x, std::span<float> samples) {
  load_floats(channel, row, x, samples);
}

double code_to_light(const ColorTags& tags, double code) {
  return has_power_curve(tags) ? std::pow(code, 1 / *tags.gamma) : srgb_decode(code);
}

double light_to_code(const ColorTags& tags, double light) {
  return has_power_curve(tags) && light > 0 ? std::pow(light, *tags.gamma) : srgb_encode(light);
}

ColorChannels color_channels(const ImageLayout& layout) {
  const auto index = [&](const std::string& name) -> std::optional<std::size_t> {
    const ImageChannel* channel = layout.find(name);
    return channel == nullptr ? std::nullopt : std::optional<std::size_t>(channel - layout.channels.data());
  };
  const auto layer = [&](const std::string& prefix) {
    return ColorChannels{index(prefix + "R"), index(prefix + "G"), index(prefix + "B")};
  };
  if (layer("") != ColorChannels{}) return layer("");
  // Beside X, Y is a coordinate of a position or a normal.
  if (const auto grey = index("Y"); grey && !index("X")) return {grey, grey, grey};
  if (layout.channels.size() == 1) return {0, 0, 0};
  for (const ImageChannel& channel : layout.channels) {
    if (channel.name.ends_with(".R")) return layer(channel.name.substr(0, channel.name.size() - 1));
  }
  return {};
}

ColorReader::ColorReader(const ImageLayout& layout, const std::function<double(double)>& of_code, double scale)
    : scale_(static_cast<float>(scale)) {
  const ColorChannels indices = color_channels(layout);
  for (std::size_t i = 0; i < indices.size(); ++i) {
    if (indices[i]) channels_[i] = layout.channels[*indices[i]];
  }
  luminance_chroma_ = channels_[1] && channels_[1]->name == "Y" && layout.find("RY") && layout.find("BY");
  if (luminance_chroma_) {
    channels_ = {*layout.find("RY"), channels_[1], *layout.find("BY")};
    const auto [red, green, blue] = to_xyz_matrix(layout.tags.primaries())[1];
    luminance_weights_ = {static_cast<float>(red), static_cast<float>(green), static_cast<float>(blue)};
  }
  if (is_code(layout.type())) {
    const double top = full_scale(layout.type());
    for (int code = 0; code <= top; ++code) codes_.push_back(static_cast<float>(of_code(code / top)));
  }
}

void ColorReader::read(const std::uint8_t* row, int x, std::size_t count, const std::array<float*, 3>& planes) const {
  const auto look_up = [codes = codes_.data()](std::size_t code) { return codes[code]; };
  for (std::size_t i = 0; i < planes.size(); ++i) {
    const std::span<float> plane(planes[i], count);
    if (!channels_[i]) {
      std::ranges::fill(plane, 0.0F);
    } else if (channels_[i]->type == SampleType::code8) {
      gather<std::uint8_t>(*channels_[i], row, x, plane, look_up);
    } else if (channels_[i]->type == SampleType::code16) {
      gather<std::uint16_t>(*channels_[i], row, x, plane, look_up);
    } else {
      load_samples(*channels_[i], row, x, plane);
      if (scale_ == 1 || (luminance_chroma_ && i != 1)) continue;
      for (float& sample : plane) sample *= scale_;
    }
  }
  for (std::size_t i = 0; luminance_chroma_ && i < count; ++i) {
    const float luminance = planes[1][i];
    planes[0][i] = (planes[0][i] + 1) * luminance;
    planes[2][i] = (planes[2][i] + 1) * luminance;
    const auto [red, green, blue] = luminance_weights_;
    planes[1][i] = (luminance - red * planes[0][i] - blue * planes[2][i]) / green;
  }
}

RgbImage to_linear_rgb(const Image& image) {
  const ColorReader reader(image.layout, [&](double code) { return code_to_light(image.layout.tags, code); });
  return {image.layout.width(), image.layout.height(), interleave(image, reader, 3)};
}

RgbImage to_rec709_light(const Image& image) {
  if (const std::vector<std::string> candidates = candidate_pictures(image); candidates.size() > 1) {
    std::string names;
    for (const std::string& name : candidates) names += fmt::format("{}'{}'", names.empty() ? "" : ", ", name);
    fail("the image has several colour layers or parts ({}); save the one that is meant as plain R, G and B", names);
  }
  const ColorTags& tags = image.layout.tags;
  if (tags.has_foreign_space()) {
    fail("the image's colours are in {}, which is not supported; convert it to linear Rec. 709", tags.space);
  }
  const double nits = tags.white_luminance.value_or(1);
  if (!(nits > 0 && std::isfinite(nits))) fail("the image's whiteLuminance is {}; it must be above 0", nits);

  RgbImage light = to_linear_rgb(image);
  // Without the matrix where it can be, so that an infinite channel does not make NaN of the others.
  if (same_primaries(tags.primaries(), rec709)) {
    for (float& value : light.values) value = static_cast<float>(value * nits);
    return light;
  }
  const ColorMatrix matrix = to_rec709_matrix(tags.primaries());
  for (std::size_t i = 0; i < light.values.size(); i += 3) {
    const std::array<double, 3> rgb = transformed(matrix, {light.values[i], light.values[i + 1], light.values[i + 2]});
    for (std::size_t c = 0; c < 3; ++c) light.values[i + c] = static_cast<float>(rgb[c] * nits);
  }
  return light;
}

std::vector<float> to_rgba(const Image& image) {
  return interleave(image, ColorReader(image.layout, [](double code) { return code; }), 4);
}

}  // namespace lux
