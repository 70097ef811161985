// What a user's shader or engine does, and how far off it may be. With no file, it is held to all that the core is.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "luxprobe/budget/support.h"
#include "luxprobe/model/laws.h"
#include "luxprobe/results/results.h"

namespace lux {

struct Conventions {
  Laws laws;                   // What the reference is asked for.
  double scale = 1;            // Its values are nits times this.
  std::optional<double> clip;  // Its values stop here.
  bool bottom_up = false;      // The first row of its images is the lowest.
  bool self_consistent = false;
};

inline constexpr int budgets_format = 1;

// The check that every probe has, and that no approximation excuses.
inline constexpr std::string_view not_finite_check = "NaN or infinite pixels";

// By probe, then by check.
using Limits = std::map<std::string, std::map<std::string, double>>;

struct Budgets {
  Support support;
  Conventions conventions;
  Limits limits;
  std::map<std::string, Limits> driver_limits;  // By part of a device's or a driver's name.
};

// A file's text, refused past a limit of size; and what such a text says, with `file` named in any message.
std::string read_budgets_text(const Path& file);
Budgets parse_budgets(std::string_view text, const Path& file);
inline Budgets read_budgets(const Path& file) { return parse_budgets(read_budgets_text(file), file); }

// For a command that updates a file: its text, or "" if there is none yet; and the way back, through any symbolic link.
std::string read_budgets_text_if_any(const Path& file);
void write_budgets_text(const Path& file, std::string_view text);

// The limit of one check, for a driver or, if that is empty, in general.
struct LimitChange {
  std::string driver;
  std::string probe;
  std::string check;
  double limit = 0;
};

// The text of a budgets file, or "", with these limits set or added. Every other byte stays.
std::string with_limits(std::string text, const std::vector<LimitChange>& changes);

// The same with these conventions in place of those of the catalogue that it declares. A line that is right stays.
std::string with_conventions(const std::string& text, const Laws& laws, double scale);

// The same, if it declares no support, with a [supports] of these lights, lobes and `without`.
std::string with_support(std::string text, const Support& support);
bool declares_support(std::string_view text);

// Whether a key of `driver_limits` applies.
bool names_device(std::string_view key, const DeviceInfo& device);

// A probe's limits on this device: the general ones, overridden by each matching driver's, the longest key last.
std::map<std::string, LimitChange> limits_in_force(const Budgets& budgets, const std::string& probe,
                                                   const DeviceInfo& device);
std::map<std::string, double> limits_for(const Budgets& budgets, const std::string& probe, const DeviceInfo& device);

}  // namespace lux
