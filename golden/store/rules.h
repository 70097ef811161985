// Tolerances for each image of a folder, from the luxdiff.toml beside its references:
//
//   format = 1
//   [[rule]]
//   match = "shadows/*"
//   abs = "2/255"
#pragma once

#include <string>
#include <vector>

#include "luxprobe/compare/tolerances.h"

namespace lux {

// Whether `name`, a path with slashes, matches a shell pattern whose stars cross slashes; "**/" may match no folder.
bool matches_image(const std::string& pattern, const std::string& name);

class ToleranceRules {
 public:
  // With no luxdiff.toml in the folder, there are only the `overrides`, which outrank every rule. Throws on a fault
  // anywhere in the file, even in a rule that matches nothing.
  explicit ToleranceRules(const Path& reference_folder, std::vector<ToleranceSetting> overrides = {});

  // Of every rule that matches, later ones over earlier ones. `name` is the image's path within the folder.
  std::vector<ToleranceSetting> settings_for(const std::string& name) const;
  ImageTolerances tolerances_for(const std::string& name) const { return parse_tolerances(settings_for(name)); }

  // Masks may lie among the references without being references.
  bool is_mask(const Path& file) const;

  struct Rule {
    std::vector<std::string> patterns;
    std::vector<ToleranceSetting> settings;
  };

 private:
  std::vector<Rule> rules_;
  std::vector<Path> masks_;
};

}  // namespace lux
