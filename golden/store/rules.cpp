#include "luxprobe/store/rules.h"

#include <toml++/toml.h>

#include <algorithm>

#include "luxprobe/support/error.h"
#include "luxprobe/support/system.h"

namespace lux {
namespace {

using Rule = ToleranceRules::Rule;

[[noreturn]] void fail_at(const toml::source_region& place, std::string_view message) {
  fail("{}:{}: {}", *place.path, place.begin.line, message);
}

bool is_repeatable(std::string_view key) {
  return std::ranges::any_of(tolerance_options(),
                             [&](const auto& option) { return option.key == key && option.repeatable; });
}

// A value as the command line would spell it.
std::string text_of(const toml::node& node) {
  if (const auto* text = node.as_string()) return text->get();
  if (const auto* flag = node.as_boolean()) return fmt::format("{}", flag->get());
  if (const auto* whole = node.as_integer()) return fmt::format("{}", whole->get());
  if (const auto* number = node.as_floating_point()) return fmt::format("{}", number->get());
  fail_at(node.source(), "expected one number, one string, or true or false");
}

std::string joined(const toml::node& node) {
  if (!node.is_array()) return text_of(node);
  std::string text;
  for (const toml::node& item : *node.as_array()) text.append(text.empty() ? "" : ",").append(text_of(item));
  return text;
}

// Of a key that takes one value or a list of them. A list of numbers is one value: a box.
std::vector<std::string> each_of(const toml::node& node) {
  const toml::array* list = node.as_array();
  if (list == nullptr || list->empty() || list->front().is_number()) return {joined(node)};
  std::vector<std::string> texts;
  for (const toml::node& item : *list) texts.push_back(joined(item));
  return texts;
}

// A rule that silently never applies would leave its images to a looser one.
void require_matchable(const std::string& pattern, const toml::source_region& place) {
  if (pattern.empty() || pattern.starts_with('/') || pattern.starts_with("./") || pattern.starts_with("../") ||
      pattern.ends_with('/')) {
    fail_at(place, fmt::format("'{}' can match no image; give a path within the folder, such as \"ui/*\"", pattern));
  }
}

Rule read_rule(const toml::table& table, const Path& folder) {
  Rule rule;
  for (const auto& [name, node] : table) {
    const std::string key(name.str());
    if (key == "match") {
      rule.patterns = each_of(node);
      for (const std::string& pattern : rule.patterns) require_matchable(pattern, node.source());
      continue;
    }
    for (std::string value :
         is_repeatable(key) ? each_of(node) : std::vector{key == "channels" ? joined(node) : text_of(node)}) {
      if (key == "mask" && !value.empty()) value = (folder / value).string();
      rule.settings.push_back({key, value});
      try {
        parse_tolerances({&rule.settings.back(), 1});
      } catch (const std::runtime_error& error) {
        fail_at(node.source(), error.what());
      }
    }
  }
  if (rule.patterns.empty()) fail_at(table.source(), "the rule does not say which images it is for; add match = \"*\"");
  return rule;
}

std::vector<Rule> read_rules(const Path& file) {
  toml::table document;
  try {
    document = toml::parse(read_text(file), file.string());
  } catch (const toml::parse_error& error) {
    fail_at(error.source(), error.description());
  }
  if (const toml::node* format = document.get("format"); format != nullptr && text_of(*format) != "1") {
    fail_at(format->source(), "this release reads only format = 1; upgrade luxdiff");
  }

  std::vector<Rule> rules;
  for (const auto& [key, node] : document) {
    if (key == "format") continue;
    if (key != "rule") {
      fail_at(key.source(),
              fmt::format("unknown key '{}'; tolerances go under [[rule]], after match = \"GLOB\"", key.str()));
    }
    if (!node.is_array_of_tables()) fail_at(key.source(), "start each rule with [[rule]], in double brackets");
    for (const toml::node& table : *node.as_array()) rules.push_back(read_rule(*table.as_table(), file.parent_path()));
  }
  return rules;
}

}  // namespace

bool matches_image(const std::string& pattern, const std::string& name) {
  if (pattern == name || matches_glob(pattern, name)) return true;
  const std::size_t any_folders = pattern.find("**/");
  return any_folders != std::string::npos && matches_image(std::string(pattern).erase(any_folders, 3), name);
}

ToleranceRules::ToleranceRules(const Path& reference_folder, std::vector<ToleranceSetting> overrides) {
  const Path file = reference_folder / "luxdiff.toml";
  std::error_code absent;
  if (std::filesystem::exists(std::filesystem::symlink_status(file, absent))) rules_ = read_rules(file);
  parse_tolerances(overrides);
  rules_.push_back({{"*"}, std::move(overrides)});
  for (const Rule& rule : rules_) {
    for (const auto& [key, value] : rule.settings) {
      if (key == "mask") masks_.emplace_back(value);
    }
  }
}

std::vector<ToleranceSetting> ToleranceRules::settings_for(const std::string& name) const {
  std::vector<ToleranceSetting> settings;
  for (const Rule& rule : rules_) {
    if (std::ranges::none_of(rule.patterns, [&](const std::string& pattern) { return matches_image(pattern, name); }))
      continue;
    for (const ToleranceSetting& setting : rule.settings) {
      std::erase_if(settings,
                    [&](const auto& earlier) { return earlier.key == setting.key && !is_repeatable(setting.key); });
      settings.push_back(setting);
    }
  }
  return settings;
}

bool ToleranceRules::is_mask(const Path& file) const {
  return std::ranges::any_of(masks_, [&](const Path& mask) {
    std::error_code absent;
    return mask.filename() == file.filename() && std::filesystem::equivalent(mask, file, absent);
  });
}

}  // namespace lux
