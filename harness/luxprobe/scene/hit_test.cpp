// From a hit to a surface: textures, frames and sides.
#include "luxprobe/scene/hit.h"

#include <gmock/gmock.h>

#include <cmath>

#include "luxprobe/scene/tangents.h"

namespace lux {
namespace {

MATCHER_P3(is_about, x, y, z, "") { return distance(Vec3(arg), Vec3(x, y, z)) < 1e-3; }

std::shared_ptr<const MaterialTexture> texture_of(
    int width, const std::vector<Rgba>& values,
    MaterialTexture::Encoding encoding = MaterialTexture::Encoding::linear) {
  Texels texels{width, static_cast<int>(values.size()) / width};
  for (const Rgba& value : values) texels.values.emplace_back(value * 65535.0 + 0.5);
  return std::make_shared<MaterialTexture>(texels, encoding);
}

TEST(Texture, WrapsAndFilters) {
  const auto ramp = texture_of(4, {Rgba(0), Rgba(0.2), Rgba(0.4), Rgba(0.6)});
  const auto at = [&](double u, Filter filter, Wrap wrap) {
    return ramp->sample({.magnify = filter, .wrap_u = wrap}, {.uv = {u, 0.5}}).r;
  };
  EXPECT_DOUBLE_EQ(at(0.3, Filter::nearest, Wrap::repeat), 0.2);
  EXPECT_DOUBLE_EQ(at(-0.3, Filter::nearest, Wrap::repeat), 0.4);
  EXPECT_DOUBLE_EQ(at(-0.3, Filter::nearest, Wrap::mirror), 0.2);
  EXPECT_DOUBLE_EQ(at(1.3, Filter::nearest, Wrap::mirror), 0.4);
  EXPECT_DOUBLE_EQ(at(1e30, Filter::nearest, Wrap::clamp), 0.6);
  EXPECT_DOUBLE_EQ(at(0.5, Filter::linear, Wrap::repeat), 0.3);
  EXPECT_DOUBLE_EQ(at(0, Filter::linear, Wrap::repeat), 0.3);
  EXPECT_DOUBLE_EQ(at(0, Filter::linear, Wrap::clamp), 0);
}

TEST(Texture, SmallerLevelsAverageLightAndLoseNoTexel) {
  const auto stripes = texture_of(3, {Rgba(0), Rgba(0), Rgba(1)}, MaterialTexture::Encoding::srgb);
  const auto across = [&](double texels, MipFilter mip) {
    return stripes->sample({.mip = mip}, {.uv = {0.5, 0.5}, .per_pixel_y = {texels / 3, 0}}).g;
  };
  EXPECT_NEAR(across(50, MipFilter::linear), 1.0 / 3, 1e-4);
  EXPECT_NEAR(across(std::sqrt(2), MipFilter::linear), 1.0 / 6, 1e-4);
  EXPECT_EQ(across(1.3, MipFilter::nearest), 0);
  EXPECT_EQ(across(50, MipFilter::none), 0);
}

// A triangle in the plane z = 0 that faces the camera, with its texture upright and one metre a side.
class Triangle : public testing::Test {
 protected:
  Triangle() {
    for (const Vec3& corner : {Vec3(0, 0, 0), Vec3(1, 0, 0), Vec3(0, 1, 0)}) {
      mesh->vertices.push_back({corner, glm::vec3(0), glm::vec4(0)});
    }
    scene.objects.push_back({.mesh = mesh, .maps = maps});
  }

  void add_map(MapRole role, const Rgba& texel) { maps->maps.push_back({role, texture_of(1, {texel})}); }
  TexturedPoint seen() const { return resolve(scene, {0, 0, {0.125, 0.25}}, {48, 32}); }

