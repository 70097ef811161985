// One light function, ready to run: its shaders, what they read, and a pipeline for each kind of light.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <tuple>

#include "luxprobe/vulkan/pipeline.h"
#include "luxprobe/vulkan/shading.h"
#include "luxprobe/vulkan/user_resources.h"

namespace lux::vk {

// The specialisation constants of shade_loop.glsl: the light's type and model, and the surface's lobe.
using PassKind = std::array<std::int32_t, 3>;

class ShadeProgram {
 public:
  // Without `user`, the core.
  ShadeProgram(const Device& device, const std::optional<UserShader>& user);

  const RenderPass& render_pass() const { return pass_; }
  const Layout& layout() const { return layout_; }
  const DescriptorSet& descriptors() const { return descriptors_; }
  bool mixes_lights() const { return mixes_lights_; }
  int most_lights(Caller caller) const;  // In one pass.

  // Compiled on first use.
  VkPipeline pipeline(Stage stage, const PassKind& kind, Caller caller, Precision precision);
  // Or before it, on every core, for the fragment stage and the direct caller.
  void compile_ahead(std::span<const PassKind> kinds);

 private:
  Owned<VkPipeline> fragment_pipeline(const PassKind& kind, Caller caller, Precision precision) const;

  const Device& device_;
  bool is_core_;
  bool mixes_lights_;
  bool shades_materials_;
  int most_lights_;
  RenderPass pass_;
  Layout layout_;
  DescriptorSet descriptors_;
  UserResources resources_;
  Owned<VkShaderModule> vertex_;
  Owned<VkShaderModule> fragment_;  // The user's.
  Owned<VkShaderModule> half_fragment_;
  std::map<std::tuple<Stage, PassKind, Caller, Precision>, Owned<VkPipeline>> pipelines_;
};

}  // namespace lux::vk
