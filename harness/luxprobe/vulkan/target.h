// Float render targets, and reading them back.
#pragma once

#include <glm/vec4.hpp>

#include "luxprobe/vulkan/image.h"

namespace lux::vk {

// Some RGBA32F colour attachments, and perhaps depth, which runs from 1 (near) to 0 (far).
struct RenderPass {
  Owned<VkRenderPass> handle;
  std::uint32_t colors = 0;
  bool has_depth = false;
};

RenderPass create_render_pass(const Device& device, std::uint32_t colors, bool has_depth);

class Target {
 public:
  Target(const Device& device, const RenderPass& pass, VkExtent2D size);

  // Clears the first `rows` rows of every attachment to `clear`, lets `record` draw into them, and reads them back.
  // Returns the device's seconds for the drawing alone.
  double draw(std::uint32_t rows, float clear, const std::function<void(VkCommandBuffer)>& record) const;

  // What was last drawn, top row first.
  std::span<const glm::vec4> pixels(std::size_t attachment) const { return readback_[attachment].as<glm::vec4>(); }

 private:
  void read_back(std::uint32_t rows) const;

  const Device& device_;
  const RenderPass& pass_;
  VkExtent2D size_;
  std::vector<Image> images_;  // The colours, then depth.
  std::vector<Buffer> readback_;
  Owned<VkFramebuffer> framebuffer_;
};

}  // namespace lux::vk
