#include "luxprobe/sheet/sheet.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "luxprobe/image/read.h"
#include "luxprobe/image/samples.h"
#include "luxprobe/results/causes.h"
#include "luxprobe/sheet/page_layout.h"

namespace lux {
namespace {

// Past these, a sheet is too long to take in; the report has the rest.
constexpr std::size_t most_large_frames = 6;
constexpr std::size_t most_leading_illustrations = 2;  // The others go last, behind the frames that were judged.
constexpr std::size_t most_small_frames = 24;
constexpr std::size_t most_lines_of_a_kind = 3;

using Checks = std::vector<const CheckResult*>;

bool fails(const CheckResult* check) { return check->status != Status::pass && check->status != Status::skip; }

// Failures first, and then by how much of its limit each used.
Checks worst_first(const ProbeResult& probe) {
  Checks checks;
  for (const CheckResult& check : probe.checks) {
    if (check.status != Status::skip) checks.push_back(&check);
  }
  std::ranges::sort(checks, {}, [](const CheckResult* check) {
    return std::tuple(!fails(check), ran(*check) ? -share_of_limit(*check) : 0, check);
  });
  return checks;
}

struct SheetFrame {
  const FrameResult* frame;
  Checks checks;  // Worst first.
  bool is_blamed = false;
};

// A check goes with the frame of its worst pixel, or else with the last that it rests on, which is the most its own.
std::string_view frame_of_check(const CheckResult& check) {
  if (check.worst_pixel) return check.worst_pixel->frame;
  return check.frames.empty() ? std::string_view() : check.frames.back();
}

// Illustrations, and then frames in the order of their worst checks.
std::vector<SheetFrame> frames_in_order(const ProbeResult& probe, const Checks& checks) {
  std::vector<SheetFrame> frames;
  for (const FrameResult& frame : probe.frames) {
    SheetFrame& each = frames.emplace_back(SheetFrame{&frame});
    std::ranges::copy_if(checks, std::back_inserter(each.checks),
                         [&](const CheckResult* check) { return frame_of_check(*check) == frame.name; });
    each.is_blamed = std::ranges::any_of(each.checks, fails) || !frame.approved.picture.empty();
  }
  std::ranges::sort(frames, {}, [&](const SheetFrame& each) {
    const auto rank = each.checks.empty() ? checks.end() : std::ranges::find(checks, each.checks[0]);
    return std::tuple(!each.is_blamed, rank, each.frame);
  });
  for (std::size_t i = 0; i < probe.illustrations.size(); ++i) {
    const bool leads = i < most_leading_illustrations;
    frames.insert(leads ? frames.begin() + static_cast<std::ptrdiff_t>(i) : frames.end(),
                  {&probe.illustrations[i], {}, leads});
  }
  return frames;
}

// A probe in another language may have only values, or a file that cannot be read, and is not failed for that.
std::optional<Drawing> read_picture(const Path& run_folder, const ImageFiles& files, double exposure) {
  if (files.picture.empty() && files.values.empty()) return std::nullopt;
  RgbImage image;
  try {
    image = to_linear_rgb(read_image(run_folder / (files.picture.empty() ? files.values : files.picture)));
  } catch (const std::runtime_error&) {
    return std::nullopt;
  }
  const auto code = [gain = files.picture.empty() ? exposure : 1](float value) {
    return srgb_byte(static_cast<float>(gain * value));
  };
  Drawing picture(image.width, image.height);
  const float* rgb = image.values.data();
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x, rgb += 3) {
      const bool finite = std::isfinite(rgb[0] + rgb[1] + rgb[2]);
      picture.paint(x, y, finite ? Rgb8{code(rgb[0]), code(rgb[1]), code(rgb[2])} : not_finite_color);
    }
  }
  return picture;
}

std::vector<SheetPane> panes_of(const Path& run_folder, const SheetFrame& shown, bool labelled) {
  const FrameResult& frame = *shown.frame;
  std::vector<std::array<int, 2>> worst;
  if (!shown.checks.empty() && shown.checks[0]->worst_pixel && (labelled || shown.is_blamed)) {
    worst.push_back({shown.checks[0]->worst_pixel->x, shown.checks[0]->worst_pixel->y});
  }
  std::vector<SheetPane> panes;
  for (const auto& [label, files] : {std::pair("rendered", &frame.rendered), std::pair("approved", &frame.approved),
                                     std::pair("reference", &frame.reference), std::pair("error", &frame.error)}) {
    std::optional<Drawing> picture = read_picture(run_folder, *files, files == &frame.error ? 1 : frame.exposure);
    if (picture) panes.push_back({labelled ? label : "", std::move(*picture), frame.marks, worst});
  }
  return panes;
}

const Rgb8& color_of(Status status) {
  return status == Status::pass ? sheet_color::good : is_passing(status) ? sheet_color::idle : sheet_color::bad;
}

void add_checks(PageLayout& page, const Checks& checks) {
  const auto failures = static_cast<std::size_t>(std::ranges::count_if(checks, fails));
  const std::size_t count = std::min(checks.size(), std::clamp<std::size_t>(failures, 1, most_lines_of_a_kind));
  for (const CheckResult* check : std::span(checks).first(count)) {
    const std::string numbers = ran(*check) ? describe_numbers(*check) : check->message;
    page.add_text(fmt::format("{}  {}: {}", status_name(check->status), check->name, numbers), color_of(check->status),
                  2);
  }
  if (failures > count) page.add_text(fmt::format("and {} more that fail", failures - count), sheet_color::bad);
}

