#include "luxprobe/gltf/accessors.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>
#include <optional>
#include <type_traits>
#include <utility>

#include "luxprobe/gltf/limits.h"

namespace lux::gltf {
namespace {

// Calls `use` with a zero of the type that a componentType stands for.
template <typename Use>
auto with_component_type(const Field& type, const Use& use) {
  switch (type.whole()) {
    case 5120:
      return use(std::int8_t{});
    case 5121:
      return use(std::uint8_t{});
    case 5122:
      return use(std::int16_t{});
    case 5123:
      return use(std::uint16_t{});
    case 5125:
      return use(std::uint32_t{});
    case 5126:
      return use(float{});
    default:
      type.refuse(fmt::format("is {}, which glTF does not define", type.whole()));
  }
}

std::size_t components_of(const Field& accessor) {
  static const std::map<std::string_view, std::size_t> types{{"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4},
                                                             {"MAT2", 4},   {"MAT3", 9}, {"MAT4", 16}};
  const Field type = accessor["type"];
  if (!types.contains(type.text())) type.refuse(fmt::format("is '{:.40}', which glTF does not define", type.text()));
  return types.at(type.text());
}

// Evenly spaced elements that are known to lie inside their buffer view.
struct Elements {
  std::size_t view = 0;
  std::size_t offset = 0;
  std::size_t stride = 0;
  std::size_t count = 0;
  std::size_t components = 0;
  Field component_type;
};

// `json` has the view and the offset.
Elements locate(const Field& root, const Field& json, std::size_t count, std::size_t components, const Field& type) {
  const Field view = root["bufferViews"].item(json["bufferView"].whole());
  const std::size_t bytes = components * with_component_type(type, [](auto zero) { return sizeof zero; });
  const auto given = static_cast<std::size_t>(view["byteStride"].number(0, {0, 256}));
  const std::size_t stride = given == 0 ? bytes : given;
  if (stride < bytes) json.refuse(fmt::format("has elements of {} bytes, but a byteStride of {}", bytes, stride));
  const std::size_t offset = json["byteOffset"].whole(0);
  const std::size_t end = count == 0 ? offset : offset + (count - 1) * stride + bytes;
  if (const std::size_t length = view["byteLength"].whole(); end > length) {
    json.refuse(fmt::format("is out of range: it ends at byte {} of {}, which has {}", end, view.place(), length));
  }
  return {json["bufferView"].whole(), offset, stride, count, components, type};
}

// An accessor's values: `dense`, or zeros if that is absent, and then the sparse ones on top.
struct Layout {
  std::size_t count = 0;
  std::size_t components = 0;
  bool normalized = false;
  std::optional<Elements> dense;
  std::optional<Elements> sparse_indices;
  std::optional<Elements> sparse_values;
};

Layout layout_of(const Field& root, const Field& accessor) {
  Layout layout{accessor["count"].whole(), components_of(accessor), accessor["normalized"].flag(false)};
  if (layout.count > max_accessor_elements) {
    accessor.refuse(fmt::format("has {} elements, and the limit is {}", layout.count, max_accessor_elements));
  }
  const Field type = accessor["componentType"];
  if (accessor["bufferView"]) layout.dense = locate(root, accessor, layout.count, layout.components, type);
  if (const Field sparse = accessor["sparse"]) {
    const auto count = static_cast<std::size_t>(sparse["count"].number({0, static_cast<double>(layout.count)}));
    layout.sparse_indices = locate(root, sparse["indices"], count, 1, sparse["indices"]["componentType"]);
    layout.sparse_values = locate(root, sparse["values"], count, layout.components, type);
  }
  return layout;
}

template <typename Value>
std::vector<Value> unpack(const Buffers& buffers, const Elements& elements, bool normalized) {
  std::vector<Value> values(elements.count * elements.components);
  const char* first = buffers.view(elements.view).data() + elements.offset;
  with_component_type(elements.component_type, [&]<typename Stored>(Stored stored) {
    if (std::is_integral_v<Value> && !std::is_unsigned_v<Stored>) {
      elements.component_type.refuse("must be an unsigned type, since it is that of indices");
    }
    Value* value = values.data();
    for (std::size_t element = 0; element < elements.count; ++element) {
      for (std::size_t component = 0; component < elements.components; ++component) {
        std::memcpy(&stored, first + element * elements.stride + component * sizeof stored, sizeof stored);
        *value++ = static_cast<Value>(+stored);
      }
    }
    if constexpr (std::is_floating_point_v<Value> && std::is_integral_v<Stored>) {
      constexpr auto one = static_cast<Value>(+std::numeric_limits<Stored>::max());
      if (normalized)
        std::ranges::for_each(values, [](Value& each) { each = std::max(each / one, static_cast<Value>(-1)); });
    }
  });
  return values;
}

template <typename Value>
std::vector<Value> read_accessor(const Field& root, const Buffers& buffers, const Field& accessor) {
  const auto [count, components, normalized, dense, sparse_indices, sparse_values] = layout_of(root, accessor);
  std::vector<Value> values =
      dense ? unpack<Value>(buffers, *dense, normalized) : std::vector<Value>(count * components);
  if (!sparse_values) return values;

  const std::vector<Value> replacements = unpack<Value>(buffers, *sparse_values, normalized);
  const Value* replacement = replacements.data();
  for (const std::size_t element : unpack<std::uint32_t>(buffers, *sparse_indices, false)) {
    if (element >= count) accessor.refuse(fmt::format("has the sparse index {}, out of range of {}", element, count));
    std::copy_n(replacement, components, &values[element * components]);
    replacement += components;
  }
  return values;
}

}  // namespace

Accessors::Accessors(Field root, const Buffers& buffers) : root_(std::move(root)), buffers_(buffers) {
  std::size_t total = 0;
  for (const Field& accessor : root_["accessors"].items()) {
    const Layout layout = layout_of(root_, accessor);
    total += layout.count * layout.components;
    if (total > max_total_numbers) {
      accessor.refuse(fmt::format("takes the accessors past the limit of {} numbers", max_total_numbers));
    }
  }
}

const Numbers& Accessors::numbers(const Field& index) const {
  if (!read_.contains(index.whole())) {
    const Field accessor = json(index);
    Numbers numbers{components_of(accessor), read_accessor<float>(root_, buffers_, accessor)};
    require_finite(numbers, accessor);
    read_[index.whole()] = std::move(numbers);
  }
  return read_.at(index.whole());
}

std::vector<std::uint32_t> Accessors::indices(const Field& index) const {
  if (components_of(json(index)) != 1) index.refuse("must be scalars of an unsigned type");
  return read_accessor<std::uint32_t>(root_, buffers_, json(index));
}

const Numbers& with_shape(const Numbers& numbers, const Field& index, std::size_t count, std::size_t fewest,
                          std::size_t most) {
  if (numbers.count() < count || numbers.components < fewest || numbers.components > most) {
    index.refuse(fmt::format("has {} elements of {} numbers, but must have {} of {}", numbers.count(),
                             numbers.components, count, most));
  }
  return numbers;
}

void require_finite(const Numbers& numbers, const Field& source) {
  if (!std::ranges::all_of(numbers.values, [](float value) { return std::isfinite(value); })) {
    source.refuse("holds a NaN or an infinity");
  }
}

}  // namespace lux::gltf