  std::shared_ptr<Mesh> mesh =
      std::make_shared<Mesh>(Mesh{.indices = {0, 1, 2}, .uv_sets = {{{0, 1}, {1, 1}, {0, 0}}}});
  std::shared_ptr<MaterialMaps> maps = std::make_shared<MaterialMaps>();
  Scene scene;
};

TEST_F(Triangle, MapsAndVertexColoursMultiplyTheMaterial) {
  scene.objects[0].material = {.base_color = {1, 0.5, 1}, .emissive = {10, 10, 10}, .metallic = 1, .roughness = 0.5};
  mesh->colors = {{1, 1, 0, 1}, {1, 1, 1, 1}, {1, 1, 0, 1}};
  add_map(MapRole::base_color, {0.2, 0.4, 0.8, 1});
  add_map(MapRole::metallic_roughness, {1, 0.4, 0.6, 1});
  add_map(MapRole::emissive, {0, 0.2, 1, 1});
  const auto [point, material, coverage, transmission] = seen();
  EXPECT_THAT(point.position, is_about(0.125, 0.25, 0));
  EXPECT_THAT(material.base_color, is_about(0.2, 0.2, 0.1));
  EXPECT_THAT(material.emissive, is_about(0, 2, 10));
  EXPECT_DOUBLE_EQ(material.roughness, 0.2);
  EXPECT_DOUBLE_EQ(material.metallic, 0.6);
}

TEST_F(Triangle, ANormalMapLeansRightAndUpAndMirrorsWithItsMesh) {
  add_map(MapRole::normal, Rgba(Vec3(0.36, 0.48, 0.8) / 2.0 + 0.5, 1));
  for (const bool has_tangents : {false, true}) {
    for (Vertex& vertex : mesh->vertices) vertex.tangent = has_tangents ? glm::vec4(1, 0, 0, 1) : glm::vec4(0);
    scene.objects[0].transform[0].x = 1;
    EXPECT_THAT(seen().point.normal, is_about(0.36, 0.48, 0.8));
    scene.objects[0].transform[0].x = -3;
    EXPECT_THAT(seen().point.normal, is_about(-0.36, 0.48, 0.8));
  }
  scene.camera.position.z = -5;
  scene.objects[0].back = Back::lit;
  EXPECT_THAT(seen().point.normal, is_about(0.36, -0.48, -0.8));
}

TEST_F(Triangle, TangentsAreSmoothedAcrossEqualVerticesButNotAcrossAMirror) {
  // A second triangle to the left of the first, with vertices of its own. Its texture leans, or is mirrored.
  for (const Vec3& corner : {Vec3(0, 0, 0), Vec3(0, 1, 0), Vec3(-1, 0, 0)}) mesh->vertices.push_back({corner});
  for (Vertex& vertex : mesh->vertices) vertex.normal = {0, 0, 1};
  mesh->indices = {0, 1, 2, 3, 4, 5};
  mesh->uv_sets = {{{0, 1}, {1, 1}, {0, 0}, {0, 1}, {0, 0}, {-1, 0}}};
  add_tangents(*mesh, {});
  EXPECT_THAT(mesh->vertices[0].tangent, is_about(std::cos(pi / 8), std::sin(pi / 8), 0));
  EXPECT_EQ(mesh->vertices[3].tangent, mesh->vertices[0].tangent);

  mesh->uv_sets[0][5] = {1, 1};
  add_tangents(*mesh, {});
  EXPECT_EQ(mesh->vertices[0].tangent, glm::vec4(0));
  EXPECT_EQ(mesh->vertices[1].tangent, glm::vec4(1, 0, 0, 1));
  EXPECT_EQ(mesh->vertices[5].tangent, glm::vec4(-1, 0, 0, -1));
}

TEST_F(Triangle, NormalsStaySquareToAnUnevenlyScaledSurface) {
  for (Vertex& vertex : mesh->vertices) vertex.normal = {1, 0, 1};
  scene.objects[0].transform[0].x = 0.75;
  EXPECT_THAT(seen().point.normal, is_about(0.8, 0, 0.6));
}

TEST_F(Triangle, AnisotropyTurnsTheTangent) {
  maps->anisotropy_radians = pi / 4;
  add_map(MapRole::anisotropy, {1, 1, 1, 1});
  EXPECT_THAT(seen().point.tangent, is_about(0, 1, 0));
}

TEST_F(Triangle, APixelAveragesAllOfTheTextureThatItCovers) {
  maps->maps.push_back({MapRole::base_color, texture_of(4, {Rgba(1), Rgba(0), Rgba(0), Rgba(0)})});
  const auto with_pixels_of = [&](double metres) {
    scene.camera.orthographic_height = metres * scene.camera.height;
    return seen().material.base_color.r;
  };
  EXPECT_NEAR(with_pixels_of(0.25), 1, 1e-4);
  EXPECT_NEAR(with_pixels_of(1), 0.25, 1e-4);
}

}  // namespace
}  // namespace lux
