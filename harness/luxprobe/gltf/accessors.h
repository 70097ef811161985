// Accessors, as plain lists of numbers.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <vector>

#include "luxprobe/gltf/buffers.h"
#include "luxprobe/gltf/field.h"

namespace lux::gltf {

// Packed, with sparse values in place and normalised integers as fractions. Every value is finite.
struct Numbers {
  std::size_t components = 1;  // Of each element.
  std::vector<float> values;

  std::size_t count() const { return values.size() / components; }
  const float* operator[](std::size_t element) const { return &values[element * components]; }
};

// The readers take a field that holds an accessor's index, and name it if the accessor does not suit it.
class Accessors {
 public:
  // Refuses an accessor that is malformed, too large, or leaves its buffer view.
  Accessors(Field root, const Buffers& buffers);

  Field json(const Field& index) const { return root_["accessors"].item(index.whole()); }
  std::size_t count(const Field& index) const { return json(index)["count"].whole(); }

  // Each accessor is read once, and kept.
  const Numbers& numbers(const Field& index) const;
  std::vector<std::uint32_t> indices(const Field& index) const;

 private:
  Field root_;
  const Buffers& buffers_;
  mutable std::map<std::size_t, Numbers> read_;
};

// Refuses `numbers`, which `index` points at, unless they have at least `count` elements of `fewest` to `most` numbers.
const Numbers& with_shape(const Numbers& numbers, const Field& index, std::size_t count, std::size_t fewest,
                          std::size_t most);

// Refuses a NaN or an infinity, naming `source`.
void require_finite(const Numbers& numbers, const Field& source);

}  // namespace lux::gltf
