#include "luxprobe/shader/pass_layout.h"

#include <algorithm>
#include <cstddef>

#include "luxprobe/base/error.h"
#include "luxprobe/model/gpu_types.h"
#include "luxprobe/vulkan/extensions.h"
#include "luxprobe/vulkan/shaders/shade_layout.glsl"

namespace lux::spirv {
namespace {

using gpu::LuxLight;
using gpu::LuxMaterial;
using gpu::LuxSurface;
using spirv_cross::SPIRType;

struct Field {
  std::string_view name;
  std::size_t offset = 0;
  std::size_t bytes = 0;
  bool is_integer = false;
};

struct HostStruct {
  std::string_view name;
  std::size_t bytes = 0;
  std::vector<Field> fields;  // Without the padding, which a shader may call anything.
};

#define LUX_FIELD(name) \
  Field { #name, offsetof(T, name), sizeof(T::name), std::is_integral_v<decltype(T::name)> }

HostStruct light_struct() {
  using T = LuxLight;
  return {"LuxLight",
          sizeof(T),
          {LUX_FIELD(position), LUX_FIELD(type), LUX_FIELD(direction), LUX_FIELD(range), LUX_FIELD(right),
           LUX_FIELD(two_sided), LUX_FIELD(intensity), LUX_FIELD(width), LUX_FIELD(peak_candela), LUX_FIELD(height),
           LUX_FIELD(attenuation), LUX_FIELD(radius), LUX_FIELD(tube_length), LUX_FIELD(cos_inner),
           LUX_FIELD(cos_outer), LUX_FIELD(falloff), LUX_FIELD(cone), LUX_FIELD(model), LUX_FIELD(samples)}};
}

HostStruct surface_struct() {
  using T = LuxSurface;
  return {"LuxSurface",
          sizeof(T),
          {LUX_FIELD(position), LUX_FIELD(roughness), LUX_FIELD(normal), LUX_FIELD(lobe), LUX_FIELD(view),
           LUX_FIELD(anisotropy), LUX_FIELD(f0), LUX_FIELD(shininess), LUX_FIELD(tangent), LUX_FIELD(extinction)}};
}

HostStruct material_struct() {
  using T = LuxMaterial;
  return {
      "LuxMaterial",
      sizeof(T),
      {LUX_FIELD(base_color), LUX_FIELD(shading), LUX_FIELD(f0), LUX_FIELD(metallic), LUX_FIELD(emissive),
       LUX_FIELD(roughness), LUX_FIELD(sheen_color), LUX_FIELD(sheen_roughness), LUX_FIELD(diffuse_transmission_color),
       LUX_FIELD(diffuse_transmission), LUX_FIELD(clearcoat), LUX_FIELD(clearcoat_roughness), LUX_FIELD(anisotropy),
       LUX_FIELD(shininess), LUX_FIELD(ambient), LUX_FIELD(diffuse), LUX_FIELD(specular)}};
}

HostStruct pass_struct() {
  using T = LuxPass;
  return {"LuxPass",
          sizeof(T),
          {LUX_FIELD(row_length), LUX_FIELD(surface_count), LUX_FIELD(first_light), LUX_FIELD(light_count),
           LUX_FIELD(light_stride)}};
}

#undef LUX_FIELD

class LayoutCheck {
 public:
  LayoutCheck(const Reflection& reflection, const std::string& file) : reflection_(reflection), file_(file) {}

  // Compilers wrap the struct, or an array of it, in blocks of one member. Returns that array's length, if it has one.
  std::uint32_t check(const SPIRType& type, const HostStruct& host) const {
    const bool is_wrapper = type.member_types.size() == 1 && !field_named(host, name_of(type, 0));
    if (!is_wrapper) {
      for (std::uint32_t i = 0; i < type.member_types.size(); ++i) check_member(type, i, host);
      return 0;
    }
    const SPIRType& inner = reflection_.get_type(type.member_types[0]);
    if (inner.basetype != SPIRType::Struct) return 0;  // Plain words, which the shader unpacks by itself.
    if (const std::uint32_t offset = reflection_.type_struct_member_offset(type, 0); offset != 0) {
      refuse(fmt::format("the first {} is at byte {}, not 0", host.name, offset));
    }
    if (inner.array.empty()) return check(inner, host);
    if (const std::uint32_t stride = reflection_.type_struct_member_array_stride(type, 0); stride != host.bytes) {
      refuse(fmt::format("{} has a stride of {} bytes, not {}", host.name, stride, host.bytes));
    }
    check(reflection_.get_type(inner.self), host);
    return inner.array[0];
  }

 private:
  static const Field* field_named(const HostStruct& host, std::string_view name) {
    const auto found = std::ranges::find(host.fields, name, &Field::name);
    return found == host.fields.end() ? nullptr : &*found;
  }

  const std::string& name_of(const SPIRType& type, std::uint32_t member) const {
    return reflection_.get_member_name(type.self, member);
  }

  // A member that was renamed, or stripped of its name, is known by its offset alone.
  void check_member(const SPIRType& type, std::uint32_t member, const HostStruct& host) const {
    const std::size_t offset = reflection_.type_struct_member_offset(type, member);
    const Field* field = field_named(host, name_of(type, member));
    if (field == nullptr) {
      const auto cuts = [&](const Field& each) { return offset > each.offset && offset < each.offset + each.bytes; };
      if (offset < host.bytes && std::ranges::none_of(host.fields, cuts)) return;
      refuse(fmt::format("{} has a member at byte {}, where no field starts", host.name, offset));
    }
    if (offset != field->offset) {
      refuse(fmt::format("{}.{} is at byte {}, not {}", host.name, field->name, offset, field->offset));
    }
    const bool is_integer = reflection_.get_type(type.member_types[member]).basetype != SPIRType::Float;
    if (reflection_.get_declared_struct_member_size(type, member) != field->bytes || is_integer != field->is_integer) {
      refuse(fmt::format("{}.{} has another type", host.name, field->name));
    }
  }

  [[noreturn]] void refuse(const std::string& difference) const {
    fail("{} does not lay out luxprobe's structs as luxprobe fills them: {}; compile it with an unchanged types.glsl",
         file_, difference);
  }

  const Reflection& reflection_;
  const std::string& file_;
};

}  // namespace

bool belongs_to_the_pass(const Reflection& reflection, Id resource) {
  const std::uint32_t binding = reflection.get_decoration(resource, spv::DecorationBinding);
  return reflection.get_decoration(resource, spv::DecorationDescriptorSet) == 0 &&
         binding >= LUX_SHARED_LIGHTS_BINDING && binding <= LUX_PARAMETERS_BINDING;
}

bool belongs_to_the_luminaires(const Reflection& reflection, const spirv_cross::Resource& resource) {
  if (reflection.get_decoration(resource.id, spv::DecorationDescriptorSet) != 0) return false;
  const std::uint32_t binding = reflection.get_decoration(resource.id, spv::DecorationBinding);
  return std::ranges::any_of(resources_of(Extension::luminaires, {}), [&](const ShaderResource& ours) {
    return ours.binding == binding && ours.name == resource.name;
  });
}

int check_pass_layout(const Reflection& reflection, const std::string& file) {
  const auto used = reflection.get_shader_resources(reflection.get_active_interface_variables());
  const LayoutCheck layout(reflection, file);
  for (const auto& each : used.push_constant_buffers)
    layout.check(reflection.get_type(each.base_type_id), pass_struct());

  std::uint32_t most_lights = LUX_MAX_PASS_LIGHTS;
  for (const auto* list : {&used.uniform_buffers, &used.storage_buffers, &used.sampled_images, &used.separate_images,
                           &used.separate_samplers}) {
    for (const spirv_cross::Resource& each : *list) {
      if (!belongs_to_the_pass(reflection, each.id)) continue;
      const std::uint32_t binding = reflection.get_decoration(each.id, spv::DecorationBinding);
      const bool is_shared = binding == LUX_SHARED_LIGHTS_BINDING;
      if (list != (is_shared ? &used.uniform_buffers : &used.storage_buffers) || binding == LUX_RESULTS_BINDING) {
        fail("{}: {} is at set 0, binding {}, which is luxprobe's; move it", file, each.name, binding);
      }
      const HostStruct host = binding == LUX_SURFACES_BINDING     ? surface_struct()
                              : binding == LUX_PARAMETERS_BINDING ? material_struct()
                                                                  : light_struct();
      const std::uint32_t length = layout.check(reflection.get_type(each.base_type_id), host);
      if (is_shared) most_lights = std::clamp(length, 1U, most_lights);
    }
  }
  return static_cast<int>(most_lights);
}

}  // namespace lux::spirv
