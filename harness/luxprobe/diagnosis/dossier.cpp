#include "luxprobe/diagnosis/dossier.h"

#include <algorithm>
#include <tuple>

#include "luxprobe/diagnosis/image_faults.h"
#include "luxprobe/judge/check.h"

namespace lux::diagnosis {
namespace {

// The faults of a shadow map would hide those of the lighting, and fit none of their patterns.
bool is_shadowed(const Frame& frame) { return !frame.lights.empty() && frame.lights.front().occluders; }

// The covered pixels whose values are known.
Pixels observed(const Frame& frame) { return frame.observation.sample.value_or(frame.covered()); }

Pixels evenly(const Pixels& pixels, std::size_t most) {
  if (pixels.size() <= most) return pixels;
  constexpr std::size_t prime = 7919;  // Keeps the sample off any one column.
  Pixels sample;
  for (std::size_t i = 0; i < most; ++i) {
    const std::size_t first = i * pixels.size() / most;
    sample.push_back(pixels[first + i * prime % ((i + 1) * pixels.size() / most - first)]);
  }
  return sample;
}

void add_readings(Readings& readings, const Frame& frame, bool trusted, bool fails) {
  // Point cases all differ, where a scene's pixels are much like their neighbours.
  const std::size_t most = !fails ? 32 : frame.scene ? 384 : 4096;
  const Pixels sample = evenly(
      frame.truth.origin == Truth::Origin::own_brdf || frame.truth.stride > 1 ? frame.judged() : observed(frame), most);
  for (const std::size_t pixel : sample) readings.push_back(reading_at(frame, pixel, trusted));
  const auto is_faulty = [](const Reading& each) { return each.wrong() || each.symptom() == Symptom::negative; };
  if (!fails || std::any_of(readings.end() - std::ssize(sample), readings.end(), is_faulty)) return;

  // A fault in a few pixels may slip through the sample.
  constexpr int most_strays = 8;
  int strays = 0;
  for (const std::size_t pixel : observed(frame)) {
    if (std::ranges::binary_search(sample, pixel)) continue;
    const Reading reading = reading_at(frame, pixel, trusted);
    if (is_faulty(reading)) readings.push_back(reading);
    if (is_faulty(reading) && ++strays == most_strays) return;
  }
}

struct Spot {
  const Frame* frame = nullptr;
  std::size_t pixel = 0;
  double error = 0;
};

// The worst pixel of the frame that has the largest share of wrong ones.
Spot worst_spot(std::span<const Frame* const> evidence) {
  Spot worst;
  std::pair<double, double> most(-1, -1);
  for (const Frame* frame : evidence) {
    if (frame->lights.empty() || frame->judged().empty()) continue;
    const Pixels sample = evenly(frame->judged(), 2048);
    Spot spot{frame, sample.front()};
    double wrong = 0;
    for (const std::size_t pixel : sample) {
      const Reading reading = reading_at(*frame, pixel);
      wrong += reading.wrong() ? 1 : 0;
      if (reading.error > spot.error) spot = {frame, pixel, reading.error};
    }
    const std::pair rank(wrong / static_cast<double>(sample.size()), spot.error);
    if (rank > most) std::tie(most, worst) = std::pair(rank, spot);
  }
  return worst;
}

Spot own_spot(const WorstPixel& pixel, std::span<const Frame* const> evidence) {
  const auto frame = std::ranges::find(evidence, pixel.frame, &Frame::name);
  return frame == evidence.end() ? Spot() : Spot{*frame, (*frame)->index_of(pixel.x, pixel.y)};
}

}  // namespace

Dossier dossier_of(std::span<const Frame* const> frames, const std::set<const Frame*>& on_knife_edges, bool fails) {
  Dossier dossier;
  for (const Frame* frame : frames) {
    dossier.laws = frame->truth.laws;
    if (!frame->lights.empty() && !is_shadowed(*frame))
      add_readings(dossier.readings, *frame, !on_knife_edges.contains(frame), fails);
  }
  return dossier;
}

void complain(Dossier& dossier, std::span<CheckResult> checks, std::size_t index,
              std::span<const Frame* const> evidence) {
  CheckResult& check = checks[index];
  if (!check.cause.empty()) {  // The probe has named it.
    check.message = check.cause;
    return;
  }
  for (const Frame* frame : evidence) {
    check.message = check.cause = explain_image(*frame);
    if (check.cause.empty()) continue;
    check.subject = "the images";
    return;
  }
  const Spot spot = check.worst_pixel ? own_spot(*check.worst_pixel, evidence) : worst_spot(evidence);
  if (spot.frame == nullptr || spot.frame->lights.empty() || spot.frame->objects[spot.pixel] == no_object) return;
  const Reading reading = reading_at(*spot.frame, spot.pixel);
  if (!check.worst_pixel && reading.error > reading.noise() / 10) note_worst_pixel(check, *spot.frame, spot.pixel);
  check.subject = describe(reading.subject());
  Complaint& complaint = dossier.complaints.emplace_back(Complaint{index, reading.subject(), reading.symptom()});
  for (const Light& light : reading.lights) complaint.types.at(static_cast<std::size_t>(light.type)) = true;
}

}  // namespace lux::diagnosis
