// Reads budgets from TOML.
#include <toml++/toml.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <span>

#include "luxprobe/base/error.h"
#include "luxprobe/base/text.h"
#include "luxprobe/budget/budgets.h"
#include "luxprobe/budget/catalogue.h"
#include "luxprobe/lights/names.h"

namespace lux {
namespace {

constexpr std::size_t max_budgets_bytes = std::size_t{16} << 20;

using Choices = std::span<const std::string_view>;
constexpr std::string_view lobe_names[] = {"diffuse", "specular"};
constexpr std::string_view feature_names[] = {"two_sided",      "zero_size",  "emitter_range",        "clearcoat",
                                              "sheen",          "anisotropy", "diffuse_transmission", "wide_sun",
                                              "emitter_shadows"};
constexpr std::string_view shadow_names[] = {"hard", "soft"};
constexpr std::string_view input_names[] = {"frames", "cases"};
constexpr std::string_view luminaire_names[] = {"image", "profile"};
constexpr std::string_view row_orders[] = {"top-down", "bottom-up"};

// A key of the file and its value. Whatever is wrong with either is reported with its line.
struct Entry {
  std::string key;
  const toml::node& node;

  [[noreturn]] void refuse(std::string_view why) const {
    fail("{}, line {}: {}", *node.source().path, node.source().begin.line, why);
  }

  [[noreturn]] void refuse_key(std::string_view known) const {
    refuse(fmt::format("'{}' is not a key here; those are {}", key, known));
  }

  std::vector<Entry> entries() const {
    if (!node.is_table()) refuse(fmt::format("'{}' must be a table, as in [{}]", key, key));
    std::vector<Entry> result;
    for (const auto& [name, value] : *node.as_table()) result.push_back({std::string(name.str()), value});
    return result;
  }

  double number() const {
    const double value = node.is_number() ? node.value_or(0.0) : NAN;
    if (!std::isfinite(value)) refuse(fmt::format("'{}' must be a finite number, without quotes", key));
    return value;
  }

  double positive_number() const {
    if (number() <= 0) refuse(fmt::format("'{}' must be above 0", key));
    return number();
  }

  double factor() const {
    const std::string_view word = node.value_or(std::string_view());
    return word == "pi" ? pi : word == "1/pi" ? 1 / pi : positive_number();
  }

  Bounds bounds() const {
    const toml::array* pair = node.as_array();
    const auto end = [&](std::size_t i) {
      return pair != nullptr && pair->size() == 2 ? (*pair)[i].value_or(-1.0) : -1;
    };
    if (!(end(0) >= 0 && end(0) <= end(1) && end(1) > 0 && std::isfinite(end(0)))) {
      refuse(fmt::format("'{}' must be its least and its greatest, from 0 up, as in [0.1, 1] or [0.1, inf]", key));
    }
    return {end(0), end(1)};
  }

  int count() const {
    const int value = node.is_integer() ? node.value_or(0) : 0;
    if (value < 1) refuse(fmt::format("'{}' must be a whole number from 1 up", key));
    return value;
  }

  bool boolean() const {
    if (!node.is_boolean()) refuse(fmt::format("'{}' must be true or false", key));
    return node.as_boolean()->get();
  }

  std::size_t choice(Choices choices) const {
    try {
      return index_of_name(choices, node.value_or(std::string_view()), key);
    } catch (const std::invalid_argument& error) {
      refuse(error.what());
    }
  }

