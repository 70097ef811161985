#include "luxprobe/render/edits.h"

#include <algorithm>

#include "luxprobe/base/error.h"
#include "luxprobe/base/system.h"
#include "luxprobe/base/terminal.h"
#include "luxprobe/lights/editing.h"
#include "luxprobe/lights/light_files.h"
#include "luxprobe/scene/light_image_file.h"

namespace lux {
namespace {

std::vector<Light*> lights_named(std::span<gltf::NamedLight> lights, std::string_view node) {
  const bool is_a_name = std::ranges::any_of(lights, [&](const auto& each) { return each.name == node; });
  std::vector<Light*> chosen;
  std::vector<std::string> others;
  for (auto& [name, light] : lights) {
    if (is_a_name ? name == node : matches_glob(std::string(node), name)) {
      chosen.push_back(&light);
    } else {
      others.push_back(name);
    }
  }
  if (chosen.empty()) fail("no visible light is named '{}'; the scene has {}", node, list_of_names(others));
  return chosen;
}

// Empty if the edit changed something.
std::string apply_edit(std::span<gltf::NamedLight> lights, std::string_view edit, LightFiles& files) {
  // From the right, since a name may hold anything: Blender numbers its copies "Lamp.001".
  const std::size_t equals = edit.rfind('=');
  const std::size_t dot = edit.rfind('.', equals);
  if (equals == std::string_view::npos || dot == std::string_view::npos) {
    fail("write NODE.PROPERTY=VALUE, such as Window.radius=0.5");
  }
  const std::string_view property = edit.substr(dot + 1, equals - dot - 1);
  const std::string_view text = edit.substr(equals + 1);
  const bool is_path = (property == "image" || property == "profile") && text != "none" && text != "null";
  const PropertyValue value = is_path ? files.resolved(property, text) : parse_property_value(text);
  const std::vector<Light*> chosen = lights_named(lights, edit.substr(0, dot));
  bool applied = false;
  for (Light* light : chosen) applied = set_property(*light, property, value) || applied;
  return applied ? "" : why_lacking(*chosen.front(), property);
}

}  // namespace

std::vector<std::string> apply_edits(std::span<gltf::NamedLight> lights, std::span<const std::string> edits) {
  LightFiles files({}, read_light_image);
  std::vector<std::string> notes;
  for (const std::string& edit : edits) {
    try {
      const std::string why_not = apply_edit(lights, edit, files);
      if (!why_not.empty()) notes.push_back(printable(fmt::format("--set {} is ignored: {}", edit, why_not)));
    } catch (const std::exception& error) {
      fail("--set {}: {}", printable(edit), printable(error.what()));
    }
  }
  return notes;
}

std::string list_of_names(std::span<const std::string> names) {
  constexpr std::size_t most = 20;
  std::string list;
  for (const std::string& name : names.first(std::min(names.size(), most))) {
    list += fmt::format("{}'{}'", list.empty() ? "" : ", ", printable(name));
  }
  if (names.size() > most) list += fmt::format(" and {} more", names.size() - most);
  return names.empty() ? "none" : list;
}

}  // namespace lux
