#include "luxprobe/shader/binding.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <map>
#include <set>
#include <spirv_cross.hpp>

#include "luxprobe/image/read.h"
#include "luxprobe/image/samples.h"

namespace lux {
namespace {

#include "luxprobe/vulkan/shaders/shade_layout.glsl"

using spirv_cross::Resource;
using spirv_cross::SPIRType;
using Kind = ShaderResource::Kind;

constexpr std::uint32_t word_bytes = 4;
constexpr std::size_t max_resources = 12;       // Of Vulkan's guarantees for one stage, the least.
constexpr std::size_t max_block_bytes = 16384;  // All that Vulkan guarantees.

template <typename Option>
std::map<std::string, Option> by_name(const std::vector<std::string>& texts, Option (*parse)(const std::string&)) {
  std::map<std::string, Option> options;
  for (const std::string& text : texts) {
    const Option option = parse(text);
    if (!options.emplace(option.name, option).second) fail("{} is given two values", option.name);
  }
  return options;
}

std::uint32_t encode(double value, const SPIRType& type, const std::string& name) {
  if (type.basetype == SPIRType::Float) return std::bit_cast<std::uint32_t>(static_cast<float>(value));
  const bool is_signed = type.basetype == SPIRType::Int;
  if (value != std::trunc(value) || value < (is_signed ? INT32_MIN : 0) ||
      value > (is_signed ? INT32_MAX : UINT32_MAX)) {
    fail("--uniform {}: {} does not fit its integer type", name, value);
  }
  return static_cast<std::uint32_t>(static_cast<std::int64_t>(value));
}

class Binder {
 public:
  Binder(std::string spirv, const ShaderOptions& options)
      : shader_{std::move(spirv)},
        file_(options.file->string()),
        reflection_(words_of(shader_.spirv)),
        textures_(by_name(options.textures, parse_texture)),
        uniforms_(by_name(options.uniforms, parse_uniform)) {}

  UserShader bind() && {
    const auto used = reflection_.get_shader_resources(reflection_.get_active_interface_variables());
    require_the_documented_layout(used);
    require_known_names();
    for (const Resource& each : used.uniform_buffers) add(each, uniform_block(each));
    for (const Resource& each : used.sampled_images) add(each, texture(each, Kind::texture));
    for (const Resource& each : used.separate_images) add(each, texture(each, Kind::image));
    const bool all_nearest = std::ranges::all_of(textures_, [](const auto& each) { return each.second.nearest; });
    for (const Resource& each : used.separate_samplers) {
      add(each, {.kind = Kind::sampler, .words = {0, 0, 0, 0}, .nearest = all_nearest});
    }
    if (!unbound_.empty()) fail("{} reads what nothing is bound to; add{}", file_, unbound_);
    if (shader_.resources.size() > max_resources) fail("{} has more than {} textures and blocks", file_, max_resources);
    return std::move(shader_);
  }

 private:
  bool is_ours(const Resource& resource) const {
    const std::uint32_t binding = reflection_.get_decoration(resource.id, spv::DecorationBinding);
    return reflection_.get_decoration(resource.id, spv::DecorationDescriptorSet) == 0 &&
           binding >= LUX_SHARED_LIGHTS_BINDING && binding <= LUX_SURFACES_BINDING;
  }

  void require_the_documented_layout(const spirv_cross::ShaderResources& used) const {
    const auto entries = reflection_.get_entry_points_and_stages();
    if (entries.size() != 1 || entries[0].name != "main" || entries[0].execution_model != spv::ExecutionModelFragment) {
      fail("{} must hold one fragment shader, whose entry point is main", file_);
    }
    for (const spv::Capability needed : reflection_.get_declared_capabilities()) {
      using enum spv::Capability;
      if (needed == CapabilityFloat16 || needed == CapabilityFloat64 || needed == CapabilityInt8 ||
          needed == CapabilityInt16 || needed == CapabilityInt64) {
        fail("{} has types that are not 32 bits wide, which not every driver can run; use float and int", file_);
      }
    }
    if (used.stage_outputs.size() != 2 || !used.stage_inputs.empty()) {
      fail("{} must write diffuse to location 0 and specular to location 1, and have no inputs of its own", file_);
    }
    for (const auto* list : {&used.storage_buffers, &used.storage_images, &used.subpass_inputs}) {
      for (const Resource& each : *list) {
        if (!is_ours(each)) fail("{}: {} cannot be bound; use a sampler2D or a uniform", file_, each.name);
      }
    }
  }

  void require_known_names() const {
    const auto declared = reflection_.get_shader_resources();
    std::set<std::string> images;
    std::set<std::string> members;
    for (const auto* list : {&declared.sampled_images, &declared.separate_images}) {
      for (const Resource& each : *list) images.insert(each.name);
    }
    for (const Resource& block : declared.uniform_buffers) {
      const std::size_t count = reflection_.get_type(block.base_type_id).member_types.size();
      for (std::uint32_t i = 0; i < count; ++i) members.insert(reflection_.get_member_name(block.base_type_id, i));
    }
    for (const auto& [name, option] : textures_) {
      if (!images.contains(name)) fail("--texture {}: {} has no texture of that name", name, file_);
    }
    for (const auto& [name, option] : uniforms_) {
      if (!members.contains(name)) fail("--uniform {}: {} has no uniform of that name", name, file_);
    }
  }

