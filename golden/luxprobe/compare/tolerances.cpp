#include "luxprobe/compare/tolerances.h"

#include <algorithm>
#include <limits>

#include "luxprobe/base/error.h"
#include "luxprobe/base/number_in.h"
#include "luxprobe/base/text.h"

namespace lux {
namespace {

constexpr double any_size = std::numeric_limits<double>::max();
constexpr int any_count = std::numeric_limits<int>::max();

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> fields;
  for (std::size_t start = 0; start <= text.size();) {
    std::string_view field = text.substr(start, text.find(separator, start) - start);
    start += field.size() + 1;
    while (field.starts_with(' ')) field.remove_prefix(1);
    while (field.ends_with(' ')) field.remove_suffix(1);
    fields.push_back(field);
  }
  return fields;
}

template <typename Number>
Number within(std::string_view text, Number value, Number low, Number high) {
  if (value >= low && value <= high) return value;
  if (high == std::numeric_limits<Number>::max()) fail("'{}' is not a finite number of at least {}", text, low);
  fail("'{}' is not between {} and {}", text, low, high);
}

template <typename Number>
Number plain(std::string_view text, Number low, Number high) {
  const std::optional<Number> value = number_in<Number>(text);
  if (!value) {
    fail("'{}' is not {}", text, std::is_integral_v<Number> ? "a whole number" : "a number like 0.5, 1e-3 or 2/255");
  }
  return within(text, *value, low, high);
}

double number(std::string_view text, double low, double high) {
  const auto fields = split(text, '/');
  if (fields.size() != 2) return plain(text, low, high);
  return within(text, plain(fields[0], 0.0, any_size) / plain(fields[1], 0.0, any_size), low, high);
}

bool boolean(std::string_view text) {
  if (text != "true" && text != "false") fail("'{}' is neither true nor false", text);
  return text == "true";
}

PixelBudget budget(std::string_view text) {
  if (text.ends_with('%')) return {number(text.substr(0, text.size() - 1), 0, 100), true};
  return {static_cast<double>(plain(text, 0, any_count)), false};
}

PixelBox box(std::string_view text) {
  constexpr int far = 1 << 24;
  const auto fields = split(text, ',');
  if (fields.size() != 4) fail("'{}' is not X,Y,WIDTH,HEIGHT", text);
  return {plain(fields[0], 0, far), plain(fields[1], 0, far), plain(fields[2], 1, far), plain(fields[3], 1, far)};
}

std::vector<std::string> names(std::string_view text) {
  std::vector<std::string> list;
  for (const std::string_view field : split(text, ',')) {
    if (field.empty()) fail("'{}' is not a list of names like R,G,B", text);
    // A comma between a glob's brackets does not end it. npos + 1 is 0.
    if (!list.empty() && list.back().rfind('[') + 1 > list.back().rfind(']') + 1) {
      list.back().append(",").append(field);
    } else {
      list.emplace_back(field);
    }
  }
  return list;
}

Path file(std::string_view text) {
  if (text.empty()) fail("the path is empty");
  return text;
}

ToneMap tone_map(std::string_view text) {
  const auto is = [text](std::string_view name) {
    return text.size() == name.size() && contains_ignoring_case(text, name);
  };
  if (is("aces")) return ToneMap::aces;
  if (is("hable")) return ToneMap::hable;
  if (is("reinhard")) return ToneMap::reinhard;
  fail("'{}' is not aces, hable or reinhard", text);
}

using Text = std::string_view;
using Target = ImageTolerances&;

constexpr ToleranceOption options[] = {
    {"abs", "X", "A channel may be off by X; a PNG spans 0 to 1, and 2/255 works too",
     [](Text text, Target to) { to.absolute = number(text, 0, any_size); }},
    {"rel", "X", "A channel may be off by X times the reference's value",
     [](Text text, Target to) { to.relative = number(text, 0, any_size); }},
    {"ulp", "N", "A channel may be off by N steps of the coarser sample type",
     [](Text text, Target to) { to.ulps = plain(text, 0, any_count); }},
    {"yiq", "T", "A colour may be off by the threshold T of odiff and pixelmatch 7",
     [](Text text, Target to) { to.yiq = number(text, 0, 1); }},
    {"aa", "", "Excuse anti-aliased pixels", [](Text text, Target to) { to.excuse_antialiasing = boolean(text); }},
    {"shift", "R", "Excuse a pixel if both images find a match within R pixels",
     [](Text text, Target to) { to.shift = plain(text, 0, 16); }},
    {"max-pixels", "N|P%", "How many pixels may differ (default 0)",
     [](Text text, Target to) { to.max_pixels = budget(text); }},
    {"equal-nan", "", "Let a NaN equal a NaN in the same place",
     [](Text text, Target to) { to.equal_nan = boolean(text); }},
    {"ignore", "X,Y,W,H", "Leave out a box, measured from the top left; repeatable",
     [](Text text, Target to) { to.ignored_boxes.push_back(box(text)); }, true},
    {"mask", "FILE", "Leave out the pixels that are white in FILE",
     [](Text text, Target to) { to.mask_file = file(text); }},
    {"channels", "LIST", "Compare only these channels, such as R,G,B or 'diffuse.*'",
     [](Text text, Target to) { to.channels = names(text); }},
    {"scale", "X", "Multiply the test image's values by X first; not alpha",
     [](Text text, Target to) { to.scale = number(text, 1e-30, 1e30); }},
    {"upside-down", "", "Turn the test image upside down first",
     [](Text text, Target to) { to.upside_down = boolean(text); }},
    {"flip", "MAX_MEAN", "The mean FLIP error may be this large; HDR-FLIP for float images",
     [](Text text, Target to) { to.max_flip = number(text, 0, 1); }},
    {"ppd", "N", "FLIP's pixels per degree (default 67.02)",
     [](Text text, Target to) { to.pixels_per_degree = number(text, 1, 500); }},
    {"tone-map", "NAME", "HDR-FLIP's curve: aces (default), hable or reinhard",
     [](Text text, Target to) { to.tone_map = tone_map(text); }},
    {"ssim", "MIN", "The mean SSIM must be at least this",
     [](Text text, Target to) { to.min_ssim = number(text, 0, 1); }},
    {"rmse", "MAX", "The root mean square error may be this large",
     [](Text text, Target to) { to.max_rmse = number(text, 0, any_size); }},
    {"psnr", "MIN", "The PSNR must be at least this many decibels",
     [](Text text, Target to) { to.min_psnr = number(text, 0, any_size); }},
};

}  // namespace

bool ImageTolerances::counts_pixels() const {
  const bool on_pixels = has_channel_tolerance() || yiq || excuse_antialiasing || shift > 0 || max_pixels;
  return on_pixels || !(max_flip || min_ssim || max_rmse || min_psnr);
}

std::span<const ToleranceOption> tolerance_options() { return options; }

ImageTolerances parse_tolerances(std::span<const ToleranceSetting> settings) {
  ImageTolerances tolerances;
  for (const auto& [key, value] : settings) {
    const auto* option = std::ranges::find(options, key, &ToleranceOption::key);
    if (option == std::end(options)) {
      std::string keys;
      for (const ToleranceOption& known : options) keys.append(keys.empty() ? "" : ", ").append(known.key);
      fail("unknown key '{}'; the tolerances are {}", key, keys);
    }
    try {
      option->apply(value, tolerances);
    } catch (const std::runtime_error& error) {
      fail("{}: {}", key, error.what());
    }
  }
  return tolerances;
}

}  // namespace lux
