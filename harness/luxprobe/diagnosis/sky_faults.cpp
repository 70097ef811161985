// The usual faults of an environment. An engine often has several, so they are found one by one: each is the change to
// the reference's question that brings it nearest to what was measured.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <functional>
#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>
#include <iterator>
#include <map>
#include <memory>
#include <set>
#include <vector>

#include "luxprobe/budget/catalogue.h"
#include "luxprobe/diagnosis/patterns.h"
#include "luxprobe/judge/measures.h"
#include "luxprobe/lights/geometry.h"
#include "luxprobe/lights/units.h"
#include "luxprobe/model/light_image.h"
#include "luxprobe/reference/reference.h"

namespace lux::diagnosis {
namespace {

using SkyImage = std::shared_ptr<const LightImage>;

// How a shader is supposed to light a surface.
struct SkyAccount {
  Laws laws;
  glm::dmat3 turn{1};  // Of a direction in the sky's frame, before the map is looked up.
  bool ignores_rotation = false;
  bool ignores_color = false;
  bool ignores_tint_of_f0 = false;
  double roughness_power = 1;
  double gain = 1;
  std::map<SkyImage, SkyImage> images;  // What it reads in place of each.
  std::map<SkyImage, double> gains;
  std::vector<std::string> findings;
};

// Its columns are forward, forward x up, and up.
glm::dmat3 sky_axes(const Light& light) {
  const auto [forward, side] = axes_of(light);
  return {forward, side, cross(side, forward)};
}

Rgb value_under(const SkyAccount& account, const Reading& reading) {
  Light light = reading.lights.front();
  const glm::dmat3 axes = sky_axes(light);
  const glm::dmat3 turn =
      axes * account.turn * transpose(account.ignores_rotation ? sky_axes({LightType::environment}) : axes);
  Surface surface = reading.surface;
  for (Vec3* direction : {&surface.normal, &surface.view, &surface.tangent}) *direction = turn * *direction;
  if (account.ignores_color) light.color = Rgb(luminance(light.color));
  if (account.ignores_tint_of_f0) surface.f0 = Rgb(luminance(surface.f0));
  const bool specular = reading.output == Output::specular;
  const auto lit = [&](const SkyImage& image, double roughness) {
    light.image = image;
    surface.roughness = roughness;
    return output_of(reference::evaluate(light, surface, {!specular, specular, 1e-2, account.laws}).value,
                     reading.output);
  };
  const SkyImage& given = reading.lights.front().image;
  const double own = reading.surface.roughness;
  const double blur = std::pow(own, account.roughness_power);
  Rgb value = lit(account.images.contains(given) ? account.images.at(given) : given, blur);
  if (blur != own) value *= lit(nullptr, own) / glm::max(lit(nullptr, blur), 1e-300);  // The albedo is still its own.
  return value * account.gain * (account.gains.contains(given) ? account.gains.at(given) : 1);
}

// The mean distance from the readings. Gives up once that is sure to be over `most`.
double misfit_of(const SkyAccount& account, const Readings& readings, double most = 1) {
  double mean = 0;
  for (const Reading& reading : readings) {
    mean += std::min(reading.distance_to(value_under(account, reading)), 1.0) / static_cast<double>(readings.size());
    if (mean > most) break;
  }
  return mean;
}

// The one texel that gives most of a sky's light.
struct Sun {
  double peak = 0;
  Vec3 direction;  // In the sky's frame.
};

std::optional<Sun> sun_in(const LightImage& image) {
  constexpr int most_rows = 1024;  // A larger image takes too long to copy and integrate.
  if (image.height > most_rows) return std::nullopt;
  const auto brightness = [](const glm::vec3& texel) { return largest_channel(texel); };
  const auto brightest = std::ranges::max_element(image.texels, {}, brightness);
  double sum = 0;
  for (const glm::vec3& texel : image.texels) sum += brightness(texel);
  if (brightness(*brightest) < sum / 2) return std::nullopt;
  const auto index = static_cast<int>(brightest - image.texels.begin());
  const glm::ivec2 texel(index % image.width, index / image.width);
  const Vec2 angles = (Vec2(texel) + 0.5) * (pi / image.height);
  return Sun{brightness(*brightest),
             Vec3(-std::sin(angles.y) * Vec2(std::cos(angles.x), std::sin(angles.x)), std::cos(angles.y))};
}

std::map<SkyImage, Sun> suns_of(const Readings& readings) {
  std::set<SkyImage> seen{nullptr};
  std::map<SkyImage, Sun> suns;
  for (const Reading& reading : readings) {
    const SkyImage& image = reading.lights.front().image;
    if (!seen.insert(image).second) continue;
    if (const std::optional<Sun> sun = sun_in(*image)) suns[image] = *sun;
  }
  return suns;
}

// Of each sun: the measured light over the account's, where it shines.
std::map<SkyImage, double> gains_of_suns(const SkyAccount& account, const Readings& readings,
                                         const std::map<SkyImage, Sun>& suns) {
  std::map<SkyImage, std::vector<double>> ratios;
  for (const Reading& reading : readings) {
    const SkyImage& image = reading.lights.front().image;
    if (!suns.contains(image) || luminance(reading.expected) < 0.3 * luminance(reading.scale)) continue;
    if (ratios[image].size() == 9) continue;
    ratios[image].push_back(largest_channel(reading.measured) / largest_channel(value_under(account, reading)));
  }
  std::map<SkyImage, double> gains;
  for (const auto& [image, each] : ratios) gains[image] = median_of(each);
  return gains;
}

SkyAccount with_finding(SkyAccount account, std::string finding, const std::function<void(SkyAccount&)>& change) {
  account.findings.push_back(std::move(finding));
  change(account);
  return account;
}

// Only a clamp tells apart two suns in one place, which whatever else is wrong treats alike.
std::optional<double> clamp_of(const std::map<SkyImage, Sun>& suns, const std::map<SkyImage, double>& gains) {
  for (const auto& [bright, bright_gain] : gains) {
    for (const auto& [dim, dim_gain] : gains) {
      const bool is_twin =
          suns.at(bright).direction == suns.at(dim).direction && suns.at(bright).peak > suns.at(dim).peak;
      if (is_twin && bright_gain > 0 && bright_gain < 0.9 * dim_gain)
        return suns.at(bright).peak * bright_gain / dim_gain;
    }
  }
  return std::nullopt;
}

// A gain for each sun accounts for any energy that they may have, so a clamp is taken out first.
void add_sun_faults(SkyAccount account, const Readings& readings, std::vector<SkyAccount>& candidates) {
  if (!account.images.empty() || !account.gains.empty()) return;
  const std::map<SkyImage, Sun> suns = suns_of(readings);
  if (const std::optional<double> limit = clamp_of(suns, gains_of_suns(account, readings, suns))) {
    account.findings.push_back(fmt::format("a bright sun loses light: is the map clamped, at about {:.0f}?", *limit));
    for (const auto& [image, sun] : suns) {
      LightImage clamped = *image;
      for (glm::vec3& texel : clamped.texels) texel = glm::min(texel, static_cast<float>(*limit));
      account.images[image] = std::make_shared<const LightImage>(std::move(clamped));
    }
    candidates.push_back(account);
  }
  account.gains = gains_of_suns(account, readings, suns);
  if (account.gains.empty()) return;
  const auto [least, most] =
      std::ranges::minmax_element(account.gains, {}, [](const auto& each) { return each.second; });
  if (most->second < 1.5 * least->second) return;
  account.findings.emplace_back("a small sun's light depends on where it lies: is the map point-sampled?");
  candidates.push_back(std::move(account));
}

std::vector<SkyAccount> one_fault_more(const SkyAccount& account, const Readings& readings) {
  std::vector<SkyAccount> candidates;
  const auto add = [&](std::string finding, const std::function<void(SkyAccount&)>& change) {
    candidates.push_back(with_finding(account, std::move(finding), change));
  };
  const bool specular = readings.front().output == Output::specular;
  for (const CatalogueEntry& entry : catalogue(specular ? LawPart::sky_lobe : LawPart::sky_diffuse).subspan(1)) {
    if (!catalogue(entry.part).front().holds_in(account.laws)) break;
    add(fmt::format(R"({}; if that is meant, declare {} = "{}")", entry.words, entry.key, entry.value),
        [&](SkyAccount& changed) { entry.apply(changed.laws); });
  }
  if (account.turn == glm::dmat3(1) && !account.ignores_rotation) {
    const std::pair<const char*, glm::dmat3> turns[] = {
        {"the map is mirrored: do its columns run the wrong way?", {1, 0, 0, 0, -1, 0, 0, 0, 1}},
        {"the map is mirrored and turned by 180 degrees", {-1, 0, 0, 0, 1, 0, 0, 0, 1}},
        {"the map is mirrored and turned by 90 degrees: are atan's arguments swapped?", {0, 1, 0, 1, 0, 0, 0, 0, 1}},
        {"the map is mirrored and turned by -90 degrees", {0, -1, 0, -1, 0, 0, 0, 0, 1}},
        {"the map is upside down", {1, 0, 0, 0, 1, 0, 0, 0, -1}},
        {"the map is turned by 90 degrees, anticlockwise from above", {0, 1, 0, -1, 0, 0, 0, 0, 1}},
        {"the map is turned by 90 degrees, clockwise from above", {0, -1, 0, 1, 0, 0, 0, 0, 1}},
        {"the map is turned by 180 degrees: is its first column taken for `forward`?", {-1, 0, 0, 0, -1, 0, 0, 0, 1}}};
    for (const auto& turn : turns) add(turn.first, [&](SkyAccount& changed) { changed.turn = turn.second; });
    add("the light's `up` and `forward` are ignored", [](SkyAccount& changed) { changed.ignores_rotation = true; });
  }
  if (specular && account.roughness_power == 1) {
    add("reflections are too sharp: is the map's level chosen by the squared roughness?",
        [](SkyAccount& changed) { changed.roughness_power = 2; });
    add("reflections are too blurred: is the map's level chosen by the root of the roughness?",
        [](SkyAccount& changed) { changed.roughness_power = 0.5; });
  }
  add("the light's colour is lost: only its luminance is used",
      [](SkyAccount& changed) { changed.ignores_color = true; });
  add("f0's colour is lost: only its luminance is used",
      [](SkyAccount& changed) { changed.ignores_tint_of_f0 = true; });
  if (account.gain == 1) {
    add("twice too bright: is the sky added twice?", [](SkyAccount& changed) { changed.gain = 2; });
  }
  add_sun_faults(account, readings, candidates);
  return candidates;
}

void append_evenly(const Readings& readings, std::size_t most, Readings& sample) {
  const std::size_t count = std::min(most, readings.size());
  for (std::size_t i = 0; i < count; ++i) sample.push_back(readings[i * readings.size() / count]);
}

std::optional<std::string> by_accounts(const Readings& readings, const Laws& laws) {
  Readings replayable, wrong, right, sample;
  std::ranges::copy_if(readings, std::back_inserter(replayable), &Reading::replayable);
  std::ranges::partition_copy(replayable, std::back_inserter(wrong), std::back_inserter(right), &Reading::wrong);
  if (wrong.size() < 4) return std::nullopt;
  append_evenly(wrong, 40, sample);
  append_evenly(right, 12, sample);

  SkyAccount account{laws};
  const double unexplained = misfit_of(account, sample);
  double misfit = unexplained;
  for (bool improved = true; improved && misfit > unexplained / 20;) {
    improved = false;
    double bar = 0.75 * misfit;
    for (SkyAccount& candidate : one_fault_more(SkyAccount(account), replayable)) {
      // One with a gain for each sun has many numbers to fit with.
      const double most = candidate.gains.size() > account.gains.size() && improved ? bar / 3 : bar;
      const double found = misfit_of(candidate, sample, most);
      if (found >= most) continue;
      bar = misfit = found;
      account = std::move(candidate);
      improved = true;
    }
  }
  if (misfit > unexplained / 3) return std::nullopt;
  return fmt::to_string(fmt::join(account.findings, "; and "));
}

// Where nearly all that is wrong in a mirror is one line or two points of the map. Any blur is a little off everywhere.
std::optional<std::string> at_the_edges(const Readings& readings) {
  double wrong = 0;
  double at_seam = 0;
  double at_pole = 0;
  for (const Reading& reading : readings) {
    if (reading.output != Output::specular || reading.surface.roughness > 0 || reading.error < 0.02) continue;
    const Vec3 seen =
        reflect(-normalize(reading.surface.view), normalize(reading.surface.normal)) * sky_axes(reading.lights.front());
    ++wrong;
    at_pole += std::abs(seen.z) > std::cos(radians(3)) ? 1 : 0;
    at_seam += seen.x < 0 && std::abs(seen.y) < -radians(1.5) * seen.x ? 1 : 0;
  }
  if (at_seam > 0.9 * wrong) return "there is a seam where the map's ends meet: is it clamped there, and not wrapped?";
  if (at_pole > 0.9 * wrong) return "wrong only at the map's poles: is it wrapped there, and not clamped?";
  return std::nullopt;
}

// Diffuse light that goes on past a sun's terminator, and then dies out. Harmonics ring instead.
std::optional<std::string> beside_the_sun(const Readings& readings) {
  const std::map<SkyImage, Sun> suns = suns_of(readings);
  std::vector<double> beside, behind;  // Measured over expected.
  for (const Reading& reading : readings) {
    const Light& light = reading.lights.front();
    if (reading.output != Output::diffuse || !suns.contains(light.image)) continue;
    const double cosine = dot(normalize(reading.surface.normal), sky_axes(light) * suns.at(light.image).direction);
    const double ratio = luminance(reading.measured) / luminance(reading.expected);
    if (cosine < -0.25) behind.push_back(ratio);
    if (cosine < 0 && cosine > -0.05) beside.push_back(ratio);
  }
  if (beside.size() < 4 || behind.size() < 4) return std::nullopt;
  if (median_of(beside) < 2 || std::abs(median_of(behind) - 1) > median_of(beside) / 8) return std::nullopt;
  return fmt::format(
      "a surface beside the sun gets {:.0f} times its due: is the map of diffuse light too coarse, or a level of the "
      "reflections' map?",
      median_of(beside));
}

// Of whole materials, which probes show under a uniform sky.
std::optional<std::string> in_a_furnace(const Readings& readings) {
  double half_metal = 0;  // The largest losses.
  double others = 0;
  double metal = 0;
  for (const Reading& reading : readings) {
    const double loss = 1 - luminance(reading.measured) / luminance(reading.expected);
    double& worst = reading.metallic == 1 ? metal : reading.metallic > 0 ? half_metal : others;
    if (reading.wrong()) worst = std::max(worst, loss);
  }
  if (half_metal > 0.02 && half_metal > 1.5 * std::max(metal, others)) {
    return fmt::format(
        "a half metal loses up to {:.0f}%, more than a metal or a dielectric: is f0 mixed by the metalness before the "
        "diffuse light or the compensation is worked out?",
        100 * half_metal);
  }
  if (metal > 0.02 && metal > half_metal && half_metal > others) {
    return fmt::format("a metal loses up to {:.0f}%: is multiple scattering left out?", 100 * metal);
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> sky_fault(const Readings& readings, const Laws& laws) {
  if (readings.front().route == Route::whole_material) return in_a_furnace(readings);
  std::optional<std::string> found = by_accounts(readings, laws);
  if (!found) found = beside_the_sun(readings);
  return found ? found : at_the_edges(readings);
}

}  // namespace lux::diagnosis
