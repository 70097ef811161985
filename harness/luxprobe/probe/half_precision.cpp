#include "luxprobe/probe/half_precision.h"

#include <algorithm>
#include <cmath>

#include "luxprobe/judge/check.h"

namespace lux {
namespace {

constexpr Tolerance half_arithmetic{
    .relative = 0.02, .basis = "a half rounds by up to 2^-11, and a light function chains some 40 operations"};

// Rounding moves the edges of cones and shadows, so no single pixel is held. A scene's is the share of its light that
// changes. Point cases span many decades, so theirs is the mean change, each against its own scale.
FrameError change_at_half_precision(const Frame& frame, const Values& half) {
  const Pixels already_broken = pixels_not_finite(frame.rendered);
  const auto is_excused = [&](std::size_t pixel) { return std::ranges::binary_search(already_broken, pixel); };
  for (const std::size_t pixel : pixels_not_finite(half)) {
    if (!is_excused(pixel)) return {NAN, pixel};
  }
  FrameError largest;
  double change = 0;
  double whole = 0;
  for (const std::size_t pixel : frame.judged()) {
    if (is_excused(pixel)) continue;
    const double nits = largest_channel(glm::max(frame.truth.scale[pixel], glm::abs(frame.rendered[pixel])));
    const double moved = largest_channel(glm::abs(half[pixel] - frame.rendered[pixel]));
    if (nits == 0 && moved == 0) continue;
    const double own = frame.scene ? moved : moved / std::max(nits, moved);
    if (own > largest.value) largest = {own, pixel};
    change += own;
    whole += frame.scene ? nits : 1;
  }
  return {change == 0 ? 0 : change / whole, largest.pixel};
}

}  // namespace

void expect_the_same_at_half_precision(Notebook& notebook, const Evidence& frames) {
  const Frame* worst_frame = nullptr;
  FrameError worst;
  for (const Frame* frame : frames) {
    if (!frame->observation.at_half_precision) continue;
    FrameError change = change_at_half_precision(*frame, *frame->observation.at_half_precision);
    if (notebook.on_knife_edges.contains(frame) && !std::isnan(change.value)) change.value = 0;
    if (worst_frame != nullptr && (std::isnan(worst.value) || change.value <= worst.value)) continue;
    worst_frame = frame;
    worst = change;
  }
  if (worst_frame == nullptr) return;

  CheckResult check{.name = "change at half precision",
                    .measured = worst.value,
                    .expected = half_arithmetic.relative,
                    .limit = half_arithmetic.relative,
                    .relation = Relation::below,
                    .unit = "of the light",
                    .basis = std::string(half_arithmetic.basis),
                    .ideal = 0,
                    .if_black = 1};
  const Frame at_half(*worst_frame, worst_frame->truth, {*worst_frame->observation.at_half_precision});
  if (worst.value != 0) note_worst_pixel(check, at_half, worst.pixel);
  notebook.record({Finding::Kind::half_precision, std::move(check), {worst_frame}});
}

void blame_half_precision(CheckResult& check) {
  check.subject = "half precision";
  check.message = check.cause =
      std::isnan(check.measured)
          ? "what is mediump overflows past 65504, or divides by a number below 6e-5; make it highp"
          : "what is mediump loses its digits, or leaves the range from 6e-5 to 65504; make it highp";
}

}  // namespace lux
