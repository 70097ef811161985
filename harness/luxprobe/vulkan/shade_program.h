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

// The specialisation constants of shade_loop.glsl: the light's type and model, and the surface's lobe; and whether that
// lobe is anisotropic enough to need no blend.
using PassKind = std::array<std::int32_t, 4>;

class ShadeProgram {
 public:
  // The core, with one extension or none.
  ShadeProgram(const Device& device, Extension extension);
  ShadeProgram(const Device& device, const UserShader& user);

  // Has the next passes read an extension's resources.
  void bind(const UploadedResources& resources) const;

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
  ShadeProgram(const Device& device, std::span<const ShaderResource> resources);

  Owned<VkPipeline> fragment_pipeline(const PassKind& kind, Caller caller, Precision precision) const;

  const Device& device_;
  Extension extension_ = Extension::none;
  bool is_core_ = true;
  bool mixes_lights_ = false;
  bool shades_materials_ = true;
  int most_lights_;
  RenderPass pass_;
  Layout layout_;
  DescriptorSet descriptors_;
  UploadedResources resources_;
  Owned<VkShaderModule> vertex_;
  Owned<VkShaderModule> fragment_;  // The user's.
  Owned<VkShaderModule> half_fragment_;
  std::map<std::tuple<Stage, PassKind, Caller, Precision>, Owned<VkPipeline>> pipelines_;
};

}  // namespace lux::vk
