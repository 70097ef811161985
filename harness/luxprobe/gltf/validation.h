#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "luxprobe/gltf/field.h"

namespace lux::gltf {

// Refuses another version of glTF, a required extension that is not supported, an index that points at nothing, and a
// buffer view that leaves its buffer. Everything else may then follow an index without checking it.
void validate(const Field& root);

// The extensions that the file uses and that are not supported.
std::vector<std::string> ignored_extensions(const Field& root);

// Visits each field that is present at `pattern`, a path in which "#" is every item and "*" every member.
void for_each_match(const Field& from, std::string_view pattern, const std::function<void(const Field&)>& visit);

}  // namespace lux::gltf
