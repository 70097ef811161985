#include "luxprobe/report/page.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <iterator>

#include "luxprobe/base/json_quoted.h"
#include "luxprobe/base/parallel.h"
#include "luxprobe/image/color.h"
#include "luxprobe/image/read.h"
#include "luxprobe/image/samples.h"
#include "luxprobe/image/write.h"
#include "luxprobe/report/reports.h"
#include "luxprobe/report/tiles.h"
#include "luxprobe/results/causes.h"
#include "luxprobe/results/json.h"
#include "page_css.h"
#include "page_html.h"
#include "page_js.h"

namespace lux {
namespace {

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

ShownValues as_stored(const Image& image) {
  const std::vector<ImageChannel> channels = channels_in_order(image.layout);
  ShownValues shown{image.layout.width(), image.layout.height(), {}, image.layout.type(), is_code(image.layout.type())};
  for (const ImageChannel& channel : channels) shown.channels.push_back(channel.name);
  shown.load = [&image, channels](std::size_t channel, int x, int y, std::span<double> values) {
    load_samples(channels[channel], image.row(y), x, values);
    for (double& value : values) value /= full_scale(channels[channel].type);
  };
  return shown;
}

// An image that cannot be read keeps only its picture.
void add_tiles(const Path& folder, const std::string& stem, const FrameResult& frame, ImageFiles& files) {
  Image image;
  try {
    image = read_image(folder / files.values);
  } catch (const std::runtime_error&) {
    return;
  }
  const RgbImage overview = write_tiles(folder / stem, as_stored(image), frame);
  files.tiles = stem;
  if (!files.picture.empty() || (&files != &frame.rendered && &files != &frame.reference)) return;
  files.picture = stem + ".png";
  write_png(folder / files.picture, overview, frame.exposure);
}

// The run as the page takes it: every image that has values has tiles too.
RunResult with_tiles(const Path& folder, RunResult run) {
  std::vector<std::pair<const FrameResult*, ImageFiles*>> images;
  for (ProbeResult& probe : run.probes) {
    for (std::vector<FrameResult>* frames : {&probe.frames, &probe.illustrations}) {
      for (FrameResult& frame : *frames) {
        for (ImageFiles* files : {&frame.rendered, &frame.reference, &frame.error, &frame.scale, &frame.approved}) {
          if (!files->values.empty() && files->tiles.empty()) images.emplace_back(&frame, files);
        }
      }
    }
  }
  if (!images.empty()) make_directories(folder / report_values_folder);
  parallel_for(images.size(), [&](std::size_t index) {
    add_tiles(folder, fmt::format("{}/{}", report_values_folder, index), *images[index].first, *images[index].second);
  });
  return run;
}

std::string json_color(const Rgb8& color) { return fmt::format("[{}]", fmt::join(color, ",")); }

// Each names its worst check by the indices of the probe and of the check, or -1 if it has none.
std::string json_causes(const RunResult& run) {
  std::vector<std::string> objects;
  for (const Cause& cause : causes_of(run)) {
    std::vector<std::string> subjects;
    std::ranges::transform(cause.subjects, std::back_inserter(subjects), json_quoted);
    const double error = cause.typical_error.value_or(0);
    objects.push_back(fmt::format(
        R"({{"text": {}, "subjects": [{}], "probes": {}, "checks": {}, "typical_error": {}, "probe": {}, "check": {}}})",
        json_quoted(cause.text), fmt::join(subjects, ","), cause.probes.size(), cause.checks,
        std::isfinite(error) ? error : 0, cause.probe - run.probes.data(),
        cause.worst != nullptr ? cause.worst - cause.probe->checks.data() : -1));
  }
  return fmt::format("[{}]", fmt::join(objects, ","));
}

// JSON has "<" only in strings, where an escape means the same and cannot end the script element.
std::string safe_in_script(std::string_view json) {
  std::string text;
  for (std::size_t at = 0; (at = json.find('<')) != std::string_view::npos; json.remove_prefix(at + 1)) {
    text.append(json.substr(0, at)).append("\\u003c");
  }
  return text.append(json);
}

}  // namespace

void write_page(const Path& folder, const RunResult& run) {
  std::vector<std::string> heat;
  for (int step = 0; step <= 255; ++step) heat.push_back(json_color(heat_color(step / 255.0)));
  const std::string data =
      fmt::format(R"({{"holds": {}, "tile_side": {}, "overview_side": {}, "heat": [{}], "not_finite": {}, )"
                  R"("causes": {}, "run": {}}})",
                  holds(run), report_tile_side, report_overview_side, fmt::join(heat, ","),
                  json_color(not_finite_color), json_causes(run), results_json(with_tiles(folder, run)));
  write_file(folder / "report.html",
             fmt::format(fmt::runtime(embedded::page_html), fmt::arg("style", embedded::page_css),
                         fmt::arg("script", embedded::page_js), fmt::arg("data", safe_in_script(data))));
}

}  // namespace lux
