#include "luxprobe/vulkan/light_groups.h"

#include <map>
#include <tuple>

#include "luxprobe/lights/packing.h"
#include "luxprobe/vulkan/environment_resources.h"
#include "luxprobe/vulkan/extensions.h"

namespace lux::vk {
namespace {

LightGroup group_of(const Device& device, std::span<const Light> lights, std::vector<std::uint32_t> indices,
                    bool with_sky_inputs) {
  const Extension extension = extension_for(lights[indices.front()]);
  std::vector<gpu::LuxLight> packed;
  std::vector<Light> recorded;
  packed.reserve(indices.size());
  for (const std::uint32_t index : indices) {
    packed.push_back(pack(lights[index]));
    if (extension == Extension::none) continue;
    packed.back().record = static_cast<int>(recorded.size());
    recorded.push_back(lights[index]);
  }
  std::vector<ShaderResource> resources = resources_of(extension, recorded);
  if (with_sky_inputs && extension == Extension::environment) add_sky_inputs(recorded, resources);
  return {extension, {std::move(packed), std::move(indices)}, {device, resources}};
}

}  // namespace

std::vector<LightGroup> group_lights(const Device& device, std::span<const Light> lights, bool with_sky_inputs) {
  std::map<std::tuple<Extension, const LightImage*, bool>, std::size_t> places;
  std::vector<std::vector<std::uint32_t>> members;
  for (std::uint32_t i = 0; i < lights.size(); ++i) {
    const Light& light = lights[i];
    const bool is_cut_round = light.image && light.type == LightType::disk;  // It has mips and nodes of its own.
    const auto [place, is_new] =
        places.try_emplace({extension_for(light), light.image.get(), is_cut_round}, members.size());
    if (is_new) members.emplace_back();
    members[place->second].push_back(i);
  }
  std::vector<LightGroup> groups;
  groups.reserve(members.size());
  for (std::vector<std::uint32_t>& indices : members) {
    groups.push_back(group_of(device, lights, std::move(indices), with_sky_inputs));
  }
  return groups;
}

}  // namespace lux::vk
