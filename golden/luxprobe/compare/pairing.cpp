#include "luxprobe/compare/pairing.h"

#include <algorithm>
#include <cmath>

#include "luxprobe/base/error.h"
#include "luxprobe/base/system.h"
#include "luxprobe/image/primaries.h"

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
  tags.gamma = srgb_gamma;
  tags.chromaticities = rec709;
  return tags;
}

// Floats are light, in Rec. 709 and on square pixels unless they say otherwise. Between two images of codes, most
// viewers apply neither gamma, chromaticities nor a pixel aspect, so there these count only if both files state them.
std::string tag_mismatch(const ImageLayout& reference_layout, const ImageLayout& test_layout) {
  const ColorTags reference = resolved(reference_layout.tags);
  const ColorTags test = resolved(test_layout.tags);
  const bool has_light = !is_code(reference_layout.type()) || !is_code(test_layout.type());
  // Writers round these numbers in their own ways, to as few as three digits.
  const auto near = [](double a, double b) { return std::abs(a - b) <= 1e-3; };
  const auto numbers = [](const auto& values) {
    return listed(values, [](double x) { return fmt::format("{:.4g}", x); });
  };
  const auto number = [](double x) { return fmt::format("{:.7g}", x); };

  if ((reference.has_foreign_space() || test.has_foreign_space()) && reference.space != test.space) {
    const auto space = [](const ColorTags& tags) { return tags.space.empty() ? "no profile" : tags.space; };
    return contrast("the colour spaces", space(reference), space(test));
  }
  if (reference.gamma && test.gamma && !near(*reference.gamma, *test.gamma)) {
    return contrast("the gamma tags", number(*reference.gamma), number(*test.gamma));
  }
  if ((has_light || (reference.chromaticities && test.chromaticities)) &&
      !same_primaries(reference.primaries(), test.primaries())) {
    return contrast("the chromaticities", numbers(reference.primaries()), numbers(test.primaries()));
  }
  const auto neutral = [](const ColorTags& tags) {
    return tags.adopted_neutral.value_or(std::array{tags.primaries()[0], tags.primaries()[1]});
  };
  if ((reference.adopted_neutral || test.adopted_neutral) &&
      !std::ranges::equal(neutral(reference), neutral(test), near)) {
    return contrast("the adopted neutrals", numbers(neutral(reference)), numbers(neutral(test)));
  }
  const auto nits = [](const ColorTags& tags) { return static_cast<float>(tags.white_luminance.value_or(1)); };
  if (nits(reference) != nits(test))
    return contrast("the white luminances", number(nits(reference)), number(nits(test)));
  const double reference_aspect = reference_layout.pixel_aspect.value_or(1);
  const double test_aspect = test_layout.pixel_aspect.value_or(1);
  if ((has_light || (reference_layout.pixel_aspect && test_layout.pixel_aspect)) &&
      !near(reference_aspect / test_aspect, 1)) {
    return contrast("the pixel aspects", number(reference_aspect), number(test_aspect));
  }
  return "";
}

// The files' own layouts, since a choice of channels may leave alpha out of the comparison.
Conversion conversion_for(const ImageLayout& image, const ImageLayout& other) {
  Conversion conversion{.to_light = is_code(image.type()) && !is_code(other.type())};
  const ImageChannel* alpha = image.find("A");
  if (alpha == nullptr) return conversion;
  if (image.premultiplied ? conversion.to_light : other.premultiplied && other.find("A")) conversion.alpha = *alpha;
  if (is_code(other.type()) && is_code(image.type()))
    conversion.steps = full_scale(std::max(image.type(), other.type()));
  return conversion;
}

}  // namespace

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
    const ImageLayout& reference_part = reference[references[i].index];
    const ImageLayout& test_part = test[tests[i].index];
    const Conversion for_reference = conversion_for(reference_part, test_part);
    const Conversion for_test = conversion_for(test_part, reference_part);
    if (const ColorTags& tags = for_reference.to_light ? a.tags : b.tags;
        (for_reference.to_light || for_test.to_light) && tags.has_foreign_space()) {
      fail("cannot turn codes in {} into light, to compare them with floats; convert that image to sRGB or to EXR",
           tags.space);
    }
    if (const std::string why = tag_mismatch(a, b); !why.empty()) pairing.mismatches.push_back(where + why);
    pairing.pairs.push_back({references[i].index, tests[i].index, Side(std::move(a), 1, for_reference),
                             Side(std::move(b), tolerances.scale, for_test)});
  }
  return pairing;
}

}  // namespace lux::diff
