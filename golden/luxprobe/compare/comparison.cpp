#include "luxprobe/compare/comparison.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

#include "luxprobe/base/error.h"
#include "luxprobe/base/system.h"
#include "luxprobe/compare/diagnosis.h"
#include "luxprobe/compare/flip.h"
#include "luxprobe/compare/pixel_pass.h"
#include "luxprobe/compare/resized.h"
#include "luxprobe/compare/ssim.h"
#include "luxprobe/compare/strips.h"
#include "luxprobe/image/read.h"

namespace lux {
namespace diff {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

// All that comparing one pair of parts found.
struct PartResult {
  const PartPair* pair = nullptr;
  Tally tally;
  std::vector<std::vector<PixelBox>> runs_of_cells;
  std::optional<FlipScore> flip;
  std::optional<double> ssim;
  std::optional<Specimen> specimen;
  std::optional<Canvas> canvas;
};

std::unique_ptr<PartResult> compare_part(const PartPair& pair, const Sources& sources,
                                         const ImageTolerances& tolerances, const LeftOut& left_out,
                                         DiffPicture picture) {
  auto result = std::make_unique<PartResult>(PartResult{&pair});
  Specimen& specimen = result->specimen.emplace(pair);
  Canvas* canvas =
      picture == DiffPicture::draw ? &result->canvas.emplace(pair.reference, pair.width(), pair.height()) : nullptr;
  const PixelPass pass(pair, tolerances, left_out, canvas);
  std::vector<Strip> strips(strip_count(pair.height(), strip_rows));
  const VisitStrip visit = [&](const RowPair& rows, int first_row, int count) {
    strips[static_cast<std::size_t>(first_row / strip_rows)] = pass.judge_strip(rows, first_row, count);
    specimen.keep(rows, first_row, count);
  };

  if (tolerances.excuse_antialiasing || tolerances.shift > 0 || tolerances.upside_down || tolerances.max_flip ||
      tolerances.min_ssim) {
    const LoadedPair loaded(pair, sources, tolerances.upside_down);
    loaded.visit_strips(strip_rows, visit);
    const WholePair images{pair, loaded.rows(), left_out};
    const bool has_color = pair.reference.color() != ColorChannels{};
    if (tolerances.max_flip && has_color) result->flip = measure_flip(images, tolerances, canvas);
    if (tolerances.min_ssim && has_color) result->ssim = measure_ssim(images);
  } else {
    stream_strips(pair, sources, strip_rows, visit);
  }

  for (Strip& strip : strips) {
    result->tally.add(strip.tally);
    result->runs_of_cells.push_back(std::move(strip.runs_of_cells));
  }
  return result;
}

// Refuses tolerances that would pass what they were surely meant to catch.
void require_meaningful(const ImageTolerances& tolerances, const Side& side) {
  if (side.is_encoded() && tolerances.scale == 1 && tolerances.absolute >= 1.0) {
    fail("--abs {0} would pass any two of these images, whose values span 0 to 1; for 8-bit steps, write {0}/255",
         *tolerances.absolute);
  }
  const std::vector<ImageChannel>& channels = side.layout().channels;
  const auto starts_layer = [](const ImageChannel& channel) { return channel.name.ends_with(".R"); };
  const auto red = side.color()[0];
  if ((tolerances.max_flip || tolerances.min_ssim) && red && starts_layer(channels[*red]) &&
      std::ranges::count_if(channels, starts_layer) > 1) {
    const std::string& name = channels[*red].name;
    fail("FLIP and SSIM judge one layer, and the images have several; choose it, as in --channels '{}*'",
         name.substr(0, name.size() - 1));
  }
}

void add_gates(ImageComparison& comparison, const ImageTolerances& tolerances) {
  if (tolerances.max_flip && !comparison.flip) fail("FLIP finds no colour channels; choose some with --channels");
  if (tolerances.min_ssim && !comparison.ssim) {
    fail("SSIM needs colour channels and at least {0}x{0} pixels; choose another metric", ssim_window);
  }
  std::vector<ImageGate>& gates = comparison.gates;
  if (tolerances.counts_pixels()) {
    const auto [amount, percent] = tolerances.max_pixels.value_or(PixelBudget{});
    // 0.29% of 10000 is 29, though it rounds to just less.
    const double limit =
        percent ? std::floor(amount / 100 * static_cast<double>(comparison.pixels) * (1 + 1e-12)) : amount;
    gates.push_back({pixel_count_gate, static_cast<double>(comparison.differing_pixels), limit});
  }
  if (tolerances.max_flip) gates.push_back({"mean FLIP", comparison.flip->mean, *tolerances.max_flip});
  if (tolerances.min_ssim) gates.push_back({"SSIM", *comparison.ssim, *tolerances.min_ssim, true});
  if (tolerances.max_rmse) gates.push_back({"RMSE", comparison.rmse, *tolerances.max_rmse});
  if (tolerances.min_psnr) gates.push_back({"PSNR", comparison.psnr(), *tolerances.min_psnr, true});
}

void describe_part(ImageComparison& comparison, PartResult& part, const LeftOut& left_out) {
  comparison.part = part.pair->reference.layout().name;
  comparison.width = part.pair->width();
  comparison.height = part.pair->height();
  comparison.worst_pixel = part.tally.worst;
  comparison.regions = join_regions(part.runs_of_cells);
  if (comparison.same()) return;
  if (part.tally.differing > 0) comparison.likely_cause = part.specimen->likely_cause(left_out);
  if (part.canvas) {
    comparison.diff_png = part.canvas->encode(part.flip ? 1 : part.tally.largest_finite_error, comparison.regions);
  }
}

// Without `sources`, the images are known to be equal.
ImageComparison compare_pairs(const Pairing& pairing, const std::optional<Sources>& sources,
                              const ImageTolerances& tolerances, DiffPicture picture) {
  const PartPair& first = pairing.pairs.front();
  ImageComparison comparison{.mismatches = pairing.mismatches, .width = first.width(), .height = first.height()};
  // Boxes and masks are drawn on the first part, and mean nothing on a part of another size.
  const LeftOut drawn(tolerances, first.width(), first.height());
  const LeftOut nothing;
  const auto left_out = [&](const PartPair& pair) -> const LeftOut& {
    return pair.width() == first.width() && pair.height() == first.height() ? drawn : nothing;
  };

  Tally total;
  double samples = 0;
  std::unique_ptr<PartResult> worst;
  for (const PartPair& pair : pairing.pairs) {
    if (pairing.mismatches.empty()) require_meaningful(tolerances, pair.reference);
    const std::uint64_t kept = left_out(pair).count_kept({0, 0, pair.width(), pair.height()});
    if (kept == 0) fail("every pixel is left out, so there is nothing to compare; shrink the boxes or the mask");
    comparison.pixels += kept;
    // Alpha adds its errors but not its samples, so that an opaque one changes no figure.
    const std::size_t channels = pair.reference.layout().channels.size() - (pair.reference.alpha() ? 1 : 0);
    samples += static_cast<double>(kept * std::max<std::size_t>(channels, 1));
    comparison.in_linear_light |= is_code(pair.reference.layout().type()) != is_code(pair.test.layout().type());
    if (!sources) continue;

    auto part = compare_part(pair, *sources, tolerances, left_out(pair), picture);
    if (part->flip && part->flip->mean >= comparison.flip.value_or(FlipScore{}).mean) comparison.flip = part->flip;
    if (part->ssim) comparison.ssim = std::min(*part->ssim, comparison.ssim.value_or(1));
    if (total.add(part->tally) || !worst) worst = std::move(part);
  }

  comparison.differing_pixels = total.differing;
  comparison.excused_pixels = total.excused;
  comparison.nan_pixels = total.nans;
  comparison.max_error = total.errors.max;
  comparison.rmse = std::sqrt(total.errors.sum_of_squares / samples);
  if (total.nans > 0) {
    comparison.mismatches.push_back(fmt::format("NaN in {} pixel{}", total.nans, total.nans == 1 ? "" : "s"));
  }
  add_gates(comparison, tolerances);
  if (worst) describe_part(comparison, *worst, left_out(*worst->pair));
  return comparison;
}

ImageComparison mismatched(std::vector<std::string> mismatches, const ImageLayout& reference) {
  return {.mismatches = std::move(mismatches),
          .pixels = reference.pixels(),
          .differing_pixels = reference.pixels(),
          .max_error = infinity,
          .rmse = infinity,
          .width = reference.width(),
          .height = reference.height()};
}

// A broken file must be named as such, and not as one that could be approved.
void require_sound(ImageReader& reader) {
  if (!reader.check_without_decoding()) reader.check_by_decoding();
}

// What Git passes for the side of an added or removed file.
bool is_absent_side(const Path& file, const MappedFile& content) {
  return content.bytes().empty() && is_null_device(file);
}

ImageComparison against_nothing(const Path& file, const MappedFile& content, std::string why) {
  ImageReader reader(content.bytes(), file.string());
  require_sound(reader);
  return mismatched({std::move(why)}, reader.parts()[0]);
}

// Whether files of the same bytes can pass on their checksums alone. Decoding a small image costs nothing, and also
// finds a stream that was corrupt before its CRC was taken.
bool may_skip_decoding(const ImageLayout& layout, const ImageTolerances& tolerances) {
  constexpr std::size_t small_pixels = std::size_t{128} * 128;
  return layout.pixels() > small_pixels && !tolerances.alters_test_image() && !tolerances.max_flip &&
         !tolerances.min_ssim;
}

}  // namespace
}  // namespace diff

