#include "luxprobe/budget/budgets.h"

#include <algorithm>
#include <vector>

#include "luxprobe/support/text.h"

namespace lux {

bool names_device(std::string_view key, const DeviceInfo& device) {
  return contains_ignoring_case(device.name, key) || contains_ignoring_case(device.driver, key);
}

std::map<std::string, double> limits_for(const Budgets& budgets, const std::string& probe, const DeviceInfo& device) {
  std::multimap<std::size_t, const Limits*> layers = {{0, &budgets.limits}};
  for (const auto& [key, limits] : budgets.driver_limits) {
    if (names_device(key, device)) layers.emplace(key.size(), &limits);
  }
  std::map<std::string, double> result;
  for (const auto& [length, limits] : layers) {
    if (!limits->contains(probe)) continue;
    for (const auto& [check, limit] : limits->at(probe)) result[check] = limit;
  }
  return result;
}

}  // namespace lux
