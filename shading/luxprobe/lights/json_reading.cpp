#include <simdjson.h>

#include <algorithm>
#include <array>
#include <memory>
#include <nlohmann/json.hpp>
#include <utility>

#include "luxprobe/base/json_quoted.h"
#include "luxprobe/lights/light_files.h"
#include "luxprobe/lights/light_json.h"
#include "luxprobe/lights/names.h"
#include "luxprobe/lights/properties.h"
#include "luxprobe/lights/refusal.h"
#include "luxprobe/lights/validation.h"

namespace lux {
namespace {

using simdjson::dom::element;
using simdjson::dom::object;

// simdjson does not say where it stopped, so a slower parser reads the text again. The last key that it reaches is the
// one whose value is a NaN, an infinity or a decimal comma.
[[noreturn]] void refuse_syntax(std::string_view text, simdjson::error_code error) {
  std::string last_key;
  const auto note_key = [&](int /*depth*/, nlohmann::json::parse_event_t event, const nlohmann::json& parsed) {
    if (event == nlohmann::json::parse_event_t::key) last_key = parsed.get<std::string>();
    return true;
  };
  if (nlohmann::json::parse(text, note_key, /*allow_exceptions=*/false).is_discarded() && !last_key.empty()) {
    refuse("not valid JSON after the key {}: check its value and the punctuation; a number must be finite, as in 0.5",
           json_quoted(last_key));
  }
  refuse("not valid JSON: {}", simdjson::error_message(error));
}

// The result lives until this thread parses again.
element parse(std::string_view text) {
  thread_local simdjson::dom::parser parser;
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  element root;
  if (const auto error = parser.parse(text.data(), text.size()).get(root)) refuse_syntax(text, error);
  return root;
}

object as_object(element json, std::string_view name) {
  if (!json.is_object()) refuse("{} must be a JSON object", name);
  return object(json);
}

std::string_view as_text(element json, std::string_view key) {
  if (!json.is_string()) refuse("{} must be text, in quotes", key);
  return std::string_view(json);
}

void note_once(std::string_view key, bool& given) {
  if (std::exchange(given, true)) refuse("{} is given twice", key);
}

PropertyValue as_value(element json, std::string_view key) {
  if (json.is_number()) return double(json);
  if (json.is_bool()) return bool(json);
  if (json.is_string()) return std::string_view(json);
  if (json.is_null()) return {};
  if (!json.is_array()) refuse("{} cannot be an object", key);
  const simdjson::dom::array list(json);
  if (list.size() != 3) refuse("{} cannot be a list of {}: a vector or colour has three numbers", key, list.size());
  Vec3 vector;
  int axis = 0;
  for (const element part : list) {
    if (part.get(vector[axis++])) refuse("{} cannot be a list of anything but numbers", key);
  }
  return vector;
}

// Reads the keys of one object into a light or a surface, and remembers which were there.
template <typename Owner>
class Reader {
 public:
  Reader(std::span<const Property<Owner>> properties, Owner& owner, LightFiles* files = nullptr)
      : properties_(properties), owner_(owner), files_(files) {}

  void read(std::string_view key, element json) {
    const std::size_t index = index_of(key);
    if (index == properties_.size()) refuse("unknown key {}", json_quoted(key));
    note_once(key, given_.at(index));
    const PropertyValue value = as_value(json, key);
    properties_[index].store(owner_, files_ != nullptr ? files_->resolved(key, value) : value, key);
  }

  bool given(std::string_view key) const { return given_[index_of(key)]; }

  // Only once all is read, since the type or lobe may come last.
  void refuse_foreign_keys() const {
    for (std::size_t i = 0; i < properties_.size(); ++i) {
      const Property<Owner>& property = properties_[i];
      if (!given_[i] || property.belongs_to(owner_)) continue;
      if (!property.only_for.empty()) refuse("{} is only for {}", property.name, property.only_for);
      const Property<Owner>& kind = properties_.front();
      refuse("{} \"{}\" has no {}", kind.name, std::get<std::string_view>(kind.get(owner_)), property.name);
    }
  }

 private:
  std::size_t index_of(std::string_view key) const {
    return static_cast<std::size_t>(std::ranges::find(properties_, key, &Property<Owner>::name) - properties_.begin());
  }

