#include "luxprobe/gltf/payload.h"

#include <tiny_gltf.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

#include "luxprobe/base/error.h"
#include "luxprobe/base/terminal.h"
#include "luxprobe/gltf/limits.h"

namespace lux::gltf {
namespace {

template <typename Item>
const Item& at(const std::vector<Item>& items, int index) {
  return items.at(static_cast<std::size_t>(index));
}

std::optional<std::size_t> optional_index(int index) {
  return index < 0 ? std::nullopt : std::optional(static_cast<std::size_t>(index));
}

// A template, since the callbacks differ between versions, and tinygltf reads the disk itself unless it gets them all.
template <typename Callbacks = tinygltf::FsCallbacks>
Callbacks callbacks_for(Fetch& fetch) {
  Callbacks callbacks{};
  callbacks.FileExists = [](const std::string&, void*) { return true; };
  callbacks.ExpandFilePath = [](const std::string& uri, void*) { return uri; };
  callbacks.ReadWholeFile = [](std::vector<unsigned char>* bytes, std::string*, const std::string& uri, void* context) {
    const std::string_view fetched = (*static_cast<Fetch*>(context))(uri);
    const auto* first = reinterpret_cast<const unsigned char*>(fetched.data());
    bytes->assign(first, first + fetched.size());
    return true;
  };
  callbacks.WriteWholeFile = [](auto*, const auto&, const auto&, void*) { return false; };
  if constexpr (requires { callbacks.GetFileSizeInBytes; }) {
    // It only feeds tinygltf's limit on a file's size, and `fetch` has its own.
    callbacks.GetFileSizeInBytes = [](auto*, auto*, const auto&, void*) { return true; };
  }
  callbacks.user_data = &fetch;
  return callbacks;
}

// Only the images that a visible material shows are decoded, and later.
bool keep_encoded(tinygltf::Image* image, int /*index*/, std::string* /*error*/, std::string* /*warning*/,
                  int /*width*/, int /*height*/, const unsigned char* bytes, int size, void* /*context*/) {
  image->image.assign(bytes, bytes + size);
  return true;
}

// Evenly spaced elements that are known to lie inside their buffer view.
struct Elements {
  const unsigned char* first = nullptr;
  std::size_t stride = 0;
  AccessorShape shape;
  int component_type = 0;
};

// An accessor's values: `dense`, or zeros if that is absent, and then the sparse ones on top.
struct Layout {
  std::optional<Elements> dense;
  std::optional<Elements> sparse_indices;
  std::optional<Elements> sparse_values;
};

AccessorShape shape_of(const tinygltf::Accessor& accessor) {
  const int components = tinygltf::GetNumComponentsInType(static_cast<std::uint32_t>(accessor.type));
  return {accessor.count, static_cast<std::size_t>(components)};
}

Layout layout_of(const tinygltf::Model& model, std::size_t index) {
  const auto locate = [&](int view_index, auto offset, AccessorShape shape, int component_type) {
    if (component_type < TINYGLTF_COMPONENT_TYPE_BYTE || component_type > TINYGLTF_COMPONENT_TYPE_FLOAT ||
        component_type == TINYGLTF_COMPONENT_TYPE_INT) {
      fail("/accessors/{} has the componentType {}, which glTF does not define", index, component_type);
    }
    const tinygltf::BufferView& view = at(model.bufferViews, view_index);
    const int component_bytes = tinygltf::GetComponentSizeInBytes(static_cast<std::uint32_t>(component_type));
    const std::size_t bytes = shape.components * static_cast<std::size_t>(component_bytes);
    const std::size_t stride = view.byteStride == 0 ? bytes : view.byteStride;
    if (stride < bytes) fail("/accessors/{} has elements of {} bytes, but a byteStride of {}", index, bytes, stride);
    const auto start = static_cast<std::size_t>(offset);
    const std::size_t end = shape.count == 0 ? start : start + (shape.count - 1) * stride + bytes;
    if (end > view.byteLength) {
      fail("/accessors/{} is out of range: it ends at byte {} of /bufferViews/{}, which has {}", index, end, view_index,
           view.byteLength);
    }
    return Elements{at(model.buffers, view.buffer).data.data() + view.byteOffset + start, stride, shape,
                    component_type};
  };

  const tinygltf::Accessor& accessor = model.accessors.at(index);
  const AccessorShape shape = shape_of(accessor);
  if (shape.count > max_accessor_elements) {
    fail("/accessors/{} has {} elements, and the limit is {}", index, shape.count, max_accessor_elements);
  }
  Layout layout;
  if (accessor.bufferView >= 0) {
    layout.dense = locate(accessor.bufferView, accessor.byteOffset, shape, accessor.componentType);
  }
  if (const auto& sparse = accessor.sparse; sparse.isSparse) {
    const auto count = static_cast<std::size_t>(sparse.count);
    layout.sparse_indices =
        locate(sparse.indices.bufferView, sparse.indices.byteOffset, {count, 1}, sparse.indices.componentType);
    layout.sparse_values =
        locate(sparse.values.bufferView, sparse.values.byteOffset, {count, shape.components}, accessor.componentType);
  }
  return layout;
}

template <typename Value, typename Stored>
std::vector<Value> unpack_as(const Elements& elements, bool normalized) {
  const auto [count, components] = elements.shape;
  std::vector<Value> values(count * components);
  for (std::size_t element = 0; element < count; ++element) {
    for (std::size_t component = 0; component < components; ++component) {
      Stored stored{};
      std::memcpy(&stored, elements.first + element * elements.stride + component * sizeof stored, sizeof stored);
      values[element * components + component] = static_cast<Value>(+stored);
    }
  }
  if constexpr (std::is_floating_point_v<Value> && std::is_integral_v<Stored>) {
    constexpr auto one = static_cast<Value>(+std::numeric_limits<Stored>::max());
    if (normalized) std::ranges::for_each(values, [](Value& value) { value = std::max(value / one, Value{-1}); });
  }
  return values;
}

std::vector<float> unpack_floats(const Elements& elements, bool normalized) {
  switch (elements.component_type) {
    case TINYGLTF_COMPONENT_TYPE_BYTE:
      return unpack_as<float, std::int8_t>(elements, normalized);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
      return unpack_as<float, std::uint8_t>(elements, normalized);
    case TINYGLTF_COMPONENT_TYPE_SHORT:
      return unpack_as<float, std::int16_t>(elements, normalized);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
      return unpack_as<float, std::uint16_t>(elements, normalized);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
      return unpack_as<float, std::uint32_t>(elements, normalized);
    default:
      return unpack_as<float, float>(elements, normalized);
  }
}

std::vector<std::uint32_t> unpack_indices(const Elements& elements, std::size_t accessor) {
  switch (elements.shape.components == 1 ? elements.component_type : 0) {
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
      return unpack_as<std::uint32_t, std::uint8_t>(elements, false);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
      return unpack_as<std::uint32_t, std::uint16_t>(elements, false);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
      return unpack_as<std::uint32_t, std::uint32_t>(elements, false);
    default:
      fail("/accessors/{} holds indices, which must be scalars of an unsigned type", accessor);
  }
}

template <typename Unpack>
auto read_accessor(const tinygltf::Model& model, std::size_t index, const Unpack& unpack) {
  const Layout layout = layout_of(model, index);
  const auto [count, components] = shape_of(model.accessors[index]);
  using Values = decltype(unpack(*layout.dense));
  Values values = layout.dense ? unpack(*layout.dense) : Values(count * components);
  if (!layout.sparse_values) return values;

  const Values replacements = unpack(*layout.sparse_values);
  const auto* replacement = replacements.data();
  for (const std::size_t element : unpack_indices(*layout.sparse_indices, index)) {
    if (element >= count) fail("/accessors/{} has the sparse index {}, out of range of {}", index, element, count);
    std::copy_n(replacement, components, &values[element * components]);
    replacement += components;
  }
  return values;
}

}  // namespace

Payload::Payload(const std::string& json, Fetch fetch) : model_(std::make_unique<tinygltf::Model>()) {
  tinygltf::TinyGLTF loader;
  loader.SetFsCallbacks(callbacks_for(fetch));
  loader.SetImageLoader(keep_encoded, nullptr);
  std::string error;
  std::string warning;
  const auto size = static_cast<unsigned>(json.size());
  if (!loader.LoadASCIIFromString(model_.get(), &error, &warning, json.data(), size, "")) {
    fail("{:.200}", printable(error.substr(0, error.find('\n'))));
  }
  for (std::size_t accessor = 0; accessor < model_->accessors.size(); ++accessor) layout_of(*model_, accessor);
}

Payload::~Payload() = default;

AccessorShape Payload::shape(std::size_t accessor) const { return shape_of(model_->accessors.at(accessor)); }

std::vector<float> Payload::floats(std::size_t accessor) const {
  const bool normalized = model_->accessors.at(accessor).normalized;
  std::vector<float> values =
      read_accessor(*model_, accessor, [&](const Elements& elements) { return unpack_floats(elements, normalized); });
  if (!std::ranges::all_of(values, [](float value) { return std::isfinite(value); })) {
    fail("/accessors/{} holds a NaN or an infinity", accessor);
  }
  return values;
}

std::vector<std::uint32_t> Payload::indices(std::size_t accessor) const {
  return read_accessor(*model_, accessor, [&](const Elements& elements) { return unpack_indices(elements, accessor); });
}

std::vector<Primitive> Payload::primitives(std::size_t mesh) const {
  std::vector<Primitive> primitives;
  for (const tinygltf::Primitive& primitive : model_->meshes.at(mesh).primitives) {
    if (primitive.mode > TINYGLTF_MODE_TRIANGLE_FAN) {
      fail("/meshes/{} has a primitive of mode {}, which glTF does not define", mesh, primitive.mode);
    }
    primitives.push_back({.mode = static_cast<Primitive::Mode>(primitive.mode),
                          .attributes = primitive.attributes,
                          .indices = optional_index(primitive.indices),
                          .material = optional_index(primitive.material),
                          .has_morph_targets = !primitive.targets.empty()});
  }
  return primitives;
}

TextureSource Payload::texture(std::size_t texture) const {
  const tinygltf::Texture& source = model_->textures.at(texture);
  const tinygltf::Sampler sampler = source.sampler < 0 ? tinygltf::Sampler() : at(model_->samplers, source.sampler);
  return {optional_index(source.source), sampler.magFilter, sampler.minFilter, sampler.wrapS, sampler.wrapT};
}

std::string_view Payload::encoded_image(std::size_t image) const {
  const std::vector<unsigned char>& bytes = model_->images.at(image).image;
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

}  // namespace lux::gltf
