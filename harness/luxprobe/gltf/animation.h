#pragma once

#include <optional>
#include <set>
#include <string>

#include "luxprobe/gltf/document.h"

namespace lux::gltf {

// Writes each animated property's value at `seconds` into the document, and adds what it cannot animate to `left_out`.
// Without `only`, a name or an index, all animations play at once, and the first to move a property decides it.
void apply_animations(Document& document, double seconds, const std::optional<std::string>& only,
                      std::set<std::string>& left_out);

}  // namespace lux::gltf
