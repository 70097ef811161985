#include "luxdiff/pair_frames.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "luxdiff/layers.h"
#include "luxprobe/base/system.h"
#include "luxprobe/compare/pairing.h"
#include "luxprobe/image/exposure.h"
#include "luxprobe/image/read.h"
#include "luxprobe/image/write.h"
#include "luxprobe/report/tiles.h"

namespace lux {
namespace {

// One image of the pair, decoded.
struct PairImage {
  std::vector<ImageLayout> layouts;
  std::vector<Image> parts;
  std::string copy;  // Within the report's folder.
};

// Has no parts if it cannot be read; the pair's message says why.
PairImage copy_and_read(const Path& file, const Path& folder, const Path& stem) {
  if (std::error_code absent; !is_regular_file(file, absent)) return {};
  PairImage image{.copy = stem.string() + file.extension().string()};
  std::optional<MappedFile> mapped;
  try {
    ImageReader reader(mapped.emplace(file).bytes(), file.string());
    image.layouts = reader.parts();
    for (std::size_t part = 0; part < image.layouts.size(); ++part) image.parts.push_back(reader.read_part(part));
  } catch (const std::exception&) {
    return {};
  }
  make_directories(folder / stem.parent_path());
  write_file(folder / image.copy, mapped->bytes());
  return image;
}

// What one frame shows of each image. An absent side has no channels.
struct Layer {
  std::string name;
  std::string part;
  ShownValues reference;
  ShownValues test;
};

// Through the comparison's own reader, so that no value can be shown otherwise than it was judged.
ShownValues as_compared(const diff::Side& side, const Image& image, const ChannelGroup& group, bool upside_down) {
  const ImageLayout& layout = side.layout();
  const bool are_codes = side.is_encoded() && side.scale() == 1;
  ShownValues shown{
      layout.width(), layout.height(), {}, are_codes ? layout.type() : SampleType::float32, side.is_encoded()};
  for (const std::size_t channel : group.channels) {
    shown.channels.push_back(layout.channels[channel].name);
    if (layout.channels[channel].type == SampleType::uint32) shown.type = SampleType::uint32;
  }
  shown.load = [&side, &image, group, upside_down](std::size_t channel, int x, int y, std::span<double> values) {
    side.load(group.channels[channel], image.row(upside_down ? image.layout.height() - 1 - y : y), x, values);
  };
  return shown;
}

class PairLayers {
 public:
  // Images that could not be lined up are each lined up with itself, and then meet by the names of their layers.
  PairLayers(const PairImage& reference, const PairImage& test, ImageTolerances tolerances, bool were_compared)
      : upside_down_(tolerances.upside_down) {
    if (were_compared) of_reference_ = of_test_ = diff::pair_parts(reference.layouts, test.layouts, tolerances);
    if (of_test_.pairs.empty()) {
      tolerances = {.scale = tolerances.scale};
      if (!reference.parts.empty()) of_reference_ = diff::pair_parts(reference.layouts, reference.layouts, tolerances);
      if (!test.parts.empty()) of_test_ = diff::pair_parts(test.layouts, test.layouts, tolerances);
    }
    for (const diff::PartPair& pair : of_reference_.pairs) {
      add(&Layer::reference, pair.reference, reference.parts[pair.reference_part], of_reference_.pairs.size() > 1);
    }
    for (const diff::PartPair& pair : of_test_.pairs) {
      add(&Layer::test, pair.test, test.parts[pair.test_part], of_test_.pairs.size() > 1);
    }
    // Codes of two depths are compared at the finer.
    for (Layer& layer : layers_) {
      if (!is_code(layer.reference.type) || !is_code(layer.test.type)) continue;
      layer.reference.type = layer.test.type = std::max(layer.reference.type, layer.test.type);
    }
  }

  const std::vector<Layer>& all() const { return layers_; }

 private:
  void add(ShownValues Layer::* which, const diff::Side& side, const Image& image, bool is_one_of_several) {
    const std::string& part = side.layout().name;
    for (const ChannelGroup& group : channel_groups(side.layout())) {
      const std::string name = !is_one_of_several   ? (group.name.empty() ? "image" : group.name)
                               : group.name.empty() ? part
                                                    : fmt::format("{}: {}", part, group.name);
      const auto twin = std::ranges::find(layers_, name, &Layer::name);
      Layer& layer = twin != layers_.end() ? *twin : layers_.emplace_back(Layer{name, part});
      layer.*which = as_compared(side, image, group, upside_down_ && which == &Layer::test);
    }
  }

