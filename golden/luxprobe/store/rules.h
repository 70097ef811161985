// Tolerances for each image of a folder, from the luxdiff.toml beside its reference and those in the folders above:
//
//   format = 1
//   [[rule]]
//   match = "shadows/*"
//   abs = "2/255"
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "luxprobe/compare/tolerances.h"
#include "luxprobe/store/globs.h"

namespace lux {

inline constexpr std::string_view rules_file_name = "luxdiff.toml";

class ToleranceRules {
 public:
  // Reads every luxdiff.toml in and under the folder. The `overrides` outrank every rule. Throws on a fault
  // anywhere in a file, even in a rule that matches nothing.
  explicit ToleranceRules(const Path& reference_folder, std::vector<ToleranceSetting> overrides = {});

  // Of every rule that matches, later and deeper ones over the others. `name` is the image's path within the folder.
  std::vector<ToleranceSetting> settings_for(const std::string& name) const;
  ImageTolerances tolerances_for(const std::string& name) const { return parse_tolerances(settings_for(name)); }

  const std::vector<ToleranceSetting>& overrides() const { return overrides_; }

  // Masks may lie among the references without being references.
  bool is_mask(const Path& file) const;

 private:
  struct RulesFile {
    std::vector<std::vector<ToleranceSetting>> rules;
    GlobSet patterns;
    std::vector<std::size_t> rule_of_pattern;
  };

  std::map<std::string, RulesFile> rules_by_folder_;  // "" for the top, or such as "ui/icons/".
  std::vector<ToleranceSetting> overrides_;
  std::map<Path, std::set<Path>> masks_;  // By the last part of the path.
};

}  // namespace lux
