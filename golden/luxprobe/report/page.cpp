#include "luxprobe/report/page.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "luxprobe/base/json_quoted.h"
#include "luxprobe/base/parallel.h"
#include "luxprobe/image/color.h"
#include "luxprobe/image/read.h"
#include "luxprobe/image/samples.h"
#include "luxprobe/image/write.h"
#include "luxprobe/report/packed_values.h"
#include "luxprobe/results/json.h"
#include "page_css.h"
#include "page_html.h"
#include "page_js.h"

namespace lux {
namespace {

constexpr std::string_view values_folder = "report.values";

// Of every Nth pixel, so that the overview of a folder of 4K images stays light.
void write_thumbnail(const Path& file, const Image& image, double exposure) {
  constexpr int longest_side = 232;  // Twice what the page shows.
  const ImageLayout& layout = image.layout;
  const int step = (std::max(layout.width(), layout.height()) + longest_side - 1) / longest_side;
  const ColorReader reader(layout, [&](double code) { return code_to_light(layout.tags, code); });
  RgbImage small{(layout.width() + step - 1) / step, (layout.height() + step - 1) / step};
  for (int y = 0; y < layout.height(); y += step) {
    for (int x = 0; x < layout.width(); x += step) {
      float* rgb = &*small.values.insert(small.values.end(), 3, 0.0F);
      reader.read(image.row(y), x, 1, {rgb, rgb + 1, rgb + 2});
    }
  }
  write_png(file, small, exposure);
}

// Writes INDEX.js, and INDEX.png if there is an exposure for a thumbnail. False if the image cannot be shown.
bool write_values_of(const Path& file, const Path& folder, std::size_t index, std::optional<double> exposure) {
  Image image;
  try {
    image = read_image(file);
  } catch (const std::runtime_error&) {
    return false;
  }
  const std::optional<std::string> packed = packed_values(image, index);
  if (!packed) return false;
  write_file(folder / fmt::format("{}.js", index), *packed);
  if (exposure) write_thumbnail(folder / fmt::format("{}.png", index), image, *exposure);
  return true;
}

// Returns the quoted names of the files of values by their index, with "" for those of which the page has only the
// picture.
std::vector<std::string> write_values(const Path& folder, const RunResult& run) {
  std::map<std::string, std::optional<double>> distinct;  // With an exposure where there is no picture.
  for (const ProbeResult& probe : run.probes) {
    for (const FrameResult& frame : probe.frames) {
      for (const ImageFiles* image : {&frame.rendered, &frame.reference, &frame.error, &frame.approved}) {
        std::optional<double>& exposure = distinct[image->values];
        if (image->picture.empty()) exposure = frame.exposure;
      }
    }
  }
  distinct.erase("");
  const std::vector<std::pair<std::string, std::optional<double>>> files(distinct.begin(), distinct.end());
  if (!files.empty()) make_directories(folder / values_folder);
  std::vector<std::string> names(files.size());
  parallel_for(files.size(), [&](std::size_t index) {
    const auto& [name, exposure] = files[index];
    names[index] = json_quoted(write_values_of(folder / name, folder / values_folder, index, exposure) ? name : "");
  });
  return names;
}

std::string json_color(const Rgb8& color) { return fmt::format("[{}]", fmt::join(color, ",")); }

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
  remove_page_values(folder);
  std::vector<std::string> heat;
  for (int step = 0; step <= 255; ++step) heat.push_back(json_color(heat_color(step / 255.0)));
  const std::string data =
      fmt::format(R"({{"holds": {}, "folder": "{}", "values": [{}], "heat": [{}], "not_finite": {}, "run": {}}})",
                  holds(run), values_folder, fmt::join(write_values(folder, run), ","), fmt::join(heat, ","),
                  json_color(not_finite_color), results_json(run));
  write_file(folder / "report.html",
             fmt::format(fmt::runtime(embedded::page_html), fmt::arg("style", embedded::page_css),
                         fmt::arg("script", embedded::page_js), fmt::arg("data", safe_in_script(data))));
}

void remove_page_values(const Path& folder) {
  std::error_code absent;
  for (const auto& entry : std::filesystem::directory_iterator(folder / values_folder, absent)) {
    const bool numbered = entry.path().stem().string().find_first_not_of("0123456789") == std::string::npos;
    if (numbered && (entry.path().extension() == ".js" || entry.path().extension() == ".png"))
      remove_file(entry.path());
  }
}

}  // namespace lux
