// The catalogue of conventions: what a budgets file can declare, `identify` can find and a diagnosis can name.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "luxprobe/model/laws.h"

namespace lux {

// A shader follows one entry for each part.
enum class LawPart {
  window,
  distance,
  cone,
  diffuse,
  masking,
  fresnel,
  f90,
  energy,
  emitter_window,
  emitter_range,
  tube,
  sky_diffuse,
  sky_lobe,
  roughness,  // It has a number, and no entries.
};

struct CatalogueEntry {
  LawPart part;
  std::string_view key;  // A budgets file declares it as `key = "value"`.
  std::string_view value;
  std::string_view words;
  void (*apply)(Laws&);

  Laws applied_to(Laws laws) const {
    apply(laws);
    return laws;
  }
  bool holds_in(const Laws& laws) const { return applied_to(laws) == laws; }
};

// Part by part, with the core's entry first in each.
std::span<const CatalogueEntry> catalogue();
std::span<const CatalogueEntry> catalogue(LawPart part);

// The key that declares it.
std::string_view key_of(LawPart part);

// A number that some entries take.
struct CatalogueNumber {
  LawPart part;
  std::string_view key;
  double least, most;
  std::optional<double> (*get)(const Laws&);
  void (*set)(Laws&, double);
  bool (*matters)(const Laws&);
  std::string_view goes_with;  // The declarations under which it matters.
};

std::span<const CatalogueNumber> catalogue_numbers();

// With the window and the distance law that their `falloff` stands for.
Laws spelt_out(Laws laws);

// `laws`, which leave this part to the core, with what `other` says of it.
Laws with_part_of(Laws laws, const Laws& other, LawPart part);

// What the laws say of one part, numbers included: "falloff 1/(d^2 + 1)".
std::string describe(const Laws& laws, LawPart part);

// All in which they differ from the core's: "Burley diffuse; GGX with Hammon's masking".
std::string describe(const Laws& laws);

// One line of [conventions]. The value is TOML.
struct Declaration {
  std::string key;
  std::string value;

  bool operator==(const Declaration&) const = default;
};

// The fewest lines that declare these laws, and this factor on all values.
std::vector<Declaration> declarations_of(const Laws& laws, double scale = 1);

// A factor as people write it: "pi", "1/pi" or a number.
std::string factor_in_words(double factor);

}  // namespace lux
