// Lights and cases as JSON. Readers are strict: a key that is unknown, repeated, of the wrong kind or foreign to the
// light's type, or a value that validation refuses, throws std::invalid_argument naming the key. Writers give one line,
// with no newline, from which a reader gets back every field that counts, to the last bit.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

#include "luxprobe/model/surface.h"

namespace lux {

class LightFiles;

struct LightDefaults {
  Model model = Model::physical;  // For a light that names none of its own, as is the next.
  int samples = 64;
  LightFiles* files = nullptr;  // Reads an `image` or a `profile`. Without it, they are refused.
};

struct NamedCase {
  std::string id;  // Empty if the line has none.
  Case value;
};

// Any number of threads may parse at once. A light may carry a `name`, and the `photometry` that `luxprobe lights`
// prints; both are passed over.
NamedCase parse_case(std::string_view line, const LightDefaults& defaults = {});
Light parse_light(std::string_view text, const LightDefaults& defaults = {});

// `name` is left out if empty.
std::string format_light(const Light& light, std::string_view name = {});
std::string format_surface(const Surface& surface);
std::string format_case(std::string_view id, const Case& value);

// nlohmann's hooks: `json["light"] = light` and `json.get<Light>()`.
void to_json(nlohmann::json& json, const Light& light);
void to_json(nlohmann::ordered_json& json, const Light& light);
void from_json(const nlohmann::json& json, Light& light);
void from_json(const nlohmann::ordered_json& json, Light& light);

}  // namespace lux