  // Whatever set and binding the user chose, the resource moves to the next free binding of our one set.
  void add(const Resource& resource, ShaderResource contents) {
    if (is_ours(resource)) return;
    if (!reflection_.get_type(resource.type_id).array.empty())
      fail("{}: {} is an array; declare each one", file_, resource.name);
    contents.binding = static_cast<std::uint32_t>(shader_.resources.size());
    redecorate(resource, spv::DecorationDescriptorSet, 0);
    redecorate(resource, spv::DecorationBinding, contents.binding);
    shader_.resources.push_back(std::move(contents));
  }

  void redecorate(const Resource& resource, spv::Decoration decoration, std::uint32_t value) {
    std::uint32_t word = 0;
    if (!reflection_.get_binary_offset_for_decoration(resource.id, decoration, word)) {
      fail("{}: {} has no set or binding", file_, resource.name);
    }
    std::memcpy(&shader_.spirv[std::size_t{word} * word_bytes], &value, word_bytes);
  }

  ShaderResource texture(const Resource& resource, Kind kind) {
    if (is_ours(resource)) return {};
    const SPIRType::ImageType& image = reflection_.get_type(resource.type_id).image;
    if (image.dim != spv::Dim2D || image.arrayed || image.ms ||
        reflection_.get_type(image.type).basetype != SPIRType::Float) {
      fail("{}: {} cannot be bound; only a plain 2D texture of floats can", file_, resource.name);
    }
    const auto option = textures_.find(resource.name);
    if (option == textures_.end()) {
      unbound_ += fmt::format(" --texture {}=FILE.exr", resource.name);
      return {};
    }
    const Image file = read_image(option->second.file);
    const std::vector<float> texels = to_rgba(file);
    return {.kind = kind,
            .words = words_of({reinterpret_cast<const char*>(texels.data()), texels.size() * word_bytes}),
            .width = file.layout.width(),
            .height = file.layout.height(),
            .nearest = option->second.nearest};
  }

  ShaderResource uniform_block(const Resource& resource) {
    if (is_ours(resource)) return {};
    const SPIRType& block = reflection_.get_type(resource.base_type_id);
    const std::size_t bytes = reflection_.get_declared_struct_size(block);
    if (bytes > max_block_bytes) fail("{}: {} is over {} bytes; use a texture", file_, resource.name, max_block_bytes);
    ShaderResource contents{.words = std::vector<std::uint32_t>((bytes + 15) / 16 * 4)};

    // Reflection finds the members that are read one by one, and none if the block is loaded whole.
    std::set<std::uint32_t> used;
    for (const auto& range : reflection_.get_active_buffer_ranges(resource.id)) used.insert(range.index);
    for (std::uint32_t member = 0; member < block.member_types.size(); ++member) {
      if (used.empty() || used.contains(member)) fill_member(block, member, contents.words);
    }
    return contents;
  }

  void fill_member(const SPIRType& block, std::uint32_t member, std::vector<std::uint32_t>& words) {
    const std::string& name = reflection_.get_member_name(block.self, member);
    const SPIRType& type = reflection_.get_type(block.member_types[member]);
    if (type.basetype == SPIRType::Struct || type.width != 32 || type.array.size() > 1) {
      fail("{}: {} cannot be set; only 32-bit scalars, vectors, matrices and arrays of them can", file_, name);
    }
    const auto option = uniforms_.find(name);
    if (option == uniforms_.end()) {
      unbound_ += fmt::format(" --uniform {}=VALUE", name);
      return;
    }
    const std::vector<double>& values = option->second.values;
    const std::uint32_t per_element = type.vecsize * type.columns;
    const std::uint32_t count = per_element * (type.array.empty() ? 1 : type.array[0]);
    if (values.size() != count) {
      fail("--uniform {} takes {} number(s), not {}; a comma separates numbers, and a point marks decimals", name,
           count, values.size());
    }
    const std::uint32_t element_stride =
        type.array.empty() ? 0 : reflection_.type_struct_member_array_stride(block, member);
    std::uint32_t column_stride = type.columns > 1 ? reflection_.type_struct_member_matrix_stride(block, member) : 0;
    std::uint32_t row_stride = word_bytes;
    if (type.columns > 1 && reflection_.has_member_decoration(block.self, member, spv::DecorationRowMajor)) {
      std::swap(column_stride, row_stride);
    }
    for (std::uint32_t i = 0; i < count; ++i) {
      const std::uint32_t offset = reflection_.type_struct_member_offset(block, member) +
                                   i / per_element * element_stride + i % per_element / type.vecsize * column_stride +
                                   i % type.vecsize * row_stride;
      words.at(offset / word_bytes) = encode(values[i], type, name);
    }
  }

  UserShader shader_;
  std::string file_;
  spirv_cross::Compiler reflection_;
  std::map<std::string, TextureOption> textures_;
  std::map<std::string, UniformOption> uniforms_;
  std::string unbound_;  // The flags that are wanting.
};

}  // namespace

std::vector<std::uint32_t> words_of(std::string_view bytes) {
  std::vector<std::uint32_t> words(bytes.size() / word_bytes);
  std::memcpy(words.data(), bytes.data(), words.size() * word_bytes);
  return words;
}

UserShader bind_resources(std::string spirv, const ShaderOptions& options) {
  try {
    return Binder(std::move(spirv), options).bind();
  } catch (const spirv_cross::CompilerError& error) {
    fail("{} is damaged SPIR-V: {}", options.file->string(), error.what());
  }
}

}  // namespace lux
