#include "luxprobe/vulkan/pipeline.h"

#include <zstd.h>

#include "luxprobe/base/error.h"
#include "luxprobe/vulkan/shaders/shade_layout.glsl"

namespace lux::vk {
namespace {

// Keeps alive the arrays that a stage's description points to.
class StageInfo {
 public:
  StageInfo(VkShaderStageFlagBits stage, VkShaderModule shader, std::span<const std::int32_t> constants) {
    constexpr std::uint32_t size = sizeof(std::int32_t);
    for (std::uint32_t id = 0; id < constants.size(); ++id)
      entries_.push_back({LUX_TYPE_CONSTANT + id, id * size, size});
    specialisation_ = {count_of(entries_), entries_.data(), constants.size_bytes(), constants.data()};
    info_ = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
             .stage = stage,
             .module = shader,
             .pName = "main",
             .pSpecializationInfo = &specialisation_};
  }
  StageInfo(const StageInfo&) = delete;
  StageInfo& operator=(const StageInfo&) = delete;

  const VkPipelineShaderStageCreateInfo& info() const { return info_; }

 private:
  std::vector<VkSpecializationMapEntry> entries_;
  VkSpecializationInfo specialisation_;
  VkPipelineShaderStageCreateInfo info_;
};

template <typename Create, typename Info>
Owned<VkPipeline> create_pipeline(VkDevice device, Create make, const Info& info) {
  VkPipeline pipeline = VK_NULL_HANDLE;
  check(make(device, VK_NULL_HANDLE, 1, &info, nullptr, &pipeline), "compile a pipeline");
  return own(pipeline, [device](VkPipeline owned) { vkDestroyPipeline(device, owned, nullptr); });
}

}  // namespace

Owned<VkShaderModule> create_shader(const Device& device, std::string_view spirv) {
  const VkShaderModuleCreateInfo info{.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                      .codeSize = spirv.size(),
                                      .pCode = reinterpret_cast<const std::uint32_t*>(spirv.data())};
  return create(device.handle(), info, vkCreateShaderModule, vkDestroyShaderModule, "load a shader");
}

Owned<VkShaderModule> create_shader(const Device& device, const embedded::PackedSpirv& packed) {
  std::string spirv(packed.unpacked_bytes, '\0');
  const std::size_t bytes = ZSTD_decompress(spirv.data(), spirv.size(), packed.zstd.data(), packed.zstd.size());
  if (bytes != spirv.size()) fail("cannot unpack a shader: {}", ZSTD_getErrorName(bytes));
  return create_shader(device, spirv);
}

Owned<VkPipeline> create_graphics_pipeline(const Device& device, const Layout& layout, const RenderPass& pass,
                                           const GraphicsState& state) {
  const StageInfo vertex(VK_SHADER_STAGE_VERTEX_BIT, state.vertex, {});
  const StageInfo fragment(VK_SHADER_STAGE_FRAGMENT_BIT, state.fragment, state.constants);
  const VkPipelineShaderStageCreateInfo stages[] = {vertex.info(), fragment.info()};

  const VkVertexInputBindingDescription vertices{0, state.vertex_stride, VK_VERTEX_INPUT_RATE_VERTEX};
  const VkPipelineVertexInputStateCreateInfo input{.sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
                                                   .vertexBindingDescriptionCount = state.attributes.empty() ? 0U : 1U,
                                                   .pVertexBindingDescriptions = &vertices,
                                                   .vertexAttributeDescriptionCount = count_of(state.attributes),
                                                   .pVertexAttributeDescriptions = state.attributes.data()};
  const VkPipelineInputAssemblyStateCreateInfo assembly{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
      .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
  const VkPipelineViewportStateCreateInfo viewport{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1, .scissorCount = 1};
  const VkPipelineRasterizationStateCreateInfo raster{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
      .cullMode = state.cull_mode,
      .frontFace = VK_FRONT_FACE_COUNTER_CLOCKWISE,
      .lineWidth = 1};
  const VkPipelineMultisampleStateCreateInfo samples{.sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
                                                     .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
  const VkPipelineDepthStencilStateCreateInfo depth{.sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
                                                    .depthTestEnable = VK_TRUE,
                                                    .depthWriteEnable = VK_TRUE,
                                                    .depthCompareOp = VK_COMPARE_OP_GREATER};
  constexpr VkColorComponentFlags rgba =
      VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT | VK_COLOR_COMPONENT_B_BIT | VK_COLOR_COMPONENT_A_BIT;
  const std::vector unblended(pass.colors, VkPipelineColorBlendAttachmentState{.colorWriteMask = rgba});
  const VkPipelineColorBlendStateCreateInfo blend{.sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                                  .attachmentCount = pass.colors,
                                                  .pAttachments = unblended.data()};
  const VkDynamicState per_target[] = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
  const VkPipelineDynamicStateCreateInfo dynamic{.sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
                                                 .dynamicStateCount = count_of(per_target),
                                                 .pDynamicStates = per_target};

  return create_pipeline(device.handle(), vkCreateGraphicsPipelines,
                         VkGraphicsPipelineCreateInfo{.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                                      .stageCount = count_of(stages),
                                                      .pStages = stages,
                                                      .pVertexInputState = &input,
                                                      .pInputAssemblyState = &assembly,
                                                      .pViewportState = &viewport,
                                                      .pRasterizationState = &raster,
                                                      .pMultisampleState = &samples,
                                                      .pDepthStencilState = pass.has_depth ? &depth : nullptr,
                                                      .pColorBlendState = &blend,
                                                      .pDynamicState = &dynamic,
                                                      .layout = layout.pipeline.get(),
                                                      .renderPass = pass.handle.get()});
}

Owned<VkPipeline> create_compute_pipeline(const Device& device, const Layout& layout, VkShaderModule shader,
                                          std::span<const std::int32_t> constants) {
  const StageInfo stage(VK_SHADER_STAGE_COMPUTE_BIT, shader, constants);
  return create_pipeline(device.handle(), vkCreateComputePipelines,
                         VkComputePipelineCreateInfo{.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                                     .stage = stage.info(),
                                                     .layout = layout.pipeline.get()});
}

}  // namespace lux::vk
