#include "luxprobe/shader/textures.h"

#include <algorithm>
#include <array>
#include <bit>
#include <iterator>
#include <set>
#include <tuple>

#include "luxprobe/shader/pass_layout.h"
#include "luxprobe/shader/sky_inputs.h"
#include "luxprobe/shader/texture_file.h"

namespace lux::spirv {
namespace {

using spirv_cross::Resource;
using spirv_cross::SPIRType;
using Compare = ShaderTexture::Compare;
using Shape = ShaderTexture::Shape;

// One instruction that samples: the variables that it reads, and whether it compares depths. Types cannot say so, since
// a sampler's has no such mark, and HLSL leaves an image's open.
struct Use {
  std::set<Id> variables;
  bool compares = false;
};

// For each image or sampler in the code, those that it comes from.
std::multimap<Id, Id> sources_in(const Module& module) {
  std::multimap<Id, Id> sources;
  std::map<Id, Words> parameters;
  Id function = 0;
  for (const Instruction& each : module.code) {
    if (each.op == spv::OpFunction) function = each.result();
    if (each.op == spv::OpFunctionParameter) parameters[function].push_back(each.result());
  }
  for (const Instruction& each : module.code) {
    using enum spv::Op;
    if (each.op == OpLoad || each.op == OpAccessChain || each.op == OpInBoundsAccessChain || each.op == OpCopyObject ||
        each.op == OpImage || each.op == OpSampledImage) {
      sources.emplace(each.result(), each.words.at(2));
    }
    if (each.op == OpSampledImage) sources.emplace(each.result(), each.words.at(3));
    for (std::size_t i = 3; each.op == OpFunctionCall && i < each.words.size(); ++i) {
      sources.emplace(parameters[each.words[2]].at(i - 3), each.words[i]);
    }
  }
  return sources;
}

std::vector<Use> uses_in(const Module& module) {
  const std::multimap<Id, Id> sources = sources_in(module);
  std::vector<Use> uses;
  for (const Instruction& each : module.code) {
    using enum spv::Op;
    if (each.op < OpImageSampleImplicitLod || each.op > OpImageDrefGather || each.op == OpImageFetch) continue;
    Use& use = uses.emplace_back();
    use.compares = each.op == OpImageSampleDrefImplicitLod || each.op == OpImageSampleDrefExplicitLod ||
                   each.op == OpImageSampleProjDrefImplicitLod || each.op == OpImageSampleProjDrefExplicitLod ||
                   each.op == OpImageDrefGather;
    use.variables = reachable(each.words.at(2), sources);
  }
  return uses;
}

bool has_shape(const TextureFile& file, Shape shape, bool is_array) {
  const TexelStack& texels = file.texels;
  if (shape != Shape::volume && texels.size.z > 1) return false;
  if (shape == Shape::cube)
    return texels.size.x == texels.size.y && (is_array ? texels.layers % 6 == 0 : texels.layers == 6);
  return (is_array || texels.layers == 1) && (shape != Shape::line || texels.size.y == 1);
}

class TextureBinder {
 public:
  TextureBinder(const Module& module, const Reflection& reflection, const ShaderOptions& options, std::string& unbound)
      : reflection_(reflection), file_(options.file->string()), uses_(uses_in(module)), unbound_(unbound) {
    for (const std::string& text : options.textures) {
      const TextureOption option = parse_texture(text);
      if (!options_.emplace(option.name, option).second) fail("{} is given two values", option.name);
    }
  }

  std::map<Id, ShaderResource> bind() && {
    const auto declared = reflection_.get_shader_resources();
    const auto active = reflection_.get_active_interface_variables();
    std::set<std::string> idle;  // What is declared may be bound, even if nothing reads it.
    using enum ShaderResource::Kind;
    for (const auto& [kind, list] :
         {std::pair(texture, &declared.sampled_images), {image, &declared.separate_images}}) {
      for (const Resource& each : *list) {
        if (belongs_to_the_sky(reflection_, each.id)) continue;
        if (belongs_to_the_luminaires(reflection_, each)) continue;
        if (active.contains(each.id)) {
          bound_[each.id] = {kind, each.name, 0, {}, textures_of(each)};
        } else {
          idle.insert(each.name);
        }
      }
    }
    for (const auto& [name, option] : options_) {
      if (idle.contains(name.substr(0, name.find('[')))) continue;
      fail("--texture {}: {} has no texture of that name, or its parts do not count up from [0]", name, file_);
    }
    for (const Resource& each :
         unbound_.empty() ? declared.separate_samplers : decltype(declared.separate_samplers){}) {
      if (active.contains(each.id)) bound_[each.id] = {sampler, each.name, 0, {}, samplers_of(each)};
    }
    return std::move(bound_);
  }

