#pragma once

#include <span>
#include <string>
#include <vector>

#include "luxprobe/gltf/gltf.h"

namespace lux {

// Applies each NODE.PROPERTY=VALUE in turn, to every light whose name is NODE or, if none is, matches it as a glob.
// Returns a note for each edit that no such light has the property for.
std::vector<std::string> apply_edits(std::span<gltf::NamedLight> lights, std::span<const std::string> edits);

// The first few of `names`, quoted and made printable, and how many more there are.
std::string list_of_names(std::span<const std::string> names);

}  // namespace lux
