#include "luxprobe/scene/hit.h"

#include <array>
#include <cmath>
#include <glm/matrix.hpp>

#include "luxprobe/scene/tangents.h"

namespace lux {
namespace {

Vec3 unit_or(const Vec3& vector, const Vec3& fallback) {
  return dot(vector, vector) > 0 ? normalize(vector) : fallback;
}

// The part of `vector` that is square to `normal`, at unit length; any such direction if it has no such part.
Vec3 square_to(const Vec3& normal, const Vec3& vector) {
  const Vec3 part = vector - normal * dot(normal, vector);
  if (dot(part, part) > 1e-12 * dot(vector, vector)) return normalize(part);
  return normalize(cross(normal, std::abs(normal.y) < 0.9 ? Vec3(0, -1, 0) : Vec3(0, 0, 1)));
}

// A point of a triangle, in world space.
class TrianglePoint {
 public:
  TrianglePoint(const Object& object, const Hit& hit)
      : mesh_(*object.mesh), axes_(object.transform), weights_(hit.weights) {
    std::array<Vec3, 3> corners{};
    for (std::size_t i = 0; i < 3; ++i) {
      indices_[i] = mesh_.indices[3 * std::size_t{hit.triangle} + i];
      corners[i] = mesh_.vertices[indices_[i]].position;
    }
    edges_ = {axes_ * (corners[1] - corners[0]), axes_ * (corners[2] - corners[0])};
    position_ = Vec3(object.transform * glm::dvec4(corners[0], 1)) + edges_ * weights_;
    handedness_ = determinant(axes_) < 0 ? -1 : 1;
    face_normal_ = unit_or(cross(edges_[0], edges_[1]) * handedness_, {0, 0, 1});
  }

  const Vec3& position() const { return position_; }
  const Vec3& face_normal() const { return face_normal_; }

  Vec3 normal() const {
    const Vec3 local = blend([&](std::uint32_t i) { return Vec3(mesh_.vertices[i].normal); });
    return unit_or(normal_matrix(axes_) * local, face_normal_);
  }

  Rgba color() const {
    return mesh_.colors.empty() ? Rgba(1) : blend([&](std::uint32_t i) { return Rgba(mesh_.colors[i]); });
  }

  // The tangent, the bitangent and `normal`. Where the mesh has no tangents, they follow the right and the top of
  // `map`.
  glm::dmat3 frame(const Vec3& normal, const TextureMap* map) const {
    const glm::dvec4 given = blend([&](std::uint32_t i) { return glm::dvec4(mesh_.vertices[i].tangent); });
    Vec3 right = axes_ * Vec3(given);
    Vec3 up = cross(normal, right) * given.w * handedness_;
    if (right == Vec3(0) && map != nullptr) {
      const glm::dmat2x3 axes = texture_axes(edges_, uv_edges(*map));
      right = axes[0];
      up = axes[1];
    }
    const Vec3 tangent = square_to(normal, right);
    const Vec3 bitangent = cross(normal, tangent);
    return {tangent, dot(bitangent, up) < 0 ? -bitangent : bitangent, normal};
  }

  // How the weights change from this pixel to the one on its right, and to the one below.
  glm::dmat2 weights_per_pixel(const Camera& camera, const Vec2& pixel) const {
    const Vec3 area = cross(edges_[0], edges_[1]);
    const auto weights_at = [&](const Vec2& place) {
      const Ray ray = camera_ray(camera, place);
      const Vec3 start = ray.origin - position_;
      const Vec3 offset = start - ray.direction * (dot(start, area) / dot(ray.direction, area));
      return Vec2(dot(cross(offset, edges_[1]), area), dot(cross(edges_[0], offset), area)) / dot(area, area);
    };
    const Vec2 here = weights_at(pixel);
    return {weights_at(pixel + Vec2(1, 0)) - here, weights_at(pixel + Vec2(0, 1)) - here};
  }

  Rgba sample(const TextureMap& map, const glm::dmat2& weights_per_pixel) const {
    const glm::dmat2 edges = uv_edges(map);
    const glm::dmat2 per_pixel = edges * weights_per_pixel;
    return map.texture->sample(map.sampler, {uv(map, 0) + edges * weights_, per_pixel[0], per_pixel[1]});
  }

 private:
  template <typename AtVertex>
  std::invoke_result_t<AtVertex, std::uint32_t> blend(const AtVertex& at) const {
    const auto first = at(indices_[0]);
    return first + (at(indices_[1]) - first) * weights_.x + (at(indices_[2]) - first) * weights_.y;
  }

  Vec2 uv(const TextureMap& map, std::size_t corner) const { return texture_place(mesh_, map, indices_[corner]); }
  glm::dmat2 uv_edges(const TextureMap& map) const { return {uv(map, 1) - uv(map, 0), uv(map, 2) - uv(map, 0)}; }