  std::set<std::string> choices(Choices choices) const {
    if (!node.is_array()) refuse(fmt::format("'{}' must be a list, as in [\"{}\"]", key, choices.front()));
    std::set<std::string> chosen;
    for (const toml::node& item : *node.as_array()) chosen.emplace(choices[Entry{key, item}.choice(choices)]);
    return chosen;
  }
};

Support read_support(const Entry& table) {
  Support support;
  for (const Entry& entry : table.entries()) {
    if (entry.key == "lights") {
      support.lights = entry.choices(names_of<LightType>);
    } else if (entry.key == "lobes") {
      support.lobes = entry.choices(lobe_names);
    } else if (entry.key == "without") {
      support.without = entry.choices(feature_names);
    } else if (entry.key == "shadows") {
      support.shadows = static_cast<Shadows>(entry.choice(shadow_names));
    } else if (entry.key == "max_lights") {
      support.max_lights = entry.count();
    } else if (entry.key == "inputs") {
      support.inputs = entry.choices(input_names);
    } else if (entry.key == "luminaires") {
      support.luminaires = entry.choices(luminaire_names);
    } else if (entry.key == "materials") {
      support.materials = entry.boolean();
    } else if (entry.key == "distance") {
      support.distance = entry.bounds();
    } else if (entry.key == "emitter_size") {
      support.emitter_size = entry.bounds();
    } else if (entry.key == "roughness") {
      support.roughness = entry.bounds();
      if (support.roughness->low > 1) entry.refuse("no roughness is above 1");
    } else {
      entry.refuse_key(
          "lights, lobes, without, shadows, luminaires, max_lights, distance, "
          "emitter_size, roughness, inputs and materials");
    }
  }
  return support;
}

// A key names a lobe, a type of light, or both as in "rect_specular". All that apply are multiplied.
void read_factors(const Entry& table, Laws& laws) {
  for (const Entry& entry : table.entries()) {
    bool known = false;
    for (std::size_t i = 0; i < laws.factors.size(); ++i) {
      const std::string type(names_of<LightType>.at(i));
      for (const auto& [lobe, factor] :
           {std::pair{"diffuse", &laws.factors[i].diffuse}, std::pair{"specular", &laws.factors[i].specular}}) {
        if (entry.key != lobe && entry.key != type && entry.key != type + "_" + lobe) continue;
        *factor *= entry.factor();
        known = true;
      }
    }
    if (!known) entry.refuse_key("diffuse, specular, a type of light, and both as in rect_specular");
  }
}

// Whether the key is that of a part of the catalogue, or of a number in it.
bool read_law(const Entry& entry, Laws& laws) {
  const auto first = std::ranges::find(catalogue(), entry.key, &CatalogueEntry::key);
  if (first != catalogue().end()) {
    std::vector<std::string_view> values;
    std::ranges::transform(catalogue(first->part), std::back_inserter(values), &CatalogueEntry::value);
    catalogue(first->part)[entry.choice(values)].apply(laws);
    return true;
  }
  const auto number = std::ranges::find(catalogue_numbers(), entry.key, &CatalogueNumber::key);
  if (number == catalogue_numbers().end()) return false;
  if (entry.number() < number->least || entry.number() > number->most) {
    entry.refuse(fmt::format("'{}' must be from {} to {}", entry.key, number->least, number->most));
  }
  number->set(laws, entry.number());
  return true;
}

std::string keys_of_conventions() {
  std::string keys = "falloff, ";
  for (const CatalogueEntry& entry : catalogue()) {
    if (&entry == catalogue(entry.part).data()) keys.append(entry.key).append(", ");
  }
  for (const CatalogueNumber& number : catalogue_numbers()) keys.append(number.key).append(", ");
  return keys + "scale, factors, clip, rows and self_consistent";
}

Conventions read_conventions(const Entry& table) {
  Conventions conventions;
  Laws& laws = conventions.laws;
  for (const Entry& entry : table.entries()) {
    if (entry.key == "falloff") {
      laws.falloff = static_cast<Falloff>(entry.choice(names_of<Falloff>));
    } else if (entry.key == "scale") {
      conventions.scale = entry.factor();
    } else if (entry.key == "factors") {
      read_factors(entry, laws);
    } else if (entry.key == "clip") {
      conventions.clip = entry.positive_number();
    } else if (entry.key == "rows") {
      conventions.bottom_up = entry.choice(row_orders) == 1;
    } else if (entry.key == "self_consistent") {
      conventions.self_consistent = entry.boolean();
    } else if (!read_law(entry, laws)) {
      entry.refuse_key(keys_of_conventions());
    }
  }
  for (const Entry& entry : table.entries()) {
    const auto number = std::ranges::find(catalogue_numbers(), entry.key, &CatalogueNumber::key);
    if (number != catalogue_numbers().end() && !number->matters(laws)) {
      entry.refuse(fmt::format("'{}' goes with {}", entry.key, number->goes_with));
    }
  }
  return conventions;
}

Limits read_limits(const Entry& table) {
  Limits limits;
  for (const Entry& probe : table.entries()) {
    for (const Entry& check : probe.entries()) {
      if (check.key == not_finite_check) check.refuse("no limit excuses a NaN or an infinity");
      limits[probe.key][check.key] = check.number();
    }
  }
  return limits;
}

toml::table parse(std::string_view text, const Path& file) {
  try {
    return toml::parse(text, file.string());
  } catch (const toml::parse_error& error) {
    fail("{}, line {}: {}", file.string(), error.source().begin.line, with_decimal_comma_named(error.description()));
  }
}

}  // namespace

std::string read_budgets_text(const Path& file) {
  std::string text = read_file(file, max_budgets_bytes);
  without_byte_order_mark(text, file.string());  // Refuses UTF-16. The mark stays, for a file that is written back.
  return text;
}

std::string read_budgets_text_if_any(const Path& file) {
  return std::filesystem::exists(file) ? read_budgets_text(file) : "";
}

void write_budgets_text(const Path& file, std::string_view text) {
  write_file(std::filesystem::weakly_canonical(file), text);
}

Budgets parse_budgets(std::string_view text, const Path& file) {
  const toml::table root = parse(text, file);
  if (root["format"].value_or(budgets_format) > budgets_format) {
    fail("{} is from a newer luxprobe, whose budgets have format {}; upgrade", file.string(),
         root["format"].value_or(0));
  }
  Budgets budgets;
  for (const Entry& entry : Entry{"", root}.entries()) {
    if (entry.key == "format") {
      entry.count();
    } else if (entry.key == "supports") {
      budgets.support = read_support(entry);
    } else if (entry.key == "conventions") {
      budgets.conventions = read_conventions(entry);
    } else if (entry.key == "limits") {
      budgets.limits = read_limits(entry);
    } else if (entry.key == "drivers") {
      for (const Entry& driver : entry.entries()) budgets.driver_limits[driver.key] = read_limits(driver);
    } else {
      entry.refuse_key("format, [supports], [conventions], [limits.PROBE] and [drivers.NAME.PROBE]");
    }
  }
  return budgets;
}

}  // namespace lux
