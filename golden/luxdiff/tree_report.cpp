#include "luxdiff/tree_report.h"

#include <algorithm>

#include "luxprobe/base/error.h"
#include "luxprobe/base/process.h"
#include "luxprobe/base/system.h"
#include "luxprobe/image/read.h"
#include "luxprobe/report/reports.h"

namespace lux {
namespace {

constexpr std::string_view images_folder = "report.images";

std::string reproducing_command(const ImageTrees& trees, const std::string& name) {
  std::vector<std::string> words{"luxdiff", (trees.reference / name).string(), (trees.test / name).string()};
  for (const auto& [key, value] : trees.rules.settings_for(name)) {
    if (!std::ranges::find(tolerance_options(), key, &ToleranceOption::key)->value_name.empty()) {
      words.insert(words.end(), {"--" + key, value});
    } else if (value == "true") {
      words.push_back("--" + key);
    }
  }
  return shell_line(words);
}

CheckResult check_of(const ImageGate& gate) {
  return {.name = gate.name,
          .status = gate.holds() ? Status::pass : Status::fail,
          .measured = gate.measured,
          .limit = gate.limit,
          .relation = gate.is_floor ? Relation::above : Relation::near,
          .basis = "luxdiff.toml and the command line; without either, any change is a difference"};
}

WorstPixel worst_pixel_of(const DifferingPixel& pixel) {
  WorstPixel worst{"image", pixel.x, pixel.y};
  for (std::size_t i = 0; i < std::min(pixel.channels.size(), worst.measured.size()); ++i) {
    worst.measured[i] = pixel.test[i];
    worst.expected[i] = pixel.reference[i];
  }
  return worst;
}

// Copies an image into the report, so that the folder can be read anywhere. `frame` grows to hold it.
ImageFiles copy_image(const Path& file, const Path& folder, const Path& stem, FrameResult& frame) {
  const MappedFile mapped(file);
  const ImageReader reader(mapped.bytes(), file.string());
  frame.width = std::max(frame.width, reader.parts()[0].width());
  frame.height = std::max(frame.height, reader.parts()[0].height());
  const std::string name = stem.string() + file.extension().string();
  write_file(folder / name, mapped.bytes());
  const bool browsers_show_it = file.extension() == ".png" || file.extension() == ".jpg";
  return {browsers_show_it ? name : "", name};
}

bool is_readable_image(const Path& file) {
  try {
    return is_regular_file(file) && !ImageReader(MappedFile(file).bytes(), "").parts().empty();
  } catch (const std::runtime_error&) {
    return false;
  }
}

FrameResult write_frame(const Path& folder, const ImageTrees& trees, const PairResult& result) {
  const Path place = Path(images_folder) / result.name;
  make_directories(folder / place);
  FrameResult frame{"image"};
  if (result.comparison)
    frame.reference = copy_image(trees.reference / result.name, folder, place / "reference", frame);
  frame.rendered = copy_image(trees.test / result.name, folder, place / "test", frame);
  if (result.comparison && !result.comparison->diff_png.empty()) {
    frame.error.picture = (place / "diff.png").string();
    write_file(folder / frame.error.picture, result.comparison->diff_png);
  }
  return frame;
}

void remove_our_images(const Path& folder) {
  std::error_code error;
  for (const auto& entry : std::filesystem::directory_iterator(folder, error)) {
    if (entry.is_symlink()) continue;
    if (entry.is_directory()) {
      remove_our_images(entry.path());
    } else if (entry.path().stem() == "reference" || entry.path().stem() == "test" || is_diff_picture(entry.path())) {
      remove_file(entry.path());
    }
  }
  if (is_directory(symlink_status(folder, error))) std::filesystem::remove(folder, error);  // Only if it is empty now.
}

}  // namespace

void prepare_report_folder(const Path& folder, const std::vector<Path>& inputs) {
  for (const Path& input : inputs) {
    if (lies_within(folder, input) || lies_within(input, folder / images_folder)) {
      fail("the reports in {} would mix with the images in {}; choose a folder outside it", folder.string(),
           input.string());
    }
  }
  make_directories(folder);
  remove_reports(folder);
  remove_our_images(folder / images_folder);
}

ProbeResult report_pair(const Path& folder, const ImageTrees& trees, const PairResult& result) {
  const bool same = result.outcome == PairOutcome::same;
  ProbeResult probe{.name = result.name,
                    .claim = "The image must agree with its reference.",
                    .status = same                                     ? Status::pass
                              : result.outcome == PairOutcome::missing ? Status::missing
                                                                       : Status::fail,
                    .seconds = result.seconds,
                    .message = same ? "" : fmt::format("{}: {}", outcome_name(result.outcome), result.message),
                    .command = reproducing_command(trees, result.name)};
  if (const auto& comparison = result.comparison) {
    for (const ImageGate& gate : comparison->gates) probe.checks.push_back(check_of(gate));
    if (same) return probe;
    for (const std::string& line : explain(*comparison)) probe.message.append("\n").append(line);
    if (comparison->worst_pixel) probe.checks.front().worst_pixel = worst_pixel_of(*comparison->worst_pixel);
  }
  if (result.comparison || (result.outcome == PairOutcome::added && is_readable_image(trees.test / result.name))) {
    probe.frames.push_back(write_frame(folder, trees, result));
  }
  return probe;
}

}  // namespace lux
