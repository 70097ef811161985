// The bulk of a file, as tinygltf loads it: buffers, accessors, meshes, textures and their images.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tinygltf {
class Model;
}

namespace lux::gltf {

struct AccessorShape {
  std::size_t count = 0;
  std::size_t components = 0;
};

struct Primitive {
  enum class Mode { points, lines, line_loop, line_strip, triangles, triangle_strip, triangle_fan };

  Mode mode = Mode::triangles;
  std::map<std::string, int> attributes;  // Accessors, by names such as "POSITION".
  std::optional<std::size_t> indices;     // An accessor.
  std::optional<std::size_t> material;
  bool has_morph_targets = false;
};

struct TextureSource {
  std::optional<std::size_t> image;
  // OpenGL's constants. A filter that the file leaves open is -1.
  int mag_filter = -1;
  int min_filter = -1;
  int wrap_s = 0;
  int wrap_t = 0;
};

// The bytes that a URI stands for. They need last only until the next call.
using Fetch = std::function<std::string_view(const std::string& uri)>;

class Payload {
 public:
  // `json` holds only the lists named above. A `uri` in it that is not a data URI is passed to `fetch`.
  // Refuses an accessor that leaves its buffer view.
  Payload(const std::string& json, Fetch fetch);
  ~Payload();
  Payload(const Payload&) = delete;
  Payload& operator=(const Payload&) = delete;

  AccessorShape shape(std::size_t accessor) const;
  // Packed, with sparse values in place and normalised integers as fractions. Refuses a value that is not finite.
  std::vector<float> floats(std::size_t accessor) const;
  std::vector<std::uint32_t> indices(std::size_t accessor) const;

  std::vector<Primitive> primitives(std::size_t mesh) const;
  TextureSource texture(std::size_t texture) const;
  // As in the file: PNG or JPEG.
  std::string_view encoded_image(std::size_t image) const;

 private:
  std::unique_ptr<tinygltf::Model> model_;
};

}  // namespace lux::gltf
