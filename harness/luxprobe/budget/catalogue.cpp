#include "luxprobe/budget/catalogue.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "luxprobe/lights/names.h"

namespace lux {
namespace {

template <auto member, auto entry>
void choose(Laws& laws) {
  laws.*member = entry;
}

// clang-format off
constexpr CatalogueEntry catalogue_entries[] = {
    {LawPart::window, "window", "squared", "a squared range window", choose<&Laws::window, RangeWindow::squared>},
    {LawPart::window, "window", "linear", "glTF's range window, not squared", choose<&Laws::window, RangeWindow::linear>},
    {LawPart::window, "window", "none", "no range window", choose<&Laws::window, RangeWindow::none>},

    {LawPart::distance, "distance", "inverse_square", "falloff 1/d^2", choose<&Laws::distance, DistanceLaw::inverse_square>},
    {LawPart::distance, "distance", "softened", "falloff 1/(d^2 + 1)", choose<&Laws::distance, DistanceLaw::softened>},
    {LawPart::distance, "distance", "classic", "falloff 1/(Kc + Kl d + Kq d^2)", choose<&Laws::distance, DistanceLaw::classic>},
    {LawPart::distance, "distance", "power", "falloff 1/d^k", choose<&Laws::distance, DistanceLaw::power>},

    {LawPart::cone, "cone", "squared", "a squared cone", choose<&Laws::cone, ConeProfile::squared>},
    {LawPart::cone, "cone", "linear", "a linear cone", choose<&Laws::cone, ConeProfile::linear>},
    {LawPart::cone, "cone", "smoothstep", "a smoothstep cone", choose<&Laws::cone, ConeProfile::smoothstep>},
    {LawPart::cone, "cone", "rim", "a cone of 1 - rim", choose<&Laws::cone, ConeProfile::rim>},

    {LawPart::diffuse, "diffuse", "lambert", "Lambert diffuse", choose<&Laws::diffuse, DiffuseLaw::lambert>},
    {LawPart::diffuse, "diffuse", "burley", "Burley diffuse", choose<&Laws::diffuse, DiffuseLaw::burley>},
    {LawPart::diffuse, "diffuse", "burley_alpha", "Burley diffuse of the squared roughness", choose<&Laws::diffuse, DiffuseLaw::burley_alpha>},
    {LawPart::diffuse, "diffuse", "frostbite", "Frostbite's renormalised Burley diffuse", choose<&Laws::diffuse, DiffuseLaw::frostbite>},
    {LawPart::diffuse, "diffuse", "less_fresnel_vh", "Lambert diffuse times 1 - F(v.h)", choose<&Laws::diffuse, DiffuseLaw::less_fresnel_vh>},
    {LawPart::diffuse, "diffuse", "less_fresnel_nv", "Lambert diffuse times 1 - F(n.v)", choose<&Laws::diffuse, DiffuseLaw::less_fresnel_nv>},
    {LawPart::diffuse, "diffuse", "less_f0", "Lambert diffuse times 1 - f0", choose<&Laws::diffuse, DiffuseLaw::less_f0>},

    {LawPart::masking, "masking", "correlated", "GGX with height-correlated Smith masking", choose<&Laws::masking, Masking::correlated>},
    {LawPart::masking, "masking", "separable", "GGX with separable Smith masking", choose<&Laws::masking, Masking::separable>},
    {LawPart::masking, "masking", "hammon", "GGX with Hammon's masking", choose<&Laws::masking, Masking::hammon>},
    {LawPart::masking, "masking", "schlick", "GGX with Schlick's masking, k = a/2", choose<&Laws::masking, Masking::schlick>},
    {LawPart::masking, "masking", "schlick_remapped", "GGX with Schlick's masking, k = (roughness + 1)^2/8", choose<&Laws::masking, Masking::schlick_remapped>},

    {LawPart::fresnel, "fresnel", "schlick", "Schlick's Fresnel", choose<&Laws::fresnel, Fresnel::schlick>},
    {LawPart::fresnel, "fresnel", "spherical_gaussian", "spherical Gaussian Fresnel", choose<&Laws::fresnel, Fresnel::spherical_gaussian>},
    {LawPart::fresnel, "fresnel", "none", "no Fresnel", choose<&Laws::fresnel, Fresnel::none>},

    {LawPart::f90, "f90", "one", "F90 of 1", choose<&Laws::f90, F90::one>},
    {LawPart::f90, "f90", "sum", "F90 from f0 (0.33 times its sum)", choose<&Laws::f90, F90::sum>},
    {LawPart::f90, "f90", "mean", "F90 from f0 (its mean)", choose<&Laws::f90, F90::mean>},
    {LawPart::f90, "f90", "luminance", "F90 from f0 (its luminance)", choose<&Laws::f90, F90::luminance>},
    {LawPart::f90, "f90", "green", "F90 from f0 (its green)", choose<&Laws::f90, F90::green>},

    {LawPart::energy, "energy", "single_scattering", "single scattering", choose<&Laws::energy, Energy::single_scattering>},
    {LawPart::energy, "energy", "compensated", "energy compensation for multiple scattering", choose<&Laws::energy, Energy::compensated>},

    {LawPart::emitter_window, "emitter_window", "squared", "a squared range window on emitters", choose<&Laws::emitter_window, RangeWindow::squared>},
    {LawPart::emitter_window, "emitter_window", "linear", "an unsquared range window on emitters", choose<&Laws::emitter_window, RangeWindow::linear>},
    {LawPart::emitter_window, "emitter_window", "none", "no range window on emitters", choose<&Laws::emitter_window, RangeWindow::none>},

    {LawPart::emitter_range, "emitter_range", "nearest_point", "an emitter's range from its nearest point", choose<&Laws::emitter_range, RangeOrigin::nearest_point>},
    {LawPart::emitter_range, "emitter_range", "centre", "an emitter's range from its centre", choose<&Laws::emitter_range, RangeOrigin::centre>},

    {LawPart::tube, "tube", "capsule", "a tube as a capsule", choose<&Laws::tube, TubeShape::capsule>},
    {LawPart::tube, "tube", "cylinder", "a tube as a cylinder", choose<&Laws::tube, TubeShape::cylinder>},
    {LawPart::tube, "tube", "open_cylinder", "a tube as a cylinder with dark ends", choose<&Laws::tube, TubeShape::open_cylinder>},

    {LawPart::sky_diffuse, "sky_diffuse", "exact", "an environment's exact diffuse light", choose<&Laws::sky_diffuse, SkyDiffuse::exact>},
    {LawPart::sky_diffuse, "sky_diffuse", "irradiance", "an environment's irradiance, whatever the diffuse lobe", choose<&Laws::sky_diffuse, SkyDiffuse::irradiance>},
    {LawPart::sky_diffuse, "sky_diffuse", "harmonics", "an environment's diffuse light from nine spherical harmonics", choose<&Laws::sky_diffuse, SkyDiffuse::harmonics>},

    {LawPart::sky_lobe, "sky_lobe", "exact", "an environment's exact highlight", choose<&Laws::sky_lobe, SkyLobe::exact>},
    {LawPart::sky_lobe, "sky_lobe", "split_sum", "a split sum in the mirror direction", choose<&Laws::sky_lobe, SkyLobe::split_sum>},
    {LawPart::sky_lobe, "sky_lobe", "split_sum_dominant", "a split sum in Frostbite's dominant direction", choose<&Laws::sky_lobe, SkyLobe::split_sum_dominant>},
    {LawPart::sky_lobe, "sky_lobe", "split_sum_alpha", "a split sum bent toward the normal by a", choose<&Laws::sky_lobe, SkyLobe::split_sum_alpha>},
    {LawPart::sky_lobe, "sky_lobe", "split_sum_alpha_squared", "a split sum bent toward the normal by a^2", choose<&Laws::sky_lobe, SkyLobe::split_sum_alpha_squared>}};
// clang-format on

template <auto member>
constexpr CatalogueNumber number_at(LawPart part, std::string_view key, double least, double most,
                                    bool (*matters)(const Laws&), std::string_view goes_with) {
  return {part,
          key,
          least,
          most,
          [](const Laws& laws) -> std::optional<double> { return laws.*member; },
          [](Laws& laws, double value) { laws.*member = value; },
          matters,
          goes_with};
}

bool clamps_distance(const Laws& laws) {
  if (!laws.distance) return laws.falloff != Falloff::classic;
  return laws.distance == DistanceLaw::inverse_square || laws.distance == DistanceLaw::power;
}

constexpr CatalogueNumber catalogue_number_rows[] = {
    number_at<&Laws::least_distance>(LawPart::distance, "least_distance", 0, 1e3, clamps_distance,
                                     R"(distance = "inverse_square" or "power")"),
    number_at<&Laws::softening>(
        LawPart::distance, "softening", 0, 1e3, [](const Laws& laws) { return laws.distance == DistanceLaw::softened; },
        R"(distance = "softened")"),
    number_at<&Laws::exponent>(
        LawPart::distance, "exponent", 0, 8, [](const Laws& laws) { return laws.distance == DistanceLaw::power; },
        R"(distance = "power")"),
    number_at<&Laws::rim_exponent>(
        LawPart::cone, "rim_exponent", 1e-3, 1e3, [](const Laws& laws) { return laws.cone == ConeProfile::rim; },
        R"(cone = "rim")"),
    number_at<&Laws::least_penumbra>(
        LawPart::cone, "least_penumbra", 0, 1, [](const Laws& laws) { return laws.cone != ConeProfile::rim; },
        R"(a cone other than "rim")"),
    number_at<&Laws::least_roughness>(
        LawPart::roughness, "least_roughness", 0, 1, [](const Laws&) { return true; }, "")};

const CatalogueEntry* entry_in(const Laws& laws, LawPart part) {
  const std::span entries = catalogue(part);
  const auto found = std::ranges::find_if(entries, [&](const CatalogueEntry& entry) { return entry.holds_in(laws); });
  return found == entries.end() ? nullptr : &*found;
}

std::string distance_in_words(const Laws& laws, std::string_view plain) {
  if (laws.distance == DistanceLaw::softened) {
    return fmt::format("falloff 1/(d^2 + {:.4g})", laws.softening * laws.softening);
  }
  const std::string law =
      laws.distance == DistanceLaw::power ? fmt::format("falloff 1/d^{:g}", laws.exponent) : std::string(plain);
  if (!clamps_distance(laws) || laws.least_distance == core_laws.least_distance) return law;
  return law + (laws.least_distance == 0 ? ", unclamped" : fmt::format(", clamped at {:g} m", laws.least_distance));
}

std::string cone_in_words(const Laws& laws, std::string_view plain) {
  if (laws.cone == ConeProfile::rim && laws.rim_exponent != 1) return fmt::format("{}^{:g}", plain, laws.rim_exponent);
  if (laws.cone == ConeProfile::rim || !laws.least_penumbra) return std::string(plain);
  if (laws.least_penumbra == 0) return fmt::format("{}, down to a hard edge", plain);
  return fmt::format("{}, with a least penumbra of {:g}", plain, *laws.least_penumbra);
}

// Products and quotients of factors are rounded.
bool is_about(double factor, double other) { return std::abs(factor / other - 1) < 1e-13; }

// The factors that are not 1, by their keys: one for a lobe, or for a type of light, where that says the same.
std::vector<std::pair<std::string, double>> named_factors(const Laws& laws) {
  std::vector<std::pair<std::string, double>> named;
  const auto add = [&](const std::string& key, double factor) {
    if (!is_about(factor, 1)) named.emplace_back(key, factor);
  };
  const auto shared = [&](double LobeFactors::* lobe) {  // By most types.
    const auto count = [&](const LobeFactors& of_type) {
      return std::ranges::count(laws.factors, of_type.*lobe, lobe);
    };
    const LobeFactors& commonest = *std::ranges::max_element(laws.factors, {}, count);
    return 2 * count(commonest) > std::ssize(laws.factors) ? commonest.*lobe : 1;
  };
  const LobeFactors all{shared(&LobeFactors::diffuse), shared(&LobeFactors::specular)};
  add("diffuse", all.diffuse);
  add("specular", all.specular);
  for (std::size_t i = 0; i < laws.factors.size(); ++i) {
    const std::string type(names_of<LightType>.at(i));
    const LobeFactors own{laws.factors[i].diffuse / all.diffuse, laws.factors[i].specular / all.specular};
    if (is_about(own.diffuse, own.specular)) {
      add(type, own.diffuse);
    } else {
      add(type + "_diffuse", own.diffuse);
      add(type + "_specular", own.specular);
    }
  }
  return named;
}

std::string factor_as_toml(double factor) {
  const std::string words = factor_in_words(factor);
  return is_about(factor, pi) || is_about(factor, 1 / pi) ? '"' + words + '"' : words;
}

}  // namespace

std::span<const CatalogueEntry> catalogue() { return catalogue_entries; }

std::span<const CatalogueEntry> catalogue(LawPart part) {
  return std::ranges::equal_range(catalogue_entries, part, {}, &CatalogueEntry::part);
}

std::span<const CatalogueNumber> catalogue_numbers() { return catalogue_number_rows; }

std::string_view key_of(LawPart part) {
  if (!catalogue(part).empty()) return catalogue(part).front().key;
  return std::ranges::find(catalogue_number_rows, part, &CatalogueNumber::part)->key;
}

Laws spelt_out(Laws laws) {
  if (!laws.falloff) return laws;
  laws.window = laws.window.value_or(laws.falloff == Falloff::gltf ? RangeWindow::linear : RangeWindow::squared);
  if (!laws.distance) laws.distance = clamps_distance(laws) ? DistanceLaw::inverse_square : DistanceLaw::classic;
  return laws;
}

Laws with_part_of(Laws laws, const Laws& other, LawPart part) {
  if (const CatalogueEntry* entry = entry_in(other, part)) entry->apply(laws);
  for (const CatalogueNumber& number : catalogue_numbers()) {
    if (number.part == part && number.get(other)) number.set(laws, *number.get(other));
  }
  return laws;
}

std::string describe(const Laws& laws, LawPart part) {
  if (part == LawPart::roughness) {
    return laws.least_roughness == 0 ? "no least roughness"
                                     : fmt::format("a least roughness of {:g}", laws.least_roughness);
  }
  const Laws whole = spelt_out(laws);
  const CatalogueEntry* entry = entry_in(whole, part);
  if (part == LawPart::distance) return distance_in_words(whole, entry ? entry->words : "each light's own falloff");
  if (part == LawPart::cone) return cone_in_words(whole, entry ? entry->words : "each spot's own cone");
  return std::string(entry ? entry->words : "each light's own range window");
}

std::string describe(const Laws& laws) {
  std::vector<std::string> phrases;
  for (const CatalogueEntry& entry : catalogue()) {
    if (&entry != catalogue(entry.part).data()) continue;
    const std::string words = describe(laws, entry.part);
    if (words != describe(core_laws, entry.part)) phrases.push_back(words);
  }
  if (laws.least_roughness != core_laws.least_roughness) phrases.push_back(describe(laws, LawPart::roughness));
  for (auto [name, factor] : named_factors(laws)) {
    std::ranges::replace(name, '_', ' ');
    phrases.push_back(fmt::format("{} times {}", name, factor_in_words(factor)));
  }
  return phrases.empty() ? "the core's conventions" : fmt::to_string(fmt::join(phrases, "; "));
}

std::vector<Declaration> declarations_of(const Laws& laws, double scale) {
  std::vector<Declaration> lines;
  if (laws.falloff) lines.push_back({"falloff", fmt::format("\"{}\"", name_of(*laws.falloff))});
  for (const CatalogueEntry& entry : catalogue()) {
    if (entry.holds_in(laws) && !entry.holds_in(core_laws)) {
      lines.push_back({std::string(entry.key), fmt::format("\"{}\"", entry.value)});
    }
  }
  for (const CatalogueNumber& number : catalogue_numbers()) {
    if (number.matters(laws) && number.get(laws) != number.get(core_laws)) {
      lines.push_back({std::string(number.key), fmt::format("{}", *number.get(laws))});
    }
  }
  if (scale != 1) lines.push_back({"scale", factor_as_toml(scale)});
  std::vector<std::string> factors;
  for (const auto& [name, factor] : named_factors(laws)) factors.push_back(name + " = " + factor_as_toml(factor));
  if (!factors.empty()) lines.push_back({"factors", fmt::format("{{ {} }}", fmt::join(factors, ", "))});
  return lines;
}

std::string factor_in_words(double factor) {
  return is_about(factor, pi) ? "pi" : is_about(factor, 1 / pi) ? "1/pi" : fmt::format("{:.12g}", factor);
}

}  // namespace lux
