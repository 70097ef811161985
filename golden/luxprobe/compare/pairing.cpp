#include "luxprobe/compare/pairing.h"

#include <algorithm>
#include <cmath>

#include "luxprobe/base/error.h"
#include "luxprobe/base/system.h"
#include "luxprobe/image/color.h"

namespace lux::diff {
namespace {

template <typename Items, typename Name>
std::string listed(const Items& items, const Name& name) {
  constexpr std::size_t most = 12;
  std::string text;
  for (std::size_t i = 0; i < std::min(items.size(), most); ++i) text.append(i > 0 ? ", " : "").append(name(items[i]));
  return items.size() > most ? text + ", ..." : items.empty() ? "none" : text;
}

std::string channel_names(const ImageLayout& layout) {
  return listed(layout.channels, [](const ImageChannel& channel) { return channel.name; });
}

struct Part {
  std::size_t index;
  ImageLayout layout;
};

std::vector<Part> chosen_parts(const std::vector<ImageLayout>& parts, const std::vector<std::string>& patterns) {
  std::vector<Part> chosen;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    ImageLayout layout = parts[i];
    std::erase_if(layout.channels, [&](const ImageChannel& channel) {
      const auto chooses = [&](const std::string& pattern) { return matches_glob(pattern, channel.name); };
      return !patterns.empty() && std::ranges::none_of(patterns, chooses);
    });
    if (!layout.channels.empty()) chosen.push_back({i, std::move(layout)});
  }
  return chosen;
}

// A grey channel stands for red, green and blue, and no alpha for an opaque one.
void add_implied_channels(ImageLayout& layout, const ImageLayout& other) {
  const auto has_rgb = [](const ImageLayout& image) { return image.find("R") && image.find("G") && image.find("B"); };
  if (layout.find("Y") && !layout.find("R") && !other.find("Y") && has_rgb(other)) {
    ImageChannel grey = *layout.find("Y");
    std::erase(layout.channels, grey);
    for (const char* name : {"R", "G", "B"}) {
      grey.name = name;
      layout.channels.push_back(grey);
    }
  }
  if (!layout.find("A") && other.find("A")) layout.channels.push_back({"A", SampleType::float32, 0, 0});
}

void sort_channels(ImageLayout& layout) {
  std::ranges::sort(layout.channels, {}, [](const ImageChannel& channel) {
    const std::size_t rank = channel.name.size() == 1 ? std::string_view("RGBA").find(channel.name) : std::string::npos;
    return std::pair(rank, std::string_view(channel.name));
  });
}

// The whole frame turns over, so a cropped image moves within it.
void turn_window_over(ImageLayout& layout) {
  const PixelBox& frame = layout.display_window;
  const std::int64_t rows_below = std::int64_t{frame.y} + frame.height - layout.window.y - layout.window.height;
  layout.window.y = static_cast<int>(frame.y + rows_below);
}

std::string contrast(std::string_view what, const std::string& reference, const std::string& test) {
  return fmt::format("{} differ: {} in the reference, {} in the test", what, reference, test);
}

std::string layout_mismatch(const ImageLayout& reference, const ImageLayout& test) {
  const auto size = [](const PixelBox& box) { return fmt::format("{}x{}", box.width, box.height); };
  const auto place = [&](const PixelBox& box) { return fmt::format("{} at {},{}", size(box), box.x, box.y); };
  if (size(reference.window) != size(test.window)) {
    const bool cropped = reference.window != reference.display_window || test.window != test.display_window;
    return contrast(cropped ? "the sizes of the data windows" : "the sizes", size(reference.window), size(test.window));
  }
  if (reference.window != test.window) return contrast("the data windows", place(reference.window), place(test.window));
  if (reference.display_window != test.display_window) {
    return contrast("the display windows", place(reference.display_window), place(test.display_window));
  }
  if (!std::ranges::equal(reference.channels, test.channels, {}, &ImageChannel::name, &ImageChannel::name)) {
    return contrast("the channels", channel_names(reference), channel_names(test));
  }
  return "";
}

// A named space outranks the gamma and chromaticities beside it; sRGB's are known.
ColorTags resolved(ColorTags tags) {
  if (tags.space != "sRGB") return tags;
  return {"sRGB", srgb_gamma, std::array{0.3127, 0.329, 0.64, 0.33, 0.3, 0.6, 0.15, 0.06}};
}

// A profile other than sRGB's is known only by its name, so nothing else can be shown to agree with it.
bool has_foreign_space(const ColorTags& tags) { return !tags.space.empty() && tags.space != "sRGB"; }

std::string tag_mismatch(const ColorTags& reference, const ColorTags& test) {
  // Writers round these numbers in their own ways, to as few as three digits.
  const auto near = [](double a, double b) { return std::abs(a - b) <= 1e-3; };
  const auto numbers = [](const auto& values) {
    return listed(values, [](double x) { return fmt::format("{:.4g}", x); });
  };
  const auto is_tagged = [](const ColorTags& tags) { return !tags.space.empty() || tags.gamma || tags.chromaticities; };
  const auto space = [](const ColorTags& tags) { return tags.space.empty() ? "tags without a profile" : tags.space; };
  if ((has_foreign_space(reference) || has_foreign_space(test)) && is_tagged(reference) && is_tagged(test) &&
      reference.space != test.space) {
    return contrast("the colour spaces", space(reference), space(test));
  }
  if (reference.gamma && test.gamma && !near(*reference.gamma, *test.gamma)) {
    return contrast("the gamma tags", numbers(std::array{*reference.gamma}), numbers(std::array{*test.gamma}));
  }
  if (reference.chromaticities && test.chromaticities &&
      !std::ranges::equal(*reference.chromaticities, *test.chromaticities, near)) {
    return contrast("the chromaticities", numbers(*reference.chromaticities), numbers(*test.chromaticities));
  }
  return "";
}

}  // namespace