 private:
  // Of an array of textures or samplers; 0 if the shader leaves it open.
  std::uint32_t length_of(const Resource& resource) const {
    const SPIRType& type = reflection_.get_type(resource.type_id);
    if (type.array.empty()) return 1;
    return type.array_size_literal[0] ? type.array[0] : reflection_.evaluate_constant_u32(type.array[0]);
  }

  bool is_given(const std::string& name) const { return options_.contains(name) || options_.contains(name + "[0]"); }

  bool compares(const Resource& resource) const {
    std::set<bool> ways;
    for (const Use& use : uses_) {
      if (use.variables.contains(resource.id)) ways.insert(use.compares);
    }
    const bool is_sampler = reflection_.get_type(resource.type_id).basetype != SPIRType::Image;
    if (is_sampler && ways.size() > 1) fail("{}: {} both compares depths and does not; use two", file_, resource.name);
    return ways.contains(true);
  }

  std::vector<ShaderTexture> textures_of(const Resource& resource) {
    if (reflection_.get_type(resource.type_id).array.empty()) return {texture_of(resource, resource.name)};
    std::vector<ShaderTexture> textures;
    const std::uint32_t length = length_of(resource);
    for (std::uint32_t i = 0; i < length || length == 0; ++i) {
      const std::string name = fmt::format("{}[{}]", resource.name, i);
      if (i > 0 && !is_given(name) && length == 0) break;
      textures.push_back(texture_of(resource, name));
      if (textures.back().texels.levels.empty()) break;  // One wanting flag shows the way for the rest.
    }
    return textures;
  }

  ShaderTexture texture_of(const Resource& resource, const std::string& name) {
    const SPIRType::ImageType& image = reflection_.get_type(resource.type_id).image;
    const std::map<spv::Dim, Shape> shapes = {{spv::Dim1D, Shape::line},
                                              {spv::Dim2D, Shape::plane},
                                              {spv::Dim3D, Shape::volume},
                                              {spv::DimCube, Shape::cube}};
    if (!shapes.contains(image.dim) || image.ms) {
      fail("{}: {} cannot be bound; only 1D, 2D, 3D and cube textures of one sample can", file_, resource.name);
    }
    if (!is_given(name)) {
      unbound_ += fmt::format(" --texture {}=FILE", name);
      return {};
    }
    const Shape shape = shapes.at(image.dim);
    const TextureOption option = options_.at(options_.contains(name) ? name : name + "[0]");
    TextureFile file = options_.erase(name) > 0 ? read_texture(option.file) : stack_of(name, shape);
    const TexelStack& texels = file.texels;
    if (!has_shape(file, shape, image.arrayed) || (file.is_cube && shape != Shape::cube && !image.arrayed)) {
      constexpr std::array shape_names = {"1D", "2D", "3D", "cube"};
      fail("--texture {}: the shader reads a {} {}, and this is {}x{}x{} in {} layer(s)", name,
           shape_names.at(image.dim), image.arrayed ? "array" : "texture", texels.size.x, texels.size.y, texels.size.z,
           texels.layers);
    }
    require_type(reflection_.get_type(image.type), texels.type, name);
    const bool nearest = option.nearest || texels.type != TexelType::floating;
    const Compare compare = compare_of(resource, option, texels);
    return {std::move(file.texels), shape, image.arrayed, nearest, compare};
  }

  // From NAME[0], NAME[1] and so on: the layers, the faces or the slices.
  TextureFile stack_of(const std::string& name, Shape shape) {
    const TextureOption first = options_.extract(name + "[0]").mapped();
    TextureFile stack = read_texture(first.file);
    const glm::uvec3 size = stack.texels.size;
    const auto form = [](const TexelStack& each) {
      return std::tuple(each.type, each.size.x, each.size.y, each.levels.size());
    };
    for (int i = 1; const auto option = options_.extract(fmt::format("{}[{}]", name, i)); ++i) {
      const TexelStack next = read_texture(option.mapped().file).texels;
      if (form(next) != form(stack.texels) || size.z + next.size.z > 2 ||
          (shape == Shape::volume && next.levels.size() > 1)) {
        fail("--texture {} differs from {} in size, type or levels, or is no flat image", option.key(), first.name);
      }
      if (flags_of(option.mapped()) != flags_of(first) && !flags_of(option.mapped()).empty()) {
        fail("--texture {}: give {} with {}, for all its parts", option.key(), flags_of(option.mapped()), first.name);
      }
      if ((stack.texels.levels[0].size() + next.levels[0].size()) / 4 > max_texels) {
        fail("--texture {} has more than {} texels", name, max_texels);
      }
      (shape == Shape::volume ? stack.texels.size.z : stack.texels.layers) += next.layers;
      for (std::size_t level = 0; level < next.levels.size(); ++level) {
        std::ranges::copy(next.levels[level], std::back_inserter(stack.texels.levels[level]));
      }
    }
    return stack;
  }