void add_heading(PageLayout& page, const ProbeResult& probe, const Checks& checks) {
  page.add_text(fmt::format("{}: {}", probe.name, status_name(probe.status)), color_of(probe.status), 1, 1.8);
  page.add_text(probe.claim, sheet_color::text, 2);
  const auto count = [&](Status status) { return std::ranges::count(probe.checks, status, &CheckResult::status); };
  page.add_text(
      fmt::format("Checks: {} failed, {} passed, {} skipped.{}", std::ranges::count_if(checks, fails),
                  count(Status::pass), count(Status::skip), probe.shader.empty() ? "" : " Shader: " + probe.shader),
      sheet_color::dim);
  page.add_text(probe.caveat, sheet_color::idle);
  page.add_text(probe.message, sheet_color::idle, 4);
  const RunResult alone{.probes = {probe}};
  const std::vector<Cause> causes = causes_of(alone);
  for (const Cause& cause : std::span(causes).first(std::min(causes.size(), most_lines_of_a_kind))) {
    if (cause.subjects.empty()) continue;  // Its checks say all that is known.
    page.add_text(fmt::format("{}: {}", fmt::join(cause.subjects, ", "), cause.text), sheet_color::idle, 3);
  }
}

void add_large_frame(PageLayout& page, const Path& run_folder, const SheetFrame& shown) {
  const FrameResult& frame = *shown.frame;
  page.add_rule();
  const std::string grid = fmt::format(", reference at one pixel of each {0}×{0}", frame.reference_stride);
  page.add_text(fmt::format("{}   {}×{}{}, white is {:.3g}", frame.name, frame.width, frame.height,
                            frame.reference_stride > 1 ? grid : "", 1 / frame.exposure),
                sheet_color::text);
  page.add_text(frame.caption, sheet_color::dim, 3);
  add_checks(page, shown.checks);
  if (!shown.checks.empty() && shown.checks[0]->worst_pixel) {
    const WorstPixel& pixel = *shown.checks[0]->worst_pixel;
    page.add_text(fmt::format("worst pixel ({}, {}): rendered [{:.6g}], reference [{:.6g}]", pixel.x, pixel.y,
                              fmt::join(pixel.measured, ", "), fmt::join(pixel.expected, ", ")),
                  sheet_color::dim);
  }
  page.add_panes(panes_of(run_folder, shown, true));
}

void add_small_frames(PageLayout& page, const Path& run_folder, std::span<const SheetFrame> frames) {
  if (frames.empty()) return;
  page.add_rule();
  page.add_text("The other frames, each as rendered, reference and error, with the most of any limit used",
                sheet_color::dim);
  for (std::size_t i = 0; i < std::min(frames.size(), most_small_frames); ++i) {
    const auto& [frame, checks, is_blamed] = frames[i];
    const double share = checks.empty() ? 0 : share_of_limit(*checks[0]);
    const std::string used = checks.empty()         ? ""
                             : share <= 1           ? fmt::format("{:.0f}%", 100 * share)
                             : std::isfinite(share) ? fmt::format("{:.3g}×", share)
                                                    : "over";
    page.start_column(i % 2 == 0 ? PageLayout::Column::left : PageLayout::Column::right);
    page.add_text(fmt::format("{}  {}", frame->name, used), is_blamed ? sheet_color::bad : sheet_color::text, 1, 1);
    page.add_panes(panes_of(run_folder, frames[i], false));
  }
  page.start_column(PageLayout::Column::whole);
  if (frames.size() > most_small_frames) {
    page.add_text(fmt::format("and {} more, in report.html", frames.size() - most_small_frames), sheet_color::dim);
  }
}

}  // namespace

void write_sheet(const Path& run_folder, ProbeResult& probe) {
  const Checks checks = worst_first(probe);
  const std::vector<SheetFrame> frames = frames_in_order(probe, checks);
  PageLayout page;
  add_heading(page, probe, checks);
  Checks frameless;
  std::ranges::copy_if(checks, std::back_inserter(frameless), [&](const CheckResult* check) {
    return std::ranges::count(probe.frames, frame_of_check(*check), &FrameResult::name) == 0 &&
           (fails(check) || frames.empty());
  });
  add_checks(page, frameless);
  if (!probe.frames.empty() && !probe.frames[0].error_legend[0].empty()) {
    const auto& [low, high] = probe.frames[0].error_legend;
    page.add_heat_legend("Error: " + low, high, ". Cyan is NaN or infinity. A large red square is the worst pixel.");
  }

  const auto blamed = static_cast<std::size_t>(std::ranges::count(frames, true, &SheetFrame::is_blamed));
  const std::size_t large = frames.size() <= 3 ? frames.size() : std::clamp<std::size_t>(blamed, 1, most_large_frames);
  for (const SheetFrame& frame : std::span(frames).first(large)) add_large_frame(page, run_folder, frame);
  add_small_frames(page, run_folder, std::span(frames).subspan(large));

  if (probe.sheet.empty()) {
    // A frame may be named "summary" too, and keeps its file.
    const bool is_taken = exists(run_folder / probe.name / "summary.png");
    probe.sheet = probe.name + (is_taken ? "/summary.sheet.png" : "/summary.png");
  }
  page.draw().write_png(run_folder / probe.sheet);
}

}  // namespace lux
