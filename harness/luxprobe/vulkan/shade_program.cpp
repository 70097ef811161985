#include "luxprobe/vulkan/shade_program.h"

#include "cover_vert.h"
#include "luxprobe/base/error.h"
#include "luxprobe/base/parallel.h"
#include "luxprobe/vulkan/shaders/shade_layout.glsl"
#include "shade_comp.h"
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

VkDescriptorType descriptor_type(ShaderResource::Kind kind) {
  using enum ShaderResource::Kind;
  if (kind == uniform_block) return VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
  if (kind == texture) return VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
  return kind == image ? VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE : VK_DESCRIPTOR_TYPE_SAMPLER;
}

std::vector<Binding> bindings_for(const std::optional<UserShader>& user) {
  std::vector<Binding> bindings = {{LUX_SHARED_LIGHTS_BINDING, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER},
                                   {LUX_LIGHTS_BINDING},
                                   {LUX_SURFACES_BINDING},
                                   {LUX_RESULTS_BINDING},
                                   {LUX_PARAMETERS_BINDING}};
  if (user) {
    for (const ShaderResource& each : user->resources) bindings.push_back({each.binding, descriptor_type(each.kind)});
  }
  return bindings;
}

std::string_view core_shader(const PassKind& kind, Caller caller) {
  const auto [type, model, lobe] = kind;
  if (caller == Caller::direct)
    return lobe == gpu::LUX_GGX ? embedded::shade_variants[model][type] : embedded::shade_frag;
  if (caller == Caller::fog) return embedded::shade_fog_frag;
  return caller == Caller::distance_field ? embedded::shade_field_frag : embedded::shade_material_frag;
}

}  // namespace

ShadeProgram::ShadeProgram(const Device& device, const std::optional<UserShader>& user)
    : device_(device),
      is_core_(!user),
      mixes_lights_(user && user->mixes_lights),
      most_lights_(user ? user->most_lights : most_core_lights),
      pass_(create_render_pass(device, 2, /*has_depth=*/false)),
      layout_(create_layout(device, bindings_for(user))),
      descriptors_(device, layout_),
      vertex_(create_shader(device, embedded::cover_vert)) {
  if (user) {
    fragment_ = create_shader(device, user->spirv);
    for (const ShaderResource& resource : user->resources) bind(resource);
  }
}

int ShadeProgram::most_lights(Caller caller) const { return caller == Caller::fog ? most_fog_lights : most_lights_; }

void ShadeProgram::bind(const ShaderResource& resource) {
  const auto bytes = as_bytes(std::span(resource.words));
  if (resource.kind == ShaderResource::Kind::uniform_block) {
    buffers_.push_back(upload(device_, bytes, VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT));
    descriptors_.write(resource.binding, buffers_.back());
    return;
  }
  const VkExtent2D size{static_cast<std::uint32_t>(resource.width), static_cast<std::uint32_t>(resource.height)};
  textures_.push_back(upload_texture(device_, size, VK_FORMAT_R32G32B32A32_SFLOAT, bytes,
                                     resource.nearest ? VK_FILTER_NEAREST : VK_FILTER_LINEAR));
  descriptors_.write(resource.binding, textures_.back());
}

Owned<VkPipeline> ShadeProgram::fragment_pipeline(const PassKind& kind, Caller caller) const {
  Owned<VkShaderModule> core;
  if (is_core_) core = create_shader(device_, core_shader(kind, caller));
  const int material = caller == Caller::plain_material ? 2 : caller == Caller::material ? 1 : 0;
  const std::array constants{kind[0], kind[1], kind[2], material};
  return create_graphics_pipeline(
      device_, layout_, pass_,
      {.vertex = vertex_.get(), .fragment = (is_core_ ? core : fragment_).get(), .constants = constants});
}

void ShadeProgram::compile_ahead(std::span<const PassKind> kinds) {
  std::vector<Owned<VkPipeline>> made(kinds.size());
  parallel_for(kinds.size(), [&](std::size_t i) { made[i] = fragment_pipeline(kinds[i], Caller::direct); });
  for (std::size_t i = 0; i < kinds.size(); ++i) {
    pipelines_[{Stage::fragment, kinds[i], Caller::direct}] = std::move(made[i]);
  }
}

VkPipeline ShadeProgram::pipeline(Stage stage, const PassKind& kind, Caller caller) {
  Owned<VkPipeline>& pipeline = pipelines_[{stage, kind, caller}];
  if (pipeline) return pipeline.get();
  if (caller != Caller::direct && (!is_core_ || stage != Stage::fragment)) {
    fail("only the core's fragment stage shades materials, fog and fields");
  }
  if (stage == Stage::fragment) {
    pipeline = fragment_pipeline(kind, caller);
  } else {
    if (!is_core_) fail("a user's shader runs only in the fragment stage");
    pipeline = create_compute_pipeline(device_, layout_, create_shader(device_, embedded::shade_comp).get(), kind);
  }
  return pipeline.get();
}

}  // namespace lux::vk
