#include "luxprobe/gltf/textures.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>

#include "luxprobe/base/error.h"
#include "luxprobe/base/parallel.h"
#include "luxprobe/base/terminal.h"
#include "luxprobe/gltf/limits.h"
#include "luxprobe/image/read.h"

namespace lux::gltf {
namespace {

// The numbers are OpenGL's constants.
Sampler sampler_of(const Field& json) {
  const auto choose = []<typename Choice>(const Field& field, std::size_t fallback,
                                          const std::map<std::size_t, Choice>& choices) {
    const std::size_t constant = field.whole(fallback);
    if (!choices.contains(constant)) field.refuse(fmt::format("is the unknown constant {}", constant));
    return choices.at(constant);
  };
  const std::map<std::size_t, Wrap> wraps{{10497, Wrap::repeat}, {33648, Wrap::mirror}, {33071, Wrap::clamp}};
  const std::map<std::size_t, std::pair<Filter, MipFilter>> filters{
      {9728, {Filter::nearest, MipFilter::none}},    {9729, {Filter::linear, MipFilter::none}},
      {9984, {Filter::nearest, MipFilter::nearest}}, {9985, {Filter::linear, MipFilter::nearest}},
      {9986, {Filter::nearest, MipFilter::linear}},  {9987, {Filter::linear, MipFilter::linear}}};
  const auto [minify, mip] = choose(json["minFilter"], 9987, filters);
  return {choose(json["magFilter"], 9729, filters).first, minify, mip, choose(json["wrapS"], 10497, wraps),
          choose(json["wrapT"], 10497, wraps)};
}

// Scales the coordinates, turns them anticlockwise (and so the image clockwise), then moves them.
glm::dmat3x2 uv_transform_of(const Field& transform) {
  const std::vector<double> offset = transform["offset"].numbers({0, 0});
  const std::vector<double> scale = transform["scale"].numbers({1, 1});
  const double angle = transform["rotation"].number(0);
  return {scale[0] * Vec2(std::cos(angle), -std::sin(angle)), scale[1] * Vec2(std::sin(angle), std::cos(angle)),
          Vec2(offset[0], offset[1])};
}

std::string name_of_image(const Document& document, std::size_t image) {
  const Field json = document.root()["images"].item(image);
  const std::string_view uri = json["uri"].text("data:");
  return fmt::format("{} '{:.200}'", json.place(), printable(uri.starts_with("data:") ? json["name"].text("") : uri));
}

Texels texels_of(const Image& image) {
  Texels texels{image.layout.width(), image.layout.height(), std::vector<glm::u16vec4>(image.layout.pixels())};
  const std::uint8_t* bytes = image.row(0);
  if (image.layout.type() == SampleType::code16) {
    std::memcpy(texels.values.data(), bytes, image.layout.bytes());
    return texels;
  }
  for (glm::u16vec4& value : texels.values) {
    value = glm::ivec4(bytes[0], bytes[1], bytes[2], bytes[3]) * (65535 / 255);
    bytes += 4;
  }
  return texels;
}

}  // namespace

std::optional<TextureMap> TextureReader::map(const Field& info, MapRole role, MaterialTexture::Encoding encoding) {
  const Field root = document_.root();
  const Field json = root["textures"].item(info["index"].whole());
  if (!json) info["index"].refuse("is out of range");
  const Field webp = json.extension("EXT_texture_webp")["source"];
  const std::optional<std::size_t> image = (webp ? webp : json["source"]).index();
  const bool is_ktx2 = image ? document_.buffers().image(*image).starts_with("\xABKTX 20")
                             : static_cast<bool>(json.extension("KHR_texture_basisu"));
  if (is_ktx2 || !image) {
    left_out_.insert(fmt::format("{} (their factors stand in)",
                                 is_ktx2 ? "KTX2 textures" : "textures with no PNG, JPEG or WebP image"));
    return std::nullopt;
  }

  const Field transform = info.extension("KHR_texture_transform");
  const Field uv_set = transform["texCoord"] ? transform["texCoord"] : info["texCoord"];
  uv_set.number(0, {0, max_uv_sets - 1});
  // An absent field gives every default.
  const Field sampler = root["samplers"].item(json["sampler"].whole(root["samplers"].size()));
  return TextureMap{role, texture(*image, encoding), sampler_of(sampler), uv_set.whole(0), uv_transform_of(transform)};
}

std::shared_ptr<const MaterialTexture> TextureReader::texture(std::size_t image, MaterialTexture::Encoding encoding) {
  std::shared_ptr<const MaterialTexture>& texture = textures_[{image, encoding}];
  if (texture) return texture;

  const std::string name = name_of_image(document_, image);
  const std::string_view bytes = document_.buffers().image(image);
  const ImageReader reader(bytes, name);
  const ImageLayout& layout = reader.parts().front();
  if (!std::ranges::all_of(reader.parts(), is_code, &ImageLayout::type)) {
    fail("{} must hold 8-bit or 16-bit codes, as a PNG, JPEG or WebP does", name);
  }
  if (layout.width() > max_texture_side || layout.height() > max_texture_side) {
    fail("{} is {}x{}, and the limit is {} texels a side", name, layout.width(), layout.height(), max_texture_side);
  }
  texels_ += layout.pixels();
  if (texels_ > max_total_texels) fail("{} takes the textures past the limit of {} texels", name, max_total_texels);
  const Texels stand_in{1, 1, {glm::u16vec4(0)}};
  pending_.push_back({bytes, name, encoding, std::make_shared<MaterialTexture>(stand_in, encoding)});
  return texture = pending_.back().texture;
}

void TextureReader::decode() {
  parallel_for(pending_.size(), [&](std::size_t index) {
    const auto& [bytes, name, encoding, texture] = pending_[index];
    *texture = MaterialTexture(texels_of(decode_image(bytes, name)), encoding);
  });
  pending_.clear();
}

}  // namespace lux::gltf
