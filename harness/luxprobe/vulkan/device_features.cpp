// The tables follow the Vulkan specification's appendix "Vulkan Environment for SPIR-V".
#include "luxprobe/vulkan/device_features.h"

#include <algorithm>
#include <map>
#include <spirv_cross/spirv.hpp>

#include "capability_names.h"
#include "luxprobe/base/error.h"
#include "luxprobe/vulkan/instance.h"

namespace lux::vk {
namespace {

// SPIR-V's extensions that are part of Vulkan 1.x, with that x.
constexpr std::pair<std::string_view, std::uint32_t> promoted_extensions[] = {
    {"SPV_KHR_16bit_storage", 1},
    {"SPV_KHR_device_group", 1},
    {"SPV_KHR_multiview", 1},
    {"SPV_KHR_shader_draw_parameters", 1},
    {"SPV_KHR_storage_buffer_storage_class", 1},
    {"SPV_KHR_variable_pointers", 1},
    {"SPV_EXT_descriptor_indexing", 2},
    {"SPV_KHR_8bit_storage", 2},
    {"SPV_KHR_float_controls", 2},
    {"SPV_KHR_vulkan_memory_model", 2},
    {"SPV_EXT_demote_to_helper_invocation", 3},
    {"SPV_KHR_integer_dot_product", 3},
    {"SPV_KHR_terminate_invocation", 3}};

// By the minor version of Vulkan, that of the newest SPIR-V that it takes.
constexpr std::uint32_t newest_spirv[] = {0, 3, 5, 6};

std::string capability_name(std::uint32_t capability) {
  const auto* found = std::ranges::find(embedded::capability_names, capability, [](auto each) { return each.first; });
  return found == std::end(embedded::capability_names) ? std::to_string(capability) : std::string(found->second);
}

}  // namespace

Features::Features(VkPhysicalDevice device) {
  VkPhysicalDeviceSubgroupProperties subgroups{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES};
  VkPhysicalDeviceProperties2 all{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, .pNext = &subgroups};
  vkGetPhysicalDeviceProperties2(device, &all);
  device_name_ = all.properties.deviceName;
  minor_version_ = std::min(VK_API_VERSION_MINOR(all.properties.apiVersion), VK_API_VERSION_MINOR(newest_vulkan));
  if ((subgroups.supportedStages & VK_SHADER_STAGE_FRAGMENT_BIT) != 0) {
    subgroup_operations_ = subgroups.supportedOperations;
  }
  if (minor_version_ >= 2) {  // The struct for 1.1's features came with 1.2.
    v10_.pNext = &v11_;
    v11_.pNext = &v12_;
  }
  if (minor_version_ >= 3) v12_.pNext = &v13_;
  vkGetPhysicalDeviceFeatures2(device, &v10_);
}

bool Features::allows(std::uint32_t capability) const {
  using enum spv::Capability;
  // The classes of subgroup operations are in the same order in both.
  if (capability >= CapabilityGroupNonUniform && capability <= CapabilityGroupNonUniformQuad) {
    return (subgroup_operations_ >> (capability - CapabilityGroupNonUniform) & 1) != 0;
  }
  const VkPhysicalDeviceFeatures& v10 = v10_.features;
  const std::map<std::uint32_t, VkBool32> features = {
      {CapabilityMatrix, VK_TRUE},
      {CapabilityShader, VK_TRUE},
      {CapabilityInputAttachment, VK_TRUE},
      {CapabilitySampled1D, VK_TRUE},
      {CapabilityImage1D, VK_TRUE},
      {CapabilitySampledBuffer, VK_TRUE},
      {CapabilityImageBuffer, VK_TRUE},
      {CapabilityImageQuery, VK_TRUE},
      {CapabilityDerivativeControl, VK_TRUE},
      {CapabilityStorageImageExtendedFormats, VK_TRUE},
      {CapabilityDeviceGroup, VK_TRUE},
      {CapabilityGeometry, v10.geometryShader},
      {CapabilityTessellation, v10.tessellationShader},
      {CapabilityFloat64, v10.shaderFloat64},
      {CapabilityInt64, v10.shaderInt64},
      {CapabilityInt16, v10.shaderInt16},
      {CapabilityImageGatherExtended, v10.shaderImageGatherExtended},
      {CapabilityUniformBufferArrayDynamicIndexing, v10.shaderUniformBufferArrayDynamicIndexing},
      {CapabilitySampledImageArrayDynamicIndexing, v10.shaderSampledImageArrayDynamicIndexing},
      {CapabilityStorageBufferArrayDynamicIndexing, v10.shaderStorageBufferArrayDynamicIndexing},
      {CapabilityClipDistance, v10.shaderClipDistance},
      {CapabilityCullDistance, v10.shaderCullDistance},
      {CapabilityImageCubeArray, v10.imageCubeArray},
      {CapabilitySampledCubeArray, v10.imageCubeArray},
      {CapabilitySampleRateShading, v10.sampleRateShading},
      {CapabilityInterpolationFunction, v10.sampleRateShading},
      {CapabilityMinLod, v10.shaderResourceMinLod},
      {CapabilityStorageBuffer16BitAccess, v11_.storageBuffer16BitAccess},
      {CapabilityUniformAndStorageBuffer16BitAccess, v11_.uniformAndStorageBuffer16BitAccess},
      {CapabilityStoragePushConstant16, v11_.storagePushConstant16},
      {CapabilityStorageInputOutput16, v11_.storageInputOutput16},
      {CapabilityMultiView, v11_.multiview},
      {CapabilityVariablePointersStorageBuffer, v11_.variablePointersStorageBuffer},
      {CapabilityVariablePointers, v11_.variablePointers},
      {CapabilityDrawParameters, v11_.shaderDrawParameters},
      {CapabilityFloat16, v12_.shaderFloat16},
      {CapabilityInt8, v12_.shaderInt8},
      {CapabilityStorageBuffer8BitAccess, v12_.storageBuffer8BitAccess},
      {CapabilityUniformAndStorageBuffer8BitAccess, v12_.uniformAndStorageBuffer8BitAccess},
      {CapabilityShaderNonUniform, minor_version_ >= 2},
      {CapabilityRuntimeDescriptorArray, v12_.runtimeDescriptorArray},
      {CapabilitySampledImageArrayNonUniformIndexing, v12_.shaderSampledImageArrayNonUniformIndexing},
      {CapabilityVulkanMemoryModel, v12_.vulkanMemoryModel},
      {CapabilityVulkanMemoryModelDeviceScope, v12_.vulkanMemoryModelDeviceScope},
      {CapabilityDemoteToHelperInvocation, v13_.shaderDemoteToHelperInvocation},
      {CapabilityDotProduct, v13_.shaderIntegerDotProduct},
      {CapabilityDotProductInputAll, v13_.shaderIntegerDotProduct},
      {CapabilityDotProductInput4x8Bit, v13_.shaderIntegerDotProduct},
      {CapabilityDotProductInput4x8BitPacked, v13_.shaderIntegerDotProduct}};
  const auto found = features.find(capability);
  return found != features.end() && found->second == VK_TRUE;
}

void Features::require(const ShaderNeeds& needs) const {
  if (const std::uint32_t minor = needs.spirv_version >> 8 & 0xFF; minor > newest_spirv[minor_version_]) {
    fail("the shader is SPIR-V 1.{}, and {} takes 1.{} at most; compile it for Vulkan 1.{}", minor, device_name_,
         newest_spirv[minor_version_], minor_version_);
  }
  const auto refuse = [&](std::string_view what, std::string_view name) {
    fail(
        "the shader needs the SPIR-V {} {}, which {} does not offer as part of Vulkan 1.{}; do without it, or choose "
        "another device",
        what, name, device_name_, minor_version_);
  };
  for (const std::uint32_t capability : needs.capabilities) {
    if (!allows(capability)) refuse("capability", capability_name(capability));
  }
  for (const std::string& name : needs.extensions) {
    const auto offered = [&](const auto& each) { return each.first == name && each.second <= minor_version_; };
    if (std::ranges::none_of(promoted_extensions, offered)) refuse("extension", name);
  }
}

}  // namespace lux::vk
