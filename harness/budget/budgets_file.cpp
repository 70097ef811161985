// Budgets as TOML.
#include <toml++/toml.h>

#include <algorithm>
#include <cmath>
#include <ranges>
#include <span>
#include <utility>

#include "luxprobe/budget/budgets.h"
#include "luxprobe/lights/light_json.h"
#include "luxprobe/lights/names.h"
#include "luxprobe/support/error.h"

namespace lux {
namespace {

constexpr int budgets_format = 1;

using Choices = std::span<const std::string_view>;
constexpr std::string_view lobe_names[] = {"diffuse", "specular"};
constexpr std::string_view feature_names[] = {"two_sided", "zero_size", "emitter_range"};
constexpr std::string_view input_names[] = {"frames", "cases"};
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
    } else if (entry.key == "max_lights") {
      support.max_lights = entry.positive_number();
    } else if (entry.key == "inputs") {
      support.inputs = entry.choices(input_names);
    } else {
      entry.refuse_key("lights, lobes, without, max_lights and inputs");
    }
  }
  return support;
}

Conventions read_conventions(const Entry& table) {
  Conventions conventions;
  for (const Entry& entry : table.entries()) {
    if (entry.key == "falloff") {
      conventions.falloff = static_cast<Falloff>(entry.choice(names_of<Falloff>));
    } else if (entry.key == "cone") {
      conventions.cone = static_cast<Cone>(entry.choice(names_of<Cone>));
    } else if (entry.key == "scale") {
      const std::string_view word = entry.node.value_or(std::string_view());
      conventions.scale = word == "pi" ? pi : word == "1/pi" ? 1 / pi : entry.positive_number();
    } else if (entry.key == "clip") {
      conventions.clip = entry.positive_number();
    } else if (entry.key == "rows") {
      conventions.bottom_up = entry.choice(row_orders) == 1;
    } else if (entry.key == "self_consistent") {
      conventions.self_consistent = entry.boolean();
    } else {
      entry.refuse_key("falloff, cone, scale, clip, rows and self_consistent");
    }
  }
  return conventions;
}

Limits read_limits(const Entry& table) {
  Limits limits;
  for (const Entry& probe : table.entries()) {
    for (const Entry& check : probe.entries()) limits[probe.key][check.key] = check.number();
  }
  return limits;
}

toml::table parse(const Path& file) {
  try {
    return toml::parse(read_text(file), file.string());
  } catch (const toml::parse_error& error) {
    fail("{}, line {}: {}", file.string(), error.source().begin.line, error.description());
  }
}

// A JSON string is a TOML string too.
std::string toml_key(const std::string& name) {
  const bool is_bare = name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") == std::string::npos;
  return is_bare && !name.empty() ? name : json_quoted(name);
}

// The comments beside each limit and each table of limits, by the table's header and then the check's name.
using Comments = std::map<std::pair<std::string, std::string>, std::string>;

std::string limits_text(std::string_view prefix, const Limits& limits, Comments& comments) {
  std::string text;
  for (const auto& [probe, checks] : limits) {
    const std::string header = fmt::format("{}.{}", prefix, toml_key(probe));
    if (!checks.empty()) text += fmt::format("\n{}[{}]\n", comments[{header, ""}], header);
    for (const auto& [check, limit] : checks)
      text += fmt::format("{}{} = {}\n", comments[{header, check}], json_quoted(check), limit);
  }
  return text;
}

// Takes the lines of limits out of a file, and keeps the comments above and after each.
class LimitRemover {
 public:
  explicit LimitRemover(std::string_view text) {
    for (const auto line : std::views::split(text, '\n')) lines_.emplace_back(std::string(line.begin(), line.end()));
    const toml::table root = toml::parse(text);
    for (const Entry& entry : Entry{"", root}.entries()) {
      if (entry.key == "limits") take_probes("limits", entry);
      if (entry.key != "drivers") continue;
      for (const Entry& driver : entry.entries()) take_probes("drivers." + toml_key(driver.key), driver);
      take_lines(entry.node);
    }
  }

  Comments comments;

  std::string rest() const {
    std::string text;
    for (const std::optional<std::string>& line : lines_) text += line ? *line + "\n" : "";
    return text.substr(0, text.find_last_not_of(" \r\n") + 1) + "\n";
  }

 private:
  void take_probes(const std::string& prefix, const Entry& table) {
    for (const Entry& probe : table.entries()) {
      const std::string header = fmt::format("{}.{}", prefix, toml_key(probe.key));
      for (const Entry& check : probe.entries()) comments[{header, check.key}] = take_lines(check.node);
      comments[{header, ""}] = take_lines(probe.node);
    }
    take_lines(table.node);
  }

  std::string take_lines(const toml::node& node) {
    std::size_t index = node.source().begin.line - 1;
    if (!lines_.at(index)) return "";
    const std::string line = *std::exchange(lines_[index], std::nullopt);
    const std::size_t mark = line.find('#', node.is_table() ? line.find(']') : node.source().end.column - 1);
    std::string comment = mark == std::string::npos ? "" : line.substr(mark) + "\n";
    while (index-- > 0 && lines_[index] && lines_[index]->starts_with('#')) {
      comment.insert(0, *std::exchange(lines_[index], std::nullopt) + "\n");
    }
    return comment;
  }

  std::vector<std::optional<std::string>> lines_;
};

}  // namespace

Budgets read_budgets(const Path& file) {
  const toml::table root = parse(file);
  if (root["format"].value_or(budgets_format) > budgets_format) {
    fail("{} is from a newer luxprobe, whose budgets have format {}; upgrade", file.string(),
         root["format"].value_or(0));
  }
  Budgets budgets;
  for (const Entry& entry : Entry{"", root}.entries()) {
    if (entry.key == "format") {
      entry.positive_number();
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

std::string with_new_limits(std::string_view text, const Budgets& budgets) {
  LimitRemover old(text.empty() ? fmt::format("format = {}", budgets_format) : std::string(text));
  std::string result = old.rest() + limits_text("limits", budgets.limits, old.comments);
  for (const auto& [driver, limits] : budgets.driver_limits) {
    result += limits_text("drivers." + toml_key(driver), limits, old.comments);
  }
  return result;
}

}  // namespace lux
