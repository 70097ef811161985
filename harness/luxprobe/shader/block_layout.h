// Where the parts of a uniform or storage block lie, and what they are called.
#pragma once

#include <optional>

#include "luxprobe/shader/module.h"

namespace lux::spirv {

// A block, or a member, element or scalar of one.
struct Place {
  Id type = 0;
  std::size_t offset = 0;
  Words members;  // The way to it: the index of each member that it lies in. Elements of arrays are not told apart.
  std::uint32_t matrix_stride = 0;
  bool row_major = false;
};

class BlockLayout {
 public:
  explicit BlockLayout(const Reflection& reflection) : reflection_(reflection) {}

  const spirv_cross::SPIRType& type_of(const Place& place) const { return reflection_.get_type(place.type); }
  bool is_array(const Place& place) const { return !type_of(place).array.empty(); }
  bool is_struct(const Place& place) const { return !is_array(place) && !type_of(place).member_types.empty(); }
  std::uint32_t length_of(const Place& array) const;  // 0 if the buffer's size decides.
  std::uint32_t stride_of(const Place& array) const;

  Place member(const Place& parent, std::uint32_t index) const;
  Place element(const Place& array, std::size_t index) const;

  // What a path such as ".lights[2].color" leads to. It may leave out the only member of a struct, since compilers add
  // such wrappers.
  std::optional<Place> find(const Place& from, std::string_view path) const;
  // The path to the first of the places that `members` leads to.
  std::string path_to(Place from, std::span<const std::uint32_t> members) const;

  // Its scalars as they are declared, matrices column by column. An array without a length gets enough for `wanted`.
  void list_scalars(const Place& place, std::size_t wanted, std::vector<Place>& scalars) const;

 private:
  const Reflection& reflection_;
};

}  // namespace lux::spirv