  const Mesh& mesh_;
  glm::dmat3 axes_;
  Vec2 weights_;
  std::array<std::uint32_t, 3> indices_{};
  glm::dmat2x3 edges_{0};
  Vec3 position_{0};
  Vec3 face_normal_{0};
  double handedness_ = 1;  // -1 under a mirror.
};

// What the maps decide. The directions are in the tangent frame.
struct Mapped {
  Material& material;
  double alpha = 1;
  double transmission = 0;
  double grain_radians = 0;
  Vec3 normal{0, 0, 1};
  Vec3 coat_normal{0, 0, 1};
};

Vec3 normal_in(const Rgb& texel, double scale) {
  return unit_or((2.0 * texel - 1.0) * Vec3(scale, scale, 1), {0, 0, 1});
}

void apply(MapRole role, const Rgba& texel, const MaterialMaps& maps, Mapped& mapped) {
  Material& material = mapped.material;
  const Rgb color(texel);
  switch (role) {
    case MapRole::base_color:
      material.base_color *= color;
      mapped.alpha *= texel.a;
      break;
    case MapRole::metallic_roughness:
      material.roughness *= texel.g;
      material.metallic *= texel.b;
      break;
    case MapRole::normal:
      mapped.normal = normal_in(color, maps.normal_scale);
      break;
    case MapRole::emissive:
      material.emissive *= color;
      break;
    case MapRole::specular:
      material.specular *= texel.a;
      break;
    case MapRole::specular_color:
      if (material.f0) *material.f0 *= color;
      break;
    case MapRole::clearcoat:
      material.clearcoat *= texel.r;
      break;
    case MapRole::clearcoat_roughness:
      material.clearcoat_roughness *= texel.g;
      break;
    case MapRole::clearcoat_normal:
      mapped.coat_normal = normal_in(color, maps.clearcoat_normal_scale);
      break;
    case MapRole::anisotropy:
      mapped.grain_radians += std::atan2(2 * texel.g - 1, 2 * texel.r - 1);
      material.anisotropy *= texel.b;
      break;
    case MapRole::sheen_color:
      material.sheen_color *= color;
      break;
    case MapRole::sheen_roughness:
      material.sheen_roughness *= texel.a;
      break;
    case MapRole::diffuse_transmission:
      material.diffuse_transmission *= texel.a;
      break;
    case MapRole::diffuse_transmission_color:
      material.diffuse_transmission_color *= color;
      break;
    case MapRole::transmission:
      mapped.transmission *= texel.r;
      break;
    case MapRole::specular_glossiness:
      if (material.f0) *material.f0 *= color;
      material.roughness = 1 - (1 - material.roughness) * texel.a;
      break;
  }
}

}  // namespace

TexturedPoint resolve(const Scene& scene, const Hit& hit, const Vec2& pixel) {
  const Object& object = scene.objects[static_cast<std::size_t>(hit.object)];
  const TrianglePoint triangle(object, hit);
  static const MaterialMaps no_maps;
  const MaterialMaps& maps = object.maps ? *object.maps : no_maps;
  TexturedPoint result{.material = object.material};
  Material& material = result.material;
  // Just outside a triangle's edge, a blend can pass its corners' values.
  const Rgba tint = clamp(triangle.color(), 0.0, 1.0);
  material.base_color *= Rgb(tint);
  Mapped mapped{material, maps.alpha * tint.a, maps.transmission, maps.anisotropy_radians};

  Vec3 normal = triangle.normal();
  const glm::dmat3 frame = triangle.frame(normal, maps.tangent_guide());
  Vec3 tangent = frame[0];
  if (!maps.maps.empty() || maps.anisotropy_radians != 0) {
    const glm::dmat2 per_pixel = triangle.weights_per_pixel(scene.camera, pixel);
    for (const TextureMap& map : maps.maps)
      apply(map.role, clamp(triangle.sample(map, per_pixel), 0.0, 1.0), maps, mapped);
    normal = frame * mapped.normal;
    tangent = square_to(normal, frame * Vec3(std::cos(mapped.grain_radians), std::sin(mapped.grain_radians), 0));
  }

  const bool reversed =
      object.back == Back::lit && dot(triangle.face_normal(), view_from(scene.camera, triangle.position())) < 0;
  const double side = reversed ? -1 : 1;
  if (material.clearcoat > 0 && mapped.coat_normal != mapped.normal) {
    material.clearcoat_normal = side * (frame * mapped.coat_normal);
  }
  // glTF lets the specular colour pass 1, and clamps only its product with the texture.
  if (material.f0) material.f0 = min(*material.f0, 1.0);
  material.diffuse *= 1 - mapped.transmission;
  result.point = {triangle.position(), side * normal, tangent, hit.object};
  result.coverage = maps.blended ? mapped.alpha : 1;
  result.transmission = mapped.transmission;
  return result;
}

}  // namespace lux
