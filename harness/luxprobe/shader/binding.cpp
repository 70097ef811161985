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
#include "luxprobe/shader/entry_point.h"
#include "luxprobe/shader/pass_layout.h"
#include "luxprobe/shader/uniforms.h"

namespace lux {
namespace {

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

class Binder {
 public:
  Binder(spirv::Module module, spirv::Uniforms uniforms, const ShaderOptions& options)
      : module_(std::move(module)),
        file_(options.file->string()),
        reflection_(words_of(module_)),
        textures_(by_name(options.textures, parse_texture)),
        uniforms_(std::move(uniforms)) {}

  UserShader bind() && {
    const auto used = reflection_.get_shader_resources(reflection_.get_active_interface_variables());
    require_the_documented_layout(used);
    shader_.most_lights = spirv::check_pass_layout(reflection_, file_);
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
    wrap_entry_point(module_, reflection_, file_);
    shader_.spirv = spirv::bytes_of(words_of(module_));
    return std::move(shader_);
  }

 private:
  bool is_ours(const Resource& resource) const { return spirv::belongs_to_the_pass(reflection_, resource.id); }

  void require_the_documented_layout(const spirv_cross::ShaderResources& used) const {
    for (const spv::Capability needed : reflection_.get_declared_capabilities()) {
      using enum spv::Capability;
      if (needed == CapabilityFloat16 || needed == CapabilityFloat64 || needed == CapabilityInt8 ||
          needed == CapabilityInt16 || needed == CapabilityInt64) {
        fail("{} has types that are not 32 bits wide, which not every driver can run; use float and int", file_);
      }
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
    module_.decorate(resource.id, spv::DecorationDescriptorSet, 0);
    module_.decorate(resource.id, spv::DecorationBinding, contents.binding);
    shader_.resources.push_back(std::move(contents));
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
            .words = spirv::words_of({reinterpret_cast<const char*>(texels.data()), texels.size() * word_bytes}),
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
    const std::vector<double>& values = option->second;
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
      words.at(offset / word_bytes) = spirv::words_of(spirv::encode(values[i], type, name)).at(0);
    }
  }

  UserShader shader_;
  spirv::Module module_;
  std::string file_;
  spirv_cross::Compiler reflection_;
  std::map<std::string, TextureOption> textures_;
  spirv::Uniforms uniforms_;
  std::string unbound_;  // The flags that are wanting.
};

}  // namespace

UserShader bind_resources(std::string_view bytes, const ShaderOptions& options) {
  try {
    spirv::Module module = spirv::parse(bytes);
    choose_entry_point(module, options);
    spirv::Uniforms uniforms = spirv::uniforms_of(options);
    const spirv::PassConstants constants = specialise(module, uniforms);
    UserShader shader = Binder(std::move(module), std::move(uniforms), options).bind();
    shader.mixes_lights = constants.takes_mixed_lights;
    return shader;
  } catch (const std::out_of_range&) {
    fail("{} is damaged SPIR-V", options.file->string());
  } catch (const spirv_cross::CompilerError& error) {
    fail("{} is damaged SPIR-V: {}", options.file->string(), error.what());
  }
}

}  // namespace lux