  std::span<const Property<Owner>> properties_;
  Owner& owner_;
  LightFiles* files_;
  std::array<bool, 32> given_{};
};

// A size that was forgotten would otherwise give a black light without a word.
void require_sizes(const Light& light, const Reader<Light>& reader) {
  const auto require = [&](std::string_view key) {
    if (!reader.given(key)) refuse("{} is missing: a {} needs it, unless it has lumens", key, name_of(light.type));
  };
  const LightTraits::Properties has = traits_of(light.type).has;
  if (has.width) require("width");
  if (has.height) require("height");
  if (has.radius) require("radius");
  if (has.length) require("length");
  if (has.thickness) require("thickness");
}

Light read_light(object json, const LightDefaults& defaults) {
  Light light{.model = defaults.model, .samples = defaults.samples};
  Reader reader(light_properties(), light, defaults.files);
  bool has_name = false;
  for (const auto [key, value] : json) {
    if (key == "photometry" && value.is_object()) continue;
    if (key != "name") {
      reader.read(key, value);
      continue;
    }
    note_once(key, has_name);
    as_text(value, key);
  }
  if (!reader.given("type")) refuse("type is missing");
  reader.refuse_foreign_keys();
  if (light.lumens && reader.given("intensity")) refuse("give intensity or lumens, not both");
  validate(light);
  if (!light.lumens) require_sizes(light, reader);
  return light;
}

Surface read_surface(object json) {
  Surface surface;
  Reader reader(surface_properties(), surface);
  for (const auto [key, value] : json) reader.read(key, value);
  reader.refuse_foreign_keys();
  validate(surface);
  return surface;
}

Triangle read_triangle(element json, std::size_t index) {
  simdjson::dom::array numbers;
  Triangle triangle{};
  bool is_whole = !json.get(numbers) && numbers.size() == 9;
  for (std::size_t i = 0; is_whole && i < 9; ++i)
    is_whole = !numbers.at(i).get(triangle[i / 3][static_cast<int>(i % 3)]);
  if (!is_whole) refuse("occluders[{}] must be a list of nine numbers: x, y and z of three corners", index);
  return triangle;
}

// An empty list is the same as none.
std::shared_ptr<const Occluders> read_occluders(element json) {
  if (!json.is_array()) refuse("occluders must be a list of triangles");
  Occluders occluders;
  for (const element triangle : simdjson::dom::array(json)) {
    occluders.triangles.push_back(read_triangle(triangle, occluders.triangles.size()));
  }
  validate(occluders);
  return occluders.triangles.empty() ? nullptr : std::make_shared<const Occluders>(std::move(occluders));
}

}  // namespace

Light parse_light(std::string_view text, const LightDefaults& defaults) {
  return read_light(as_object(parse(text), "a light"), defaults);
}

NamedCase parse_case(std::string_view line, const LightDefaults& defaults) {
  NamedCase result;
  bool has_id = false;
  bool has_light = false;
  bool has_surface = false;
  bool has_occluders = false;
  std::shared_ptr<const Occluders> occluders;
  for (const auto [key, value] : as_object(parse(line), "a case")) {
    if (key == "occluders") {
      note_once(key, has_occluders);
      occluders = read_occluders(value);
      continue;
    }
    if (key != "id" && key != "light" && key != "surface") refuse("unknown key {}", json_quoted(key));
    note_once(key, key == "id" ? has_id : key == "light" ? has_light : has_surface);
    if (key == "id") {
      result.id = as_text(value, key);
      continue;
    }
    const object fields = as_object(value, key);
    try {
      if (key == "light") result.value.light = read_light(fields, defaults);
      if (key == "surface") result.value.surface = read_surface(fields);
    } catch (const std::invalid_argument& error) {
      refuse("{}: {}", key, error.what());
    }
  }
  if (!has_light || !has_surface) refuse("{} is missing", has_light ? "surface" : "light");
  result.value.light.occluders = occluders;
  if (occluders) validate(result.value.light);
  return result;
}

void from_json(const nlohmann::json& json, Light& light) { light = parse_light(json.dump()); }
void from_json(const nlohmann::ordered_json& json, Light& light) { light = parse_light(json.dump()); }

}  // namespace lux
