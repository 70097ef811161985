#include "luxprobe/shader/sky_inputs.h"

#include <algorithm>
#include <vector>

#include "luxprobe/base/error.h"
#include "luxprobe/vulkan/environment_resources.h"

namespace lux::spirv {
namespace {

// As it is for no lights; null if there is none such.
const ShaderResource* sky_resource(const Reflection& reflection, Id resource) {
  static const std::vector<ShaderResource> all = [] {
    std::vector<ShaderResource> resources = environment_resources({});
    add_sky_inputs({}, resources);
    return resources;
  }();
  const auto found =
      std::ranges::find(all, reflection.get_decoration(resource, spv::DecorationBinding), &ShaderResource::binding);
  if (found == all.end() || reflection.get_decoration(resource, spv::DecorationDescriptorSet) != 0) return nullptr;
  const std::string& block_name = reflection.get_name(reflection.get_type_from_variable(resource).self);
  return found->name == reflection.get_name(resource) || found->name == block_name ? &*found : nullptr;
}

bool is_declared_as(const Reflection& reflection, const spirv_cross::SPIRType& type, const ShaderResource& resource) {
  if (!type.array.empty()) return false;
  if (resource.textures.empty()) return reflection.get_declared_struct_size(type) <= resource.bytes.size();
  const spv::Dim dimension = resource.textures.front().shape == ShaderTexture::Shape::cube ? spv::DimCube : spv::Dim2D;
  return type.image.dim == dimension && !type.image.arrayed && !type.image.ms && !type.image.depth &&
         reflection.get_type(type.image.type).basetype == spirv_cross::SPIRType::Float;
}

// One that reads none of luxprobe's inputs, as when it gives an even light or none, must be judged all the same.
bool has_sky_entry_point(const Reflection& reflection) {
  return std::ranges::any_of(reflection.get_specialization_constants(), [&](const auto& constant) {
    return reflection.get_name(constant.id) == "lux_has_sky_entry_point";
  });
}

}  // namespace

bool belongs_to_the_sky(const Reflection& reflection, Id resource) {
  return sky_resource(reflection, resource) != nullptr;
}

void note_sky_inputs(const Reflection& reflection, const std::string& file, UserShader& shader) {
  const auto used = reflection.get_shader_resources(reflection.get_active_interface_variables());
  bool reads_the_sky = false;
  for (const auto* list : {&used.uniform_buffers, &used.storage_buffers, &used.sampled_images, &used.separate_images,
                           &used.separate_samplers}) {
    for (const spirv_cross::Resource& each : *list) {
      const ShaderResource* ours = sky_resource(reflection, each.id);
      if (ours == nullptr) continue;
      if (list != (ours->textures.empty() ? &used.uniform_buffers : &used.sampled_images) ||
          !is_declared_as(reflection, reflection.get_type(each.type_id), *ours)) {
        fail("{}: {} is not declared as the files in luxprobe/environment/ declare it", file, ours->name);
      }
      reads_the_sky = true;
      shader.reads_sky_inputs = shader.reads_sky_inputs || is_sky_input(*ours);
    }
  }
  if (reads_the_sky || has_sky_entry_point(reflection)) shader.extensions.push_back(Extension::environment);
}

}  // namespace lux::spirv