  bool upside_down_;
  diff::Pairing of_reference_;
  diff::Pairing of_test_;
  std::vector<Layer> layers_;
};

bool are_identical(const ShownValues& a, const ShownValues& b) {
  if (std::tie(a.width, a.height, a.channels, a.encoded) != std::tie(b.width, b.height, b.channels, b.encoded)) {
    return false;
  }
  std::vector<double> row_of_a(static_cast<std::size_t>(a.width));
  std::vector<double> row_of_b(row_of_a.size());
  for (int y = 0; y < a.height; ++y) {
    for (std::size_t channel = 0; channel < a.channels.size(); ++channel) {
      a.load(channel, 0, y, row_of_a);
      b.load(channel, 0, y, row_of_b);
      if (row_of_a != row_of_b) return false;
    }
  }
  return true;
}

// In the frame of the layer that holds the channel which differs most.
std::optional<WorstPixel> worst_pixel_in(const Layer& layer, const DifferingPixel& pixel) {
  const auto gap = [&](const std::string& name) {
    const auto i = static_cast<std::size_t>(std::ranges::find(pixel.channels, name) - pixel.channels.begin());
    const double apart = pixel.test[i] == pixel.reference[i] ? 0 : std::abs(pixel.test[i] - pixel.reference[i]);
    return std::pair(std::isnan(apart) ? HUGE_VAL : apart, i);
  };
  const std::vector<std::string>& names = layer.test.channels;
  const auto worst_channel = std::ranges::max_element(pixel.channels, {}, [&](auto& name) { return gap(name).first; });
  const auto place = std::ranges::find(names, *worst_channel);
  if (place == names.end()) return std::nullopt;

  const bool is_color = names.size() >= 3 && place - names.begin() < 3;
  WorstPixel worst{.frame = layer.name, .x = pixel.x, .y = pixel.y, .channel = is_color ? "" : *place};
  for (std::size_t color = 0; color < 3; ++color) {
    const std::size_t i = gap(is_color ? names[color] : *place).second;
    worst.measured[color] = pixel.test[i];
    worst.expected[color] = pixel.reference[i];
  }
  return worst;
}

std::string caption_of(const ImageTolerances& tolerances, bool identical) {
  std::string caption = identical ? "The two are identical here. " : "";
  if (tolerances.scale != 1) caption += fmt::format("The test image is scaled by {}. ", tolerances.scale);
  if (tolerances.upside_down) caption += "The test image is turned upside down. ";
  return caption.substr(0, caption.size() - 1);
}

// `stem` ends in the layer's number, which no name of a layer could make into another path.
FrameResult write_layer(const Path& folder, const std::string& stem, const Layer& layer, bool identical) {
  FrameResult frame{layer.name, std::max(layer.reference.width, layer.test.width),
                    std::max(layer.reference.height, layer.test.height)};
  bool is_exposed = layer.reference.encoded || layer.test.encoded;
  const auto write = [&](const ShownValues& values, const std::string& tiles) -> ImageFiles {
    if (values.channels.empty()) return {};
    const RgbImage overview = write_tiles(folder / tiles, values, frame);
    if (!std::exchange(is_exposed, true)) frame.exposure = suitable_exposure(overview);
    write_png(folder / (tiles + ".png"), overview, frame.exposure);
    return {.picture = tiles + ".png", .tiles = tiles};
  };
  frame.reference = write(layer.reference, stem + ".reference");
  frame.rendered = identical ? frame.reference : write(layer.test, stem + ".test");
  return frame;
}

}  // namespace

PairFrames write_pair_frames(const Path& folder, const Path& place, const ImageTrees& trees, const PairResult& result) {
  const PairImage reference = copy_and_read(trees.reference_file(result.name), folder, place / "reference");
  const PairImage test = copy_and_read(trees.test_file(result.name), folder, place / "test");
  if (reference.parts.empty() && test.parts.empty()) return {};
  const ImageTolerances tolerances = trees.rules.tolerances_for(result.name);
  const std::optional<ImageComparison>& comparison = result.comparison;
  const PairLayers layers(reference, test, tolerances, comparison && !reference.parts.empty() && !test.parts.empty());

  PairFrames pair;
  make_directories(folder / place / layers_folder);
  for (const Layer& layer : layers.all()) {
    const bool identical = are_identical(layer.reference, layer.test);
    const std::string stem = (place / layers_folder / std::to_string(pair.frames.size())).generic_string();
    FrameResult& frame = pair.frames.emplace_back(write_layer(folder, stem, layer, identical));
    frame.caption = caption_of(tolerances, identical);
    if (!layer.reference.channels.empty()) frame.reference.values = reference.copy;
    if (!layer.test.channels.empty()) frame.rendered.values = test.copy;
    if (comparison && comparison->worst_pixel && !pair.worst_pixel && layer.part == comparison->part) {
      pair.worst_pixel = worst_pixel_in(layer, *comparison->worst_pixel);
    }
  }

  if (comparison && !comparison->diff_png.empty()) {
    FrameResult& frame = pair.worst_pixel ? *std::ranges::find(pair.frames, pair.worst_pixel->frame, &FrameResult::name)
                                          : pair.frames.front();
    frame.error.picture = (place / "diff.png").generic_string();
    frame.error_legend = {"least", "most"};
    write_file(folder / frame.error.picture, comparison->diff_png);
  }
  return pair;
}

}  // namespace lux
