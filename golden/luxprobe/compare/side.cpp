#include "luxprobe/compare/side.h"

#include <algorithm>
#include <cmath>

#include "luxprobe/image/color.h"

namespace lux::diff {
namespace {

constexpr auto value_of_byte = [] {
  std::array<double, 256> values{};
  for (std::size_t code = 0; code < values.size(); ++code) values[code] = static_cast<double>(code) / 255;
  return values;
}();

}  // namespace

Side::Side(ImageLayout layout, double scale, Conversion conversion)
    : layout_(std::move(layout)),
      scale_(scale),
      conversion_(std::move(conversion)),
      color_(color_channels(layout_)),
      plain_rgba8_(scale == 1 && !conversion_.to_light && !conversion_.alpha &&
                   layout_.channels == interleaved_layout(1, 1, SampleType::code8).channels) {
  if (const ImageChannel* alpha = layout_.find("A")) alpha_ = alpha - layout_.channels.data();
  if (!conversion_.to_light || !is_code(layout_.type())) return;
  const double top = full_scale(layout_.type());
  for (int code = 0; code <= top; ++code) {
    light_of_code_.push_back(static_cast<float>(code_to_light(layout_.tags, code / top)));
  }
}

void Side::load(std::size_t channel, const std::uint8_t* row, int x, std::span<double> values) const {
  const ImageChannel& stored = layout_.channels[channel];
  if (stored.step == 0) {
    std::ranges::fill(values, 1.0);
    return;
  }
  load_samples(stored, row, x, values);
  if (conversion_.alpha && channel != alpha_) {
    for (double& value : values) value = premultiplied(value, coverage(row, x++));
  } else if (!light_of_code_.empty() && channel != alpha_) {
    for (double& value : values) value = light_of_code_[static_cast<std::size_t>(value)];
  } else if (is_code(stored.type)) {
    // A division, so that an 8-bit code and its 16-bit twin round to the same double.
    const double top = full_scale(stored.type);
    for (double& value : values) value /= top;
  }
  if (scale_ == 1 || channel == alpha_) return;
  for (double& value : values) value *= scale_;
}

double Side::premultiplied(double stored, double alpha) const {
  const double value = stored / full_scale(layout_.type());
  if (conversion_.steps > 0) return std::round(value * alpha * conversion_.steps) / conversion_.steps;
  if (!conversion_.to_light) return value * alpha;
  // Codes are multiplied after their curve is applied, and light before.
  if (layout_.premultiplied && alpha > 0) return code_to_light(layout_.tags, value / alpha) * alpha;
  return light_of_code_[static_cast<std::size_t>(stored)] * (layout_.premultiplied ? 1 : alpha);
}

double Side::coverage(const std::uint8_t* row, int x) const {
  if (!conversion_.alpha) return 1;
  double alpha = 0;
  load_samples(*conversion_.alpha, row, x, {&alpha, 1});
  return alpha / full_scale(conversion_.alpha->type);
}

double Side::code_of(double light, double coverage) const {
  if (coverage <= 0) return light_to_code(layout_.tags, light);
  return light_to_code(layout_.tags, light / coverage) * (layout_.premultiplied ? coverage : 1);
}

double Side::value(std::size_t channel, const std::uint8_t* row, int x) const {
  double result = 0;
  load(channel, row, x, {&result, 1});
  return result;
}

Rgba Side::rgba(const std::uint8_t* row, int x) const {
  if (plain_rgba8_) {
    const std::uint8_t* bytes = row + std::ptrdiff_t{4} * x;
    return {value_of_byte[bytes[0]], value_of_byte[bytes[1]], value_of_byte[bytes[2]], value_of_byte[bytes[3]]};
  }
  const auto color = [&](std::size_t i) { return color_[i] ? value(*color_[i], row, x) : 0; };
  return {color(0), color(1), color(2), alpha_ ? value(*alpha_, row, x) : 1};
}

Rgba Side::displayed(const std::uint8_t* row, int x) const {
  if (plain_rgba8_) {
    const std::uint8_t* bytes = row + std::ptrdiff_t{4} * x;
    return {1.0 * bytes[0], 1.0 * bytes[1], 1.0 * bytes[2], 1.0 * bytes[3]};
  }
  Rgba pixel = rgba(row, x);
  if (!is_encoded()) pixel = {srgb_encode(pixel[0]), srgb_encode(pixel[1]), srgb_encode(pixel[2]), 1};
  for (double& channel : pixel) channel *= 255;
  return pixel;
}

ReadColors Side::color_reader(bool as_light) const {
  const bool decodes = as_light && is_encoded();
  if (conversion_.alpha) {
    return [this, decodes](const std::uint8_t* row, int x, std::size_t count, const std::array<float*, 3>& planes) {
      for (std::size_t i = 0; i < count; ++i) {
        const Rgba pixel = rgba(row, x + static_cast<int>(i));
        for (std::size_t c = 0; c < 3; ++c)
          planes[c][i] = static_cast<float>(decodes ? srgb_decode(pixel[c]) : pixel[c]);
      }
    };
  }
  const auto of_code = [&](double code) {
    if (!is_encoded()) return code_to_light(layout_.tags, code) * scale_;
    return decodes ? srgb_decode(code * scale_) : code * scale_;
  };
  return std::bind_front(&ColorReader::read, ColorReader(layout_, of_code, scale_));
}

}  // namespace lux::diff
