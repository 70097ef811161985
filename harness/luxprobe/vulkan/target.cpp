#include "luxprobe/vulkan/target.h"
#include "luxprobe/base/error.h"

namespace lux::vk {
namespace {

constexpr VkFormat color_format = VK_FORMAT_R32G32B32A32_SFLOAT;

VkAttachmentDescription cleared_attachment(VkFormat format, VkImageLayout final_layout) {
  return {.format = format,
          .samples = VK_SAMPLE_COUNT_1_BIT,
          .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
          .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
          .stencilLoadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
          .stencilStoreOp = VK_ATTACHMENT_STORE_OP_DONT_CARE,
          .initialLayout = VK_IMAGE_LAYOUT_UNDEFINED,
          .finalLayout = final_layout};
}

// Orders the pass, and its changes of layout, against everything on one side of it.
VkSubpassDependency full_dependency(std::uint32_t from, std::uint32_t to) {
  const auto stages = [](std::uint32_t side) -> VkPipelineStageFlags {
    return side == VK_SUBPASS_EXTERNAL ? VK_PIPELINE_STAGE_ALL_COMMANDS_BIT : VK_PIPELINE_STAGE_ALL_GRAPHICS_BIT;
  };
  return {.srcSubpass = from,
          .dstSubpass = to,
          .srcStageMask = stages(from),
          .dstStageMask = stages(to),
          .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
          .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT};
}

}  // namespace

RenderPass create_render_pass(const Device& device, std::uint32_t colors, bool has_depth) {
  // Vulkan promises this format or one of 24 bits, in which distant surfaces would show through each other.
  if (has_depth && !supports(device, depth_format, VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT)) {
    fail("{} has no 32-bit float depth buffer; choose another device with --device", device.info().name);
  }
  std::vector attachments(colors, cleared_attachment(color_format, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL));
  std::vector<VkAttachmentReference> color_references;
  for (std::uint32_t i = 0; i < colors; ++i) color_references.push_back({i, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL});
  const VkAttachmentReference depth_reference{colors, VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL};
  if (has_depth) attachments.push_back(cleared_attachment(depth_format, depth_reference.layout));

  const VkSubpassDescription subpass{.pipelineBindPoint = VK_PIPELINE_BIND_POINT_GRAPHICS,
                                     .colorAttachmentCount = colors,
                                     .pColorAttachments = color_references.data(),
                                     .pDepthStencilAttachment = has_depth ? &depth_reference : nullptr};
  const VkSubpassDependency dependencies[] = {full_dependency(VK_SUBPASS_EXTERNAL, 0),
                                              full_dependency(0, VK_SUBPASS_EXTERNAL)};
  const VkRenderPassCreateInfo info{.sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                                    .attachmentCount = count_of(attachments),
                                    .pAttachments = attachments.data(),
                                    .subpassCount = 1,
                                    .pSubpasses = &subpass,
                                    .dependencyCount = count_of(dependencies),
                                    .pDependencies = dependencies};
  return {create(device.handle(), info, vkCreateRenderPass, vkDestroyRenderPass, "create a render pass"), colors,
          has_depth};
}

Target::Target(const Device& device, const RenderPass& pass, VkExtent2D size)
    : device_(device), pass_(pass), size_(size) {
  for (std::uint32_t i = 0; i < pass.colors; ++i) {
    images_.push_back(create_image(device, flat(size), color_format,
                                   VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT));
    readback_.push_back(
        host_buffer(device, sizeof(glm::vec4) * size.width * size.height, VK_BUFFER_USAGE_TRANSFER_DST_BIT));
  }
  if (pass.has_depth) {
    images_.push_back(create_image(device, flat(size), depth_format, VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT));
  }

  std::vector<VkImageView> views;
  for (const Image& image : images_) views.push_back(image.view.get());
  const VkFramebufferCreateInfo info{.sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                     .renderPass = pass.handle.get(),
                                     .attachmentCount = count_of(views),
                                     .pAttachments = views.data(),
                                     .width = size.width,
                                     .height = size.height,
                                     .layers = 1};
  framebuffer_ = create(device.handle(), info, vkCreateFramebuffer, vkDestroyFramebuffer, "create a framebuffer");
}

double Target::draw(std::uint32_t rows, float clear, const std::function<void(VkCommandBuffer)>& record) const {
  std::vector clear_values(pass_.colors, VkClearValue{.color = {.float32 = {clear, clear, clear, clear}}});
  if (pass_.has_depth) clear_values.push_back({.depthStencil = {.depth = 0}});
  const VkRect2D area{.extent = {size_.width, rows}};
  const VkViewport viewport{
      .width = static_cast<float>(size_.width), .height = static_cast<float>(size_.height), .maxDepth = 1};
  const VkRenderPassBeginInfo begin{.sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                    .renderPass = pass_.handle.get(),
                                    .framebuffer = framebuffer_.get(),
                                    .renderArea = area,
                                    .clearValueCount = count_of(clear_values),
                                    .pClearValues = clear_values.data()};
  const double seconds = device_.submit_timed([&](VkCommandBuffer commands) {
    vkCmdBeginRenderPass(commands, &begin, VK_SUBPASS_CONTENTS_INLINE);
    vkCmdSetViewport(commands, 0, 1, &viewport);
    vkCmdSetScissor(commands, 0, 1, &area);
    record(commands);
    vkCmdEndRenderPass(commands);
  });
  read_back(rows);
  return seconds;
}

void Target::read_back(std::uint32_t rows) const {
  const std::size_t bytes = sizeof(glm::vec4) * size_.width * rows;
  for (const Buffer& buffer : readback_) mark_unwritten(buffer.mapped.first(bytes));
  device_.submit([&](VkCommandBuffer commands) {
    const VkBufferImageCopy region{.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                   .imageExtent = {size_.width, rows, 1}};
    for (std::size_t i = 0; i < readback_.size(); ++i) {
      vkCmdCopyImageToBuffer(commands, images_[i].handle.get(), VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                             readback_[i].handle.get(), 1, &region);
    }
  });
  for (const Buffer& buffer : readback_) require_written(buffer.mapped.first(bytes));
}

}  // namespace lux::vk
