#include "luxprobe/budget/budgets.h"

#include "luxprobe/base/text.h"

namespace lux {

bool names_device(std::string_view key, const DeviceInfo& device) {
  return contains_ignoring_case(device.name, key) || contains_ignoring_case(device.driver, key);
}

std::map<std::string, LimitChange> limits_in_force(const Budgets& budgets, const std::string& probe,
                                                   const DeviceInfo& device) {
  std::map<std::string, LimitChange> in_force;
  const auto take = [&](const std::string& driver, const Limits& limits) {
    if (!limits.contains(probe)) return;
    for (const auto& [check, limit] : limits.at(probe)) {
      if (driver.size() >= in_force[check].driver.size()) in_force[check] = {driver, probe, check, limit};
    }
  };
  take("", budgets.limits);
  for (const auto& [driver, limits] : budgets.driver_limits) {
    if (names_device(driver, device)) take(driver, limits);
  }
  return in_force;
}

std::map<std::string, double> limits_for(const Budgets& budgets, const std::string& probe, const DeviceInfo& device) {
  std::map<std::string, double> limits;
  for (const auto& [check, entry] : limits_in_force(budgets, probe, device)) limits[check] = entry.limit;
  return limits;
}

}  // namespace lux
