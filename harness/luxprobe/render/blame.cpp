#include "luxprobe/render/blame.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>

namespace lux {
namespace {

struct Part {
  std::string name;
  std::function<Rgb(const PixelTruth&)> of;
};

// From the broadest, so that a narrow one is named only where it does better.
std::vector<Part> parts_of(std::span<const LightSet> sets) {
  const auto lobe_of_all = [](Rgb Lighting::* lobe) {
    return [lobe](const PixelTruth& truth) {
      Rgb sum(0);
      for (const Lighting& each : truth.of_sets) sum += each.*lobe;
      return sum;
    };
  };
  std::vector<Part> parts = {
      {"the whole picture", [](const PixelTruth& truth) { return truth.value; }},
      {"all reflected light", [](const PixelTruth& truth) { return truth.value - truth.emitted; }},
      {"what materials emit", [](const PixelTruth& truth) { return truth.emitted; }},
      {"all diffuse light", lobe_of_all(&Lighting::diffuse)},
      {"every highlight", lobe_of_all(&Lighting::specular)}};
  for (std::size_t i = 0; i < sets.size(); ++i) {
    const auto diffuse = [i](const PixelTruth& truth) { return truth.of_sets[i].diffuse; };
    const auto specular = [i](const PixelTruth& truth) { return truth.of_sets[i].specular; };
    parts.push_back(
        {"the light of " + sets[i].name, [=](const PixelTruth& truth) { return diffuse(truth) + specular(truth); }});
    parts.push_back({"the diffuse light of " + sets[i].name, diffuse});
    parts.push_back({"the highlight of " + sets[i].name, specular});
  }
  return parts;
}

// The gain on the part that leaves the least error, in least squares on what each pixel is allowed.
double best_gain(std::span<const ComparedPixel> pixels, const Part& part) {
  double along = 0;
  double size = 0;
  for (const ComparedPixel& pixel : pixels) {
    const Rgb term = part.of(*pixel.truth) / pixel.allowed;
    along += dot(term, (pixel.observed - pixel.truth->value) / pixel.allowed);
    size += dot(term, term);
  }
  return size > 0 ? std::max(1 + along / size, 0.0) : 1;
}

// How far the pixels lie beyond what is allowed, if the part has this gain.
double excess(std::span<const ComparedPixel> pixels, const Part& part, double gain) {
  double sum = 0;
  for (const ComparedPixel& pixel : pixels) {
    const Rgb expected = pixel.truth->value + (gain - 1) * part.of(*pixel.truth);
    sum += dot(max(abs(pixel.observed - expected) / pixel.allowed - std::max(gain, 1.0), 0.0), Rgb(1));
  }
  return sum;
}

std::string statement(const Part& part, double gain) {
  if (gain < 0.002) return part.name + " is missing";
  return fmt::format("{} is {:.3g} times too {}", part.name, std::max(gain, 1 / gain), gain > 1 ? "bright" : "dark");
}

}  // namespace

std::string blame_a_part(std::span<const ComparedPixel> pixels, std::span<const LightSet> sets) {
  const std::vector<Part> parts = parts_of(sets);
  constexpr double convincing = 0.05;  // The share of the error that an explanation may leave.
  double to_beat = convincing * excess(pixels, parts.front(), 1);
  std::string best;
  for (const Part& part : parts) {
    const double gain = best_gain(pixels, part);
    const double left = excess(pixels, part, gain);
    if (!(left < to_beat) || std::abs(gain - 1) < 0.005) continue;
    best = statement(part, gain);
    to_beat = left / 2;
  }
  return best;
}

}  // namespace lux
