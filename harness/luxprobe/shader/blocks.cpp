#include "luxprobe/shader/blocks.h"

#include <algorithm>
#include <array>

#include "luxprobe/shader/block_layout.h"
#include "luxprobe/shader/pass_layout.h"
#include "luxprobe/shader/sky_inputs.h"

namespace lux::spirv {
namespace {

// One block of the shader, as it is filled.
class Block {
 public:
  Block(const Reflection& reflection, const spirv_cross::Resource& resource)
      : layout_(reflection),
        whole_{resource.base_type_id},
        names_{reflection.get_name(resource.id), reflection.get_name(resource.base_type_id)},
        variable_(resource.id),
        fixed_bytes_(reflection.get_declared_struct_size(layout_.type_of(whole_))) {
    const Place last =
        layout_.member(whole_, static_cast<std::uint32_t>(layout_.type_of(whole_).member_types.size() - 1));
    if (layout_.is_array(last) && layout_.length_of(last) == 0) open_stride_ = layout_.stride_of(last);
  }

  // The variable's, or else the block's.
  const std::string& name() const { return names_[names_[0].empty() ? 1 : 0]; }
  bool is_called(const std::string& name) const { return std::ranges::find(names_, name) != names_.end(); }

  // A path may start with either name, or at a member.
  std::optional<Place> find(const std::string& path) const {
    if (const std::optional<Place> place = layout_.find(whole_, "." + path)) return place;
    const std::string head = path.substr(0, path.find_first_of(".["));
    return !head.empty() && is_called(head) ? layout_.find(whole_, path.substr(head.size())) : std::nullopt;
  }

  void load(const BufferOption& option) {
    bytes_ = read_file(option.file, max_block_bytes);
    const std::size_t size = bytes_.size();
    if (open_stride_ == 0 ? size < fixed_bytes_ || size > padded(fixed_bytes_)
                          : size <= fixed_bytes_ || (size - fixed_bytes_) % open_stride_ != 0) {
      fail("--buffer {}: the block takes {} bytes{}, and {} has {}", option.name, fixed_bytes_,
           open_stride_ == 0 ? "" : fmt::format(" and {} for each element", open_stride_), option.file.string(), size);
    }
    given_.emplace_back();
  }

  void set(const Place& place, const std::string& path, const std::vector<double>& values) {
    grow_to(fixed_bytes_);
    std::vector<Place> scalars;
    layout_.list_scalars(place, values.size(), scalars);
    require_count(path, values.size(), scalars.size());
    for (std::size_t i = 0; i < values.size(); ++i) {
      const std::string scalar = encode(values[i], layout_.type_of(scalars[i]), path);
      grow_to(scalars[i].offset + scalar.size());
      bytes_.replace(scalars[i].offset, scalar.size(), scalar);
    }
    given_.push_back(place.members);
  }

  // The flags for what the code reads and nothing has set, not even in one element.
  std::string wanting(const Module& module) const {
    std::string flags;
    for (const Words& read : members_read(module)) {
      const auto overlaps = [&](const Words& given) {
        const auto [in_read, in_given] = std::ranges::mismatch(read, given);
        return in_read == read.end() || in_given == given.end();
      };
      if (std::ranges::any_of(given_, overlaps)) continue;
      const std::string path = layout_.path_to(whole_, read);
      flags += fmt::format(" --uniform {}=VALUE", path.starts_with('.') ? path.substr(1) : name() + path);
    }
    return flags;
  }

  std::string contents() && {
    grow_to(open_stride_ == 0 ? padded(fixed_bytes_) : fixed_bytes_ + 1);
    return std::move(bytes_);
  }

 private:
  static std::size_t padded(std::size_t bytes) { return (bytes + 15) / 16 * 16; }