  static void require_type(const SPIRType& sampled, TexelType held, const std::string& name) {
    const TexelType wanted = sampled.basetype == SPIRType::Int    ? TexelType::signed_integer
                             : sampled.basetype == SPIRType::UInt ? TexelType::unsigned_integer
                                                                  : TexelType::floating;
    constexpr std::array type_names = {"floats", "signed integers", "unsigned integers"};
    if (held == wanted) return;
    fail("--texture {}: the shader reads {}, and the file holds {}; DDS and KTX2 can hold either", name,
         type_names.at(static_cast<std::size_t>(wanted)), type_names.at(static_cast<std::size_t>(held)));
  }

  Compare compare_of(const Resource& resource, const TextureOption& option, const TexelStack& texels) const {
    if (!compares(resource)) {
      if (option.greater) fail("--texture {}: 'greater' is for a shadow sampler, and this is none", option.name);
      return Compare::none;
    }
    for (const Words& level : texels.levels) {
      for (std::size_t red = 0; red < level.size(); red += 4) {
        const auto depth = std::bit_cast<float>(level[red]);
        if (!(depth >= 0 && depth <= 1)) fail("--texture {}: {} is no depth from 0 to 1", option.name, depth);
      }
    }
    return option.greater ? Compare::greater_or_equal : Compare::less_or_equal;
  }

  // A sampler by itself takes its ways from the images that it samples.
  std::vector<ShaderTexture> samplers_of(const Resource& resource) const {
    const bool is_shadow = compares(resource);
    ShaderTexture sampler{.nearest = true};
    bool any_must_be_nearest = false;
    for (const auto& [id, image] : bound_) {
      const auto pairs = [&, id = id](const Use& use) {
        return use.variables.contains(id) && use.variables.contains(resource.id);
      };
      if (std::ranges::none_of(uses_, pairs)) continue;
      for (const ShaderTexture& each : image.textures) {
        // Vulkan filters no integers, and promises to filter depths only as it compares them.
        const bool must_be_nearest =
            each.texels.type != TexelType::floating || (each.compare != Compare::none && !is_shadow);
        any_must_be_nearest = any_must_be_nearest || must_be_nearest;
        sampler.nearest = sampler.nearest && (each.nearest || must_be_nearest);
        if (!is_shadow) continue;
        if (sampler.compare != Compare::none && sampler.compare != each.compare) {
          fail("{}: {} compares in one way, so 'greater' goes with all its textures or none", file_, resource.name);
        }
        sampler.compare = each.compare;
      }
    }
    if (any_must_be_nearest && !sampler.nearest) {
      fail("{}: {} samples integers or depths, so each of its textures must be 'nearest'", file_, resource.name);
    }
    return std::vector(std::clamp(length_of(resource), 1U, 1U << 16), sampler);
  }

  const Reflection& reflection_;
  std::string file_;
  std::vector<Use> uses_;
  std::map<std::string, TextureOption> options_;  // Those not yet bound.
  std::map<Id, ShaderResource> bound_;
  std::string& unbound_;
};

}  // namespace

std::map<Id, ShaderResource> bind_textures(const Module& module, const Reflection& reflection,
                                           const ShaderOptions& options, std::string& unbound) {
  return TextureBinder(module, reflection, options, unbound).bind();
}

void sample_first_level(Module& module) {
  const Id zero = module.declare(spv::OpConstant, module.type(spv::OpTypeFloat, {32}), {0});
  for (Instruction& each : module.code) {
    using enum spv::Op;
    const bool compares = each.op == OpImageSampleDrefImplicitLod || each.op == OpImageSampleProjDrefImplicitLod;
    if (!compares && each.op != OpImageSampleImplicitLod && each.op != OpImageSampleProjImplicitLod) continue;
    const std::size_t mask_word = compares ? 5 : 4;
    each.words.resize(std::max(each.words.size(), mask_word + 1));
    const std::uint32_t mask = each.words[mask_word];
    if ((mask & spv::ImageOperandsMinLodMask) != 0) continue;  // An explicit level cannot go with that.
    // A bias, which stands where the level will, becomes the level.
    if ((mask & spv::ImageOperandsBiasMask) == 0) each.words.insert(each.words.begin() + (compares ? 6 : 5), zero);
    each.words[mask_word] = (mask & ~std::uint32_t{spv::ImageOperandsBiasMask}) | spv::ImageOperandsLodMask;
    each.op = static_cast<spv::Op>(each.op + 1);  // Each explicit form follows its implicit one.
  }
}

}  // namespace lux::spirv
