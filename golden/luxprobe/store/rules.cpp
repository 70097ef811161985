#include "luxprobe/store/rules.h"

#include <toml++/toml.h>

#include <algorithm>
#include <utility>

#include "luxprobe/base/error.h"
#include "luxprobe/base/text.h"
#include "luxprobe/store/listing.h"

namespace lux {
namespace {

struct Rule {
  std::vector<std::string> patterns;
  std::vector<ToleranceSetting> settings;
};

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
  constexpr std::size_t max_bytes = std::size_t{4} << 20;
  // Opening a pipe that nobody writes to would hang.
  if (std::error_code absent; is_other(status(file, absent)))
    fail("cannot read {}: it is not a regular file", file.string());
  toml::table document;
  try {
    document = toml::parse(read_text(file, max_bytes), file.string());
  } catch (const toml::parse_error& error) {
    fail_at(error.source(), with_decimal_comma_named(error.description()));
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

void apply_settings(const std::vector<ToleranceSetting>& later, std::vector<ToleranceSetting>& settings) {
  for (const ToleranceSetting& setting : later) {
    if (!is_repeatable(setting.key)) {
      std::erase_if(settings, [&](const ToleranceSetting& earlier) { return earlier.key == setting.key; });
    }
    settings.push_back(setting);
  }
}

}  // namespace

ToleranceRules::ToleranceRules(const Path& reference_folder, std::vector<ToleranceSetting> overrides)
    : overrides_(std::move(overrides)) {
  const auto note_masks = [&](const std::vector<ToleranceSetting>& settings) {
    for (const auto& [key, value] : settings) {
      if (key == "mask") masks_[Path(value).filename()].insert(value);
    }
  };
  parse_tolerances(overrides_);
  note_masks(overrides_);
  if (std::error_code absent; !is_directory(reference_folder, absent)) return;

  for (const std::string& name : list_files(reference_folder)) {
    const std::size_t folder_end = name.rfind('/') + 1;
    if (std::string_view(name).substr(folder_end) != rules_file_name) continue;
    RulesFile& file = rules_by_folder_[name.substr(0, folder_end)];
    std::vector<std::string> patterns;
    for (Rule& rule : read_rules(reference_folder / name)) {
      note_masks(rule.settings);
      patterns.insert(patterns.end(), rule.patterns.begin(), rule.patterns.end());
      file.rule_of_pattern.resize(patterns.size(), file.rules.size());
      file.rules.push_back(std::move(rule.settings));
    }
    file.patterns = GlobSet(std::move(patterns));
  }
}

std::vector<ToleranceSetting> ToleranceRules::settings_for(const std::string& name) const {
  std::vector<ToleranceSetting> settings;
  for (std::size_t start = 0; start < name.size(); start = std::min(name.find('/', start), name.size()) + 1) {
    const auto folder = rules_by_folder_.find(name.substr(0, start));
    if (folder == rules_by_folder_.end()) continue;
    const RulesFile& file = folder->second;
    std::optional<std::size_t> applied;  // A rule counts once, however many of its patterns match.
    for (const std::size_t pattern : file.patterns.matching(name.substr(start))) {
      const std::size_t rule = file.rule_of_pattern[pattern];
      if (std::exchange(applied, rule) != rule) apply_settings(file.rules[rule], settings);
    }
  }
  apply_settings(overrides_, settings);
  return settings;
}

bool ToleranceRules::is_mask(const Path& file) const {
  const auto namesakes = masks_.find(file.filename());
  return namesakes != masks_.end() && std::ranges::any_of(namesakes->second, [&](const Path& mask) {
           std::error_code absent;
           return std::filesystem::equivalent(mask, file, absent);
         });
}

}  // namespace lux