  // By whole elements, so that the shader can ask the array for its length.
  void grow_to(std::size_t bytes) {
    if (bytes > max_block_bytes) fail("the block {} is over {} MiB", name(), max_block_bytes >> 20);
    if (open_stride_ != 0 && bytes > fixed_bytes_)
      bytes += (open_stride_ - (bytes - fixed_bytes_) % open_stride_) % open_stride_;
    bytes_.resize(std::max(bytes_.size(), bytes));
  }

  std::set<Words> members_read(const Module& module) const {
    std::set<Words> read;
    for (const Instruction& each : module.code) {
      if (each.words.size() < 3 || each.words[2] != variable_) continue;
      if (each.op == spv::OpArrayLength) read.insert({each.words.at(3)});
      for (std::uint32_t i = 0; each.op == spv::OpLoad && i < layout_.type_of(whole_).member_types.size(); ++i) {
        read.insert({i});
      }
      if (each.op != spv::OpAccessChain && each.op != spv::OpInBoundsAccessChain) continue;
      Place place = whole_;
      for (const Id index : std::span(each.words).subspan(3)) {
        if (layout_.is_array(place)) {
          place = layout_.element(place, 0);
        } else if (layout_.is_struct(place)) {
          place = layout_.member(place, module.declaration(index).words.at(2));
        }
      }
      read.insert(place.members);
    }
    return read;
  }

  BlockLayout layout_;
  Place whole_;
  std::array<std::string, 2> names_;
  Id variable_;
  std::size_t fixed_bytes_;
  std::size_t open_stride_ = 0;  // Of a last array that has no length.
  std::string bytes_;
  std::vector<Words> given_;
};

}  // namespace

std::map<Id, ShaderResource> bind_blocks(const Module& module, const Reflection& reflection, const Uniforms& uniforms,
                                         const ShaderOptions& options, std::string& unbound) {
  const std::string file = options.file->string();
  const auto declared = reflection.get_shader_resources();
  const auto active = reflection.get_active_interface_variables();
  std::map<std::string, BufferOption> buffers;
  for (const std::string& text : options.buffers) {
    const BufferOption option = parse_buffer(text);
    if (!buffers.emplace(option.name, option).second) fail("{} is given two values", option.name);
  }

  std::map<Id, ShaderResource> bound;
  std::set<std::string> known_uniforms;
  using enum ShaderResource::Kind;
  for (const auto& [kind, list] :
       {std::pair(uniform_block, &declared.uniform_buffers), {storage_block, &declared.storage_buffers}}) {
    for (const spirv_cross::Resource& each : *list) {
      if (belongs_to_the_sky(reflection, each.id)) continue;
      if (belongs_to_the_pass(reflection, each.id) || reflection.get_type(each.base_type_id).member_types.empty())
        continue;
      if (belongs_to_the_luminaires(reflection, each)) continue;
      Block block(reflection, each);
      const bool is_read = active.contains(each.id);  // What is declared may be bound, even if nothing reads it.
      const auto buffer = std::ranges::find_if(buffers, [&](const auto& one) { return block.is_called(one.first); });
      if (buffer != buffers.end()) block.load(buffers.extract(buffer).mapped());
      for (const auto& [path, values] : uniforms) {
        const std::optional<Place> place = block.find(path);
        if (place) known_uniforms.insert(path);
        if (place && is_read) block.set(*place, path, values);
      }
      if (!is_read) continue;
      if (!reflection.get_type(each.type_id).array.empty()) {
        fail("{}: {} is an array of blocks; make it one block that holds an array", file, block.name());
      }
      unbound += block.wanting(module);
      bound[each.id] = {kind, std::string(block.name()), 0, std::move(block).contents()};
    }
  }
  for (const auto& [name, option] : buffers) fail("--buffer {}: {} has no block of that name", name, file);
  for (const auto& [path, values] : uniforms) {
    if (!known_uniforms.contains(path)) fail("--uniform {}: {} has no uniform of that name", path, file);
  }
  return bound;
}

}  // namespace lux::spirv
