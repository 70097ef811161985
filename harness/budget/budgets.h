// What a user's shader or engine does, and how far off it may be. With no file, it does all that the core does, as
// well.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

#include "luxprobe/lights/light.h"
#include "luxprobe/report/results.h"

namespace lux {

// Each list holds the words of the file.
struct Support {
  std::optional<std::set<std::string>> lights;  // None for all.
  std::optional<std::set<std::string>> lobes;
  std::optional<double> max_lights;  // On one surface.
  std::set<std::string> without;     // Of "two_sided", "zero_size" and "emitter_range".
  std::optional<std::set<std::string>>
      inputs;  // What an engine hands in: "frames", "cases". None for whichever are there.
};

struct Conventions {
  std::optional<Falloff> falloff;  // The one law of all its point and spot lights.
  std::optional<Cone> cone;
  double scale = 1;            // Its values are nits times this.
  std::optional<double> clip;  // Its values stop here.
  bool bottom_up = false;      // The first row of its images is the lowest.
  bool self_consistent = false;
};

// By probe, then by check.
using Limits = std::map<std::string, std::map<std::string, double>>;

struct Budgets {
  Support support;
  Conventions conventions;
  Limits limits;
  std::map<std::string, Limits> driver_limits;  // By part of a device's or a driver's name.
};

Budgets read_budgets(const Path& file);

// The text of a budgets file, or "", with its tables of limits replaced by those of `budgets`. All else that the user
// wrote stays, comments too.
std::string with_new_limits(std::string_view text, const Budgets& budgets);

// Whether a key of `driver_limits` applies.
bool names_device(std::string_view key, const DeviceInfo& device);

// A probe's limits on this device: the general ones, overridden by each matching driver's, the longest key last.
std::map<std::string, double> limits_for(const Budgets& budgets, const std::string& probe, const DeviceInfo& device);

}  // namespace lux
