#include "luxprobe/shader/block_layout.h"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <optional>
#include <stdexcept>

namespace lux::spirv {

std::uint32_t BlockLayout::length_of(const Place& array) const {
  const spirv_cross::SPIRType& type = type_of(array);
  return type.array_size_literal.back() ? type.array.back() : reflection_.evaluate_constant_u32(type.array.back());
}

std::uint32_t BlockLayout::stride_of(const Place& array) const {
  return std::max(reflection_.get_decoration(array.type, spv::DecorationArrayStride), 1U);
}

Place BlockLayout::member(const Place& parent, std::uint32_t index) const {
  const spirv_cross::SPIRType& type = type_of(parent);
  if (index >= type.member_types.size()) throw std::out_of_range("a struct has no such member");
  Place place{type.member_types[index], parent.offset + reflection_.type_struct_member_offset(type, index),
              parent.members, 0, reflection_.has_member_decoration(type.self, index, spv::DecorationRowMajor)};
  if (type_of(place).columns > 1) place.matrix_stride = reflection_.type_struct_member_matrix_stride(type, index);
  place.members.push_back(index);
  return place;
}

Place BlockLayout::element(const Place& array, std::size_t index) const {
  Place place = array;
  place.type = type_of(array).parent_type;
  place.offset += index * stride_of(array);
  return place;
}

std::optional<Place> BlockLayout::find(const Place& from, std::string_view path) const {
  if (path.empty()) return from;
  const std::string_view step = path.substr(0, path.find_first_of(".[", 1));
  const std::string_view rest = path.substr(step.size());
  if (is_array(from)) {
    std::uint32_t index = 0;
    const char* end = std::from_chars(step.data() + 1, step.data() + step.size(), index).ptr;
    const bool is_index = step.size() > 2 && step.front() == '[' && step.back() == ']' && end == &step.back();
    if (!is_index || (length_of(from) != 0 && index >= length_of(from))) return std::nullopt;
    return find(element(from, index), rest);
  }
  const spirv_cross::SPIRType& type = type_of(from);
  for (std::uint32_t i = 0; i < type.member_types.size(); ++i) {
    if (step == "." + reflection_.get_member_name(type.self, i)) return find(member(from, i), rest);
  }
  return type.member_types.size() == 1 ? find(member(from, 0), path) : std::nullopt;
}

std::string BlockLayout::path_to(Place from, std::span<const std::uint32_t> members) const {
  std::string path;
  for (const std::uint32_t index : members) {
    for (; is_array(from); from = element(from, 0)) path += "[0]";
    const std::string& name = reflection_.get_member_name(type_of(from).self, index);
    if (!name.empty() && name.front() != '@') path += "." + name;  // glslang calls HLSL's buffers' contents "@data".
    from = member(from, index);
  }
  return path;
}

void BlockLayout::list_scalars(const Place& place, std::size_t wanted, std::vector<Place>& scalars) const {
  const spirv_cross::SPIRType& type = type_of(place);
  if (is_array(place)) {
    const std::uint32_t length = length_of(place);
    for (std::size_t i = 0; length != 0 ? i < length : i < wanted && scalars.size() < wanted; ++i) {
      list_scalars(element(place, i), wanted, scalars);
    }
  } else if (type.basetype == spirv_cross::SPIRType::Struct) {
    for (std::uint32_t i = 0; i < type.member_types.size(); ++i) list_scalars(member(place, i), wanted, scalars);
  } else {
    std::size_t column_stride = place.matrix_stride;
    std::size_t row_stride = type.width / 8;
    if (type.columns > 1 && place.row_major) std::swap(column_stride, row_stride);
    for (std::uint32_t i = 0; i < type.columns * type.vecsize; ++i) {
      scalars.push_back({place.type, place.offset + i / type.vecsize * column_stride + i % type.vecsize * row_stride});
    }
  }
}

}  // namespace lux::spirv