bool ImageComparison::same() const {
  return mismatches.empty() && !gates.empty() && std::ranges::all_of(gates, &ImageGate::holds);
}

double ImageComparison::psnr() const { return -20 * std::log10(rmse); }

ImageComparison compare_files(const Path& reference, const Path& test, const ImageTolerances& tolerances,
                              DiffPicture picture) {
  const MappedFile reference_file(reference);
  const MappedFile test_file(test);
  if (diff::is_absent_side(reference, reference_file)) {
    return diff::against_nothing(test, test_file, "the image was added, and has no reference");
  }
  if (diff::is_absent_side(test, test_file)) {
    return diff::against_nothing(reference, reference_file, "the image was removed");
  }
  ImageReader reference_reader(reference_file.bytes(), reference.string());
  ImageReader test_reader(test_file.bytes(), test.string());
  const ImageLayout& layout = reference_reader.parts()[0];

  const bool same_bytes = reference_file.bytes() == test_file.bytes();
  if (!same_bytes && (layout.animated || test_reader.parts()[0].animated)) {
    fail("cannot compare {}: it is animated; save each frame as a file", (layout.animated ? reference : test).string());
  }
  const diff::Pairing pairing = diff::pair_parts(reference_reader.parts(), test_reader.parts(), tolerances);
  if (pairing.pairs.empty()) {
    diff::require_sound(reference_reader);
    diff::require_sound(test_reader);
    ImageComparison comparison = diff::mismatched(pairing.mismatches, layout);
    if (picture == DiffPicture::draw) {
      ImageReader reference_again(reference_file.bytes(), reference.string());
      ImageReader test_again(test_file.bytes(), test.string());
      comparison.diff_png = diff::draw_resized(reference_again, test_again, tolerances);
    }
    return comparison;
  }
  if (same_bytes && diff::may_skip_decoding(layout, tolerances) && reference_reader.check_without_decoding()) {
    return diff::compare_pairs(pairing, std::nullopt, tolerances, picture);
  }
  const diff::Sources sources{std::bind_front(&ImageReader::read_rows, &reference_reader),
                              std::bind_front(&ImageReader::read_rows, &test_reader)};
  return diff::compare_pairs(pairing, sources, tolerances, picture);
}

ImageComparison compare_images(const RgbImage& reference, const RgbImage& test, const ImageTolerances& tolerances,
                               DiffPicture picture) {
  const auto layout_of = [](const RgbImage& image) {
    ImageLayout layout = interleaved_layout(image.width, image.height, SampleType::float32, 3);
    if (image.width < 1 || image.height < 1 || image.values.size() != 3 * layout.pixels()) {
      fail("{} values are no {}x{} RGB image", image.values.size(), image.width, image.height);
    }
    return layout;
  };
  const auto rows_of = [](const RgbImage& image) {
    return [&image](std::size_t /*part*/, int first_row, int count, std::uint8_t* rows) {
      const std::ptrdiff_t row = std::ptrdiff_t{3} * image.width;
      std::memcpy(rows, image.values.data() + first_row * row, static_cast<std::size_t>(count * row) * sizeof(float));
    };
  };
  const diff::Pairing pairing = diff::pair_parts({layout_of(reference)}, {layout_of(test)}, tolerances);
  if (pairing.pairs.empty()) return diff::mismatched(pairing.mismatches, layout_of(reference));
  return diff::compare_pairs(pairing, diff::Sources{rows_of(reference), rows_of(test)}, tolerances, picture);
}

}  // namespace lux
