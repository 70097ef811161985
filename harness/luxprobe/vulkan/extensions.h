// The includes of the core that read buffers and textures, and which lights need them. No Vulkan header is needed.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "luxprobe/model/light.h"
#include "luxprobe/vulkan/user_shader.h"

namespace lux {

Extension extension_for(const Light& light);

// What it adds, for a message: "shadows".
std::string_view subject_of(Extension extension);

// What the extension reads to shade these lights, which have at most one image among them. A light's `record` is its
// index here. The bindings are the same for any lights, and for none.
std::vector<ShaderResource> resources_of(Extension extension, std::span<const Light> lights);

}  // namespace lux