Side::Side(ImageLayout layout, double scale, bool decode_to_light)
    : layout_(std::move(layout)),
      scale_(scale),
      color_(color_channels(layout_)),
      plain_rgba8_(scale == 1 && !decode_to_light &&
                   layout_.channels == interleaved_layout(1, 1, SampleType::code8).channels) {
  if (const ImageChannel* alpha = layout_.find("A")) alpha_ = alpha - layout_.channels.data();
  if (!decode_to_light || !is_code(layout_.type())) return;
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
  if (!light_of_code_.empty() && channel != alpha_) {
    for (double& value : values) value = light_of_code_[static_cast<std::size_t>(value)];
  } else if (is_code(stored.type)) {
    // A division, so that an 8-bit code and its 16-bit twin round to the same double.
    const double top = full_scale(stored.type);
    for (double& value : values) value /= top;
  }
  if (scale_ == 1 || channel == alpha_) return;
  for (double& value : values) value *= scale_;
}

double Side::value(std::size_t channel, const std::uint8_t* row, int x) const {
  double result = 0;
  load(channel, row, x, {&result, 1});
  return result;
}

Rgba Side::rgba(const std::uint8_t* row, int x) const {
  if (plain_rgba8_) {
    const auto [r, g, b, a] = displayed(row, x);
    return {r / 255, g / 255, b / 255, a / 255};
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

ColorReader Side::color_reader(bool as_light) const {
  const auto of_code = [&](double code) {
    if (!is_encoded()) return code_to_light(layout_.tags, code) * scale_;
    return as_light ? srgb_decode(code * scale_) : code * scale_;
  };
  return {layout_, of_code, scale_};
}

Pairing pair_parts(const std::vector<ImageLayout>& reference, const std::vector<ImageLayout>& test,
                   const ImageTolerances& tolerances) {
  for (const std::string& pattern : tolerances.channels) {
    if (chosen_parts(reference, {pattern}).empty() && chosen_parts(test, {pattern}).empty()) {
      fail("neither image has a channel '{}'; the reference has {}", pattern, channel_names(reference[0]));
    }
  }
  std::vector<Part> references = chosen_parts(reference, tolerances.channels);
  std::vector<Part> tests = chosen_parts(test, tolerances.channels);
  const auto name = [](const Part& part) { return part.layout.name.empty() ? "the image" : part.layout.name; };
  if (references.size() != tests.size() ||
      (tests.size() > 1 && !std::ranges::equal(references, tests, {}, name, name))) {
    return {{},
            {contrast(tolerances.channels.empty() ? "the parts" : "the parts with those channels",
                      listed(references, name), listed(tests, name))}};
  }

  Pairing pairing;
  for (std::size_t i = 0; i < tests.size(); ++i) {
    ImageLayout& a = references[i].layout;
    ImageLayout& b = tests[i].layout;
    if (tolerances.upside_down) turn_window_over(b);
    add_implied_channels(a, b);
    add_implied_channels(b, a);
    sort_channels(a);
    sort_channels(b);
    const std::string where = a.name.empty() ? "" : a.name + ": ";
    if (const std::string why = layout_mismatch(a, b); !why.empty()) return {{}, {where + why}};
    if (const std::string why = tag_mismatch(resolved(a.tags), resolved(b.tags)); !why.empty()) {
      pairing.mismatches.push_back(where + why);
    }
    const bool mixed = is_code(reference[0].type()) != is_code(test[0].type());
    if (mixed && pairing.mismatches.empty() && (has_foreign_space(a.tags) || has_foreign_space(b.tags))) {
      fail("cannot turn codes in {}{} into light, to compare them with floats; convert that image to sRGB or to EXR",
           a.tags.space, b.tags.space);
    }
    pairing.pairs.push_back({references[i].index, tests[i].index, Side(std::move(a), 1, mixed),
                             Side(std::move(b), tolerances.scale, mixed)});
  }
  return pairing;
}

}  // namespace lux::diff
