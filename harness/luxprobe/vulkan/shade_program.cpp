#include "luxprobe/vulkan/shade_program.h"

#include <algorithm>
#include <iterator>

#include "cover_vert.h"
#include "luxprobe/base/error.h"
#include "luxprobe/base/parallel.h"
#include "luxprobe/vulkan/environment_resources.h"
#include "luxprobe/vulkan/extensions.h"
#include "luxprobe/vulkan/shaders/shade_layout.glsl"
#include "shade_comp.h"
#include "shade_extended.h"
#include "shade_field_frag.h"
#include "shade_fog_frag.h"
#include "shade_frag.h"
#include "shade_material_frag.h"
#include "shade_variants.h"

namespace lux::vk {
namespace {

// lavapipe 22.3 silently ends loops after 65,535 iterations in all. These counts stay far below that for 256 samples
// of each layer of a material, or of each step through fog.
constexpr int most_core_lights = 32;
constexpr int most_fog_lights = 4;
constexpr int most_environments = 8;

std::vector<Binding> bindings_for(std::span<const ShaderResource> resources) {
  std::vector<Binding> bindings = {{LUX_SHARED_LIGHTS_BINDING, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER},
                                   {LUX_LIGHTS_BINDING},
                                   {LUX_SURFACES_BINDING},
                                   {LUX_RESULTS_BINDING},
                                   {LUX_PARAMETERS_BINDING}};
  for (const ShaderResource& each : resources) bindings.push_back(binding_of(each));
  return bindings;
}

// An extension's are there from the start, as for no lights, since a shader may read them under any.
std::vector<ShaderResource> all_resources(const UserShader& user) {
  std::vector<ShaderResource> resources = user.resources;
  for (const Extension extension : user.extensions) {
    std::ranges::move(resources_of(extension, {}), std::back_inserter(resources));
  }
  if (user.reads_sky_inputs) add_sky_inputs({}, resources);
  return resources;
}

embedded::PackedSpirv core_shader(Caller caller, Extension extension) {
  if (extension != Extension::none) {
    const auto& [direct, material, fog] = embedded::shade_extended[static_cast<int>(extension) - 1];
    const embedded::PackedSpirv shader = caller == Caller::direct ? direct : caller == Caller::fog ? fog : material;
    if (shader.zstd.empty())
      fail("no pass for {} has {}", caller == Caller::fog ? "fog" : "whole materials", subject_of(extension));
    return shader;
  }
  if (caller == Caller::direct) return embedded::shade_frag;
  if (caller == Caller::fog) return embedded::shade_fog_frag;
  return caller == Caller::distance_field ? embedded::shade_field_frag : embedded::shade_material_frag;
}

// The same with these constants folded, if the build made that.
embedded::PackedSpirv folded(const embedded::PackedSpirv& pass, const std::array<std::int32_t, 5>& constants) {
  for (const embedded::ShadeVariant& variant : embedded::shade_variants) {
    if (variant.pass.zstd.data() == pass.zstd.data() && variant.constants == constants) return variant.folded;
  }
  return pass;
}

}  // namespace

ShadeProgram::ShadeProgram(const Device& device, std::span<const ShaderResource> resources)
    : device_(device),
      most_lights_(most_core_lights),
      pass_(create_render_pass(device, 2, /*has_depth=*/false)),
      layout_(create_layout(device, bindings_for(resources))),
      descriptors_(device, layout_),
      resources_(device, resources),
      vertex_(create_shader(device, embedded::cover_vert)) {}

ShadeProgram::ShadeProgram(const Device& device, Extension extension)
    : ShadeProgram(device, resources_of(extension, {})) {
  extension_ = extension;
  if (extension == Extension::environment) most_lights_ = most_environments;
}

ShadeProgram::ShadeProgram(const Device& device, const UserShader& user) : ShadeProgram(device, all_resources(user)) {
  is_core_ = false;
  mixes_lights_ = user.mixes_lights;
  shades_materials_ = user.shades_materials;
  most_lights_ = user.most_lights;
  fragment_ = create_shader(device, user.spirv);
  if (!user.half_spirv.empty()) half_fragment_ = create_shader(device, user.half_spirv);
}

void ShadeProgram::bind(const UploadedResources& resources) const {
  resources_.write_to(descriptors_);  // Over those of an earlier job, which may be gone.
  resources.write_to(descriptors_);
}

int ShadeProgram::most_lights(Caller caller) const { return caller == Caller::fog ? most_fog_lights : most_lights_; }

Owned<VkPipeline> ShadeProgram::fragment_pipeline(const PassKind& kind, Caller caller, Precision precision) const {
  const int material = caller == Caller::plain_material ? 2 : caller == Caller::material ? 1 : 0;
  const std::array constants{kind[0], kind[1], kind[2], material, kind[3]};
  Owned<VkShaderModule> core;
  if (is_core_) core = create_shader(device_, folded(core_shader(caller, extension_), constants));
  const auto& user = precision == Precision::half && half_fragment_ ? half_fragment_ : fragment_;
  return create_graphics_pipeline(
      device_, layout_, pass_,
      {.vertex = vertex_.get(), .fragment = (is_core_ ? core : user).get(), .constants = constants});
}

void ShadeProgram::compile_ahead(std::span<const PassKind> kinds) {
  std::vector<Owned<VkPipeline>*> places;
  for (const PassKind& kind : kinds)
    places.push_back(&pipelines_[{Stage::fragment, kind, Caller::direct, Precision::full}]);
  parallel_for(kinds.size(), [&](std::size_t i) {
    if (!*places[i]) *places[i] = fragment_pipeline(kinds[i], Caller::direct, Precision::full);
  });
}

VkPipeline ShadeProgram::pipeline(Stage stage, const PassKind& kind, Caller caller, Precision precision) {
  Owned<VkPipeline>& pipeline = pipelines_[{stage, kind, caller, precision}];
  if (pipeline) return pipeline.get();
  const bool is_material = caller == Caller::material || caller == Caller::plain_material;
  if (caller != Caller::direct && (stage != Stage::fragment || !(is_material ? shades_materials_ : is_core_))) {
    fail("this shader or stage cannot shade {}", is_material ? "materials" : "fog or fields");
  }
  if (extension_ != Extension::none && (stage != Stage::fragment || caller == Caller::distance_field)) {
    fail("neither the compute stage nor a distance field can shade {}", subject_of(extension_));
  }
  if (stage == Stage::fragment) {
    pipeline = fragment_pipeline(kind, caller, precision);
  } else {
    if (!is_core_) fail("a user's shader runs only in the fragment stage");
    const std::array constants{kind[0], kind[1], kind[2], 0, kind[3]};
    pipeline = create_compute_pipeline(device_, layout_, create_shader(device_, embedded::shade_comp).get(), constants);
  }
  return pipeline.get();
}

}  // namespace lux::vk
