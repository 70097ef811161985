#include "luxprobe/render/glowing_image.h"

#include <algorithm>
#include <memory>

#include "luxprobe/image/color.h"
#include "luxprobe/lights/validation.h"
#include "luxprobe/model/derived.h"
#include "luxprobe/model/light_image.h"
#include "luxprobe/scene/material_maps.h"

namespace lux {
namespace {

struct GlowingMap {
  std::shared_ptr<const MaterialMaps> maps;
  double peak;  // A map ends at 1.
};

GlowingMap glowing_map(const LightImage& image) {
  float peak = 1e-30F;
  for (const glm::vec3& texel : image.texels) peak = std::max({peak, texel.r, texel.g, texel.b});
  const auto code = [&](float value) { return 65535 * srgb_encode(value / peak) + 0.5; };
  Texels texels{image.width, image.height};
  for (const glm::vec3& texel : image.texels)
    texels.values.emplace_back(code(texel.r), code(texel.g), code(texel.b), 65535);
  const TextureMap map{
      .texture = std::make_shared<const MaterialTexture>(std::move(texels), MaterialTexture::Encoding::srgb),
      .sampler = {.wrap_u = Wrap::clamp, .wrap_v = Wrap::clamp}};
  return {std::make_shared<const MaterialMaps>(MaterialMaps{.maps = {map}}), peak};
}

}  // namespace

void show_image(const Light& light, Object& shape) {
  const glm::vec2 size = light.type == LightType::disk ? Vec2(2 * light.radius) : Vec2(light.width, light.height);
  Mesh mesh = *shape.mesh;
  std::vector<glm::vec2>& places = mesh.uv_sets.emplace_back();
  for (const Vertex& vertex : mesh.vertices)
    places.push_back(glm::vec2(vertex.position.x, -vertex.position.y) / size + 0.5F);
  const GlowingMap& map = derived<glowing_map>(light.image);
  shape.mesh = std::make_shared<const Mesh>(std::move(mesh));
  shape.maps = map.maps;
  shape.material.base_color = min(shape.material.base_color * map.peak, max_intensity);
}

}  // namespace lux
