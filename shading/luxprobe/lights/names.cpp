#include "luxprobe/lights/names.h"

#include <string>

#include "luxprobe/lights/refusal.h"

namespace lux {

std::size_t index_of_name(std::span<const std::string_view> names, std::string_view name, std::string_view property) {
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (names[i] == name) return i;
  }
  std::string choices;
  for (const std::string_view choice : names) choices.append(choices.empty() ? "" : ", ").append(choice);
  refuse("{} cannot be \"{}\": choose from {}", property, name, choices);
}

}  // namespace lux
