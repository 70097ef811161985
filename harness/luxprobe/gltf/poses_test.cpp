// What moves and multiplies a mesh: skins, morph targets and instances; and which material it gets.
#include <gmock/gmock.h>

#include <cstdint>
#include <string>
#include <vector>

#include "luxprobe/gltf/test_file.h"

namespace lux::gltf {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const std::vector<float> one_triangle{0, 0, 0, 1, 0, 0, 0, 1, 0};

std::vector<Vec3> in_world(const Object& object) {
  std::vector<Vec3> corners;
  for (const glm::vec3& corner : corners_of(object)) corners.emplace_back(object.transform * glm::dvec4(corner, 1));
  return corners;
}

class Skin : public testing::Test {
 protected:
  Skin() {
    file.accessor(one_triangle, 3);
    file.accessor<float>({0.6F, 0, 0.8F, 0.6F, 0, 0.8F, 0.6F, 0, 0.8F}, 3);
    file.accessor<std::uint8_t>({0, 9, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0}, 4);
    file.accessor<float>({1, 0, 0, 0, 1, 0, 0, 0, 0.25, 0, 0, 0}, 4);
    file.accessor<std::uint8_t>({0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1}, 4);
    file.accessor<float>({0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0.25}, 4);
    // The second joint was bound at x = 1.
    file.accessor<float>({1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0,  0, 0, 1,  //
                          1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -1, 0, 0, 1},
                         16);
  }

  // The first joint has the members `root`, and the second is 1 along its X and 2 along its Z.
  static std::string scene(const std::string& root, const std::string& joints = "1, 2") {
    return mesh_scene(R"("attributes": {"POSITION": 0, "NORMAL": 1, "JOINTS_0": 2, "WEIGHTS_0": 3,
                                        "JOINTS_1": 4, "WEIGHTS_1": 5})") +
           R"(, "skins": [{"inverseBindMatrices": 6, "joints": [)" + joints + R"(]}],
           "nodes": [{"mesh": 0, "skin": 0, "translation": [50, 0, 0], "scale": [-1, 1, 1]},
                     {"children": [2], )" +
           root + R"(}, {"translation": [1, 0, 2]}])";
  }

  TestFile file;
};

TEST_F(Skin, BlendsAllItsSetsOfJointsAndIgnoresItsNode) {
  const Object object = file.load(scene(R"("translation": [0, 5000000.25, 0])")).objects.at(0);
  EXPECT_THAT(in_world(object), ElementsAre(is_at(0, 5000000.25, 0), is_at(1, 5000000.25, 2), is_at(0, 5000001.25, 1)));
}

TEST_F(Skin, KeepsItsNormalsAndItsFrontUnderAnUnevenMirror) {
  const Object object = file.load(scene(R"("scale": [-0.5625, 1, 1])")).objects.at(0);
  EXPECT_THAT(object.mesh->vertices[0].normal, is_at(-0.8, 0, 0.6));
  EXPECT_THAT(object.mesh->indices, ElementsAre(0, 2, 1));
}

TEST_F(Skin, RefusesJointsThatItLacks) {
  EXPECT_THAT(file.error(scene(R"("name": "")", "1")), HasSubstr("has the joint 1, which is out of range"));
  EXPECT_THAT(file.error(scene(R"("name": "")", "1, 2, 0")), HasSubstr("inverseBindMatrices has 2 elements"));
  EXPECT_THAT(file.error(scene(R"("name": "")", "1, 7")), HasSubstr("/skins/0/joints/1 is 7"));
  EXPECT_THAT(file.error(scene(R"("name": "")", "")), HasSubstr("has no joints"));
}

class Morph : public testing::Test {
 protected:
  Morph() {
    file.accessor(one_triangle, 3);
    file.accessor<float>({1, 0, 0, 0, 0, 0, 0, 0, 0}, 3);
    file.accessor<float>({0, 0, 4, 0, 0, 0, 0, 0, 0}, 3);
    file.accessor<float>({0, 2}, 1);
  }

  // Two targets, which move the first corner by 1 along X and by 4 along Z.
  static std::string scene(const std::string& more) {
    return R"("nodes": [{"mesh": 0}], "meshes": [{"weights": [0.5, 0.25], "primitives":
        [{"attributes": {"POSITION": 0}, "targets": [{"POSITION": 1}, {"POSITION": 2}]}]}], )" +
           more;
  }

  // Halfway through two keys.
  Vec3 animated(const std::string& target, const std::string& interpolation, const std::vector<float>& keys) {
    const std::string animation = fmt::format(
        R"("animations": [{{"channels": [{{"sampler": 0, "target": {{{}}}}}],
           "samplers": [{{"input": 3, "output": {}, "interpolation": "{}"}}]}}])",
        target, file.accessor(keys, 1), interpolation);
    return corners_of(file.load(scene(animation), {.seconds = 1}).objects.at(0))[0];
  }

  TestFile file;
};

TEST_F(Morph, TakesItsNodesWeightsOrElseItsMeshs) {
  const Contents contents =
      file.load(scene(R"("nodes": [{"mesh": 0, "children": [1]}, {"mesh": 0, "weights": [-2, 0]}])"));
  EXPECT_THAT(corners_of(contents.objects.at(0))[0], is_at(0.5, 0, 1));
  EXPECT_THAT(corners_of(contents.objects.at(1))[0], is_at(-2, 0, 0));
  EXPECT_THAT(file.error(scene(R"("nodes": [{"mesh": 0, "weights": [1]}])")), HasSubstr("/nodes/0/weights has 1"));
}

TEST_F(Morph, HasAKeyOfWeightsForEachTime) {
  const std::string weights = R"("node": 0, "path": "weights")";
  EXPECT_THAT(animated(weights, "LINEAR", {0, 1, 1, 0.5}), is_at(0.5, 0, 3));
  // Each key has both in-tangents, both values, then both out-tangents. Halfway, a tangent adds span / 8 of itself.
  EXPECT_THAT(animated(weights, "CUBICSPLINE", {9, 9, 0, 0, 2, 0, 0, -1, 0, 0, 9, 9}), is_at(0.5, 0, 1));
  EXPECT_THAT(
      animated(R"("path": "pointer", "extensions": {"KHR_animation_pointer": {"pointer": "/nodes/0/weights/1"}})",
               "LINEAR", {1, 2}),
      is_at(0.5, 0, 6));
}

TEST_F(Morph, MovesNormalsTangentsAndColoursToo) {
  file.accessor<float>({0, 1, 0, -1, 0, 1, 0, -1, 0, 1, 0, -1}, 4);
  file.accessor<float>({4, 0, 0, 0, 0, 0, 0, 0, 0}, 3);
  const Mesh mesh = *file.load(R"("nodes": [{"mesh": 0, "weights": [0.75]}], "meshes": [{"primitives": [{
      "attributes": {"POSITION": 0, "NORMAL": 2, "TANGENT": 4, "COLOR_0": 1},
      "targets": [{"NORMAL": 5, "TANGENT": 1, "COLOR_0": 2}]}]}])")
                         .objects.at(0)
                         .mesh;
  EXPECT_THAT(mesh.vertices[0].normal, is_at(0.6, 0, 0.8));
  EXPECT_EQ(mesh.vertices[0].tangent, glm::vec4(0.75, 1, 0, -1));
  EXPECT_EQ(mesh.colors[0], glm::vec4(1, 0, 1, 1));
}

TEST_F(Morph, PastTheLimitIsRefusedUnread) {
  file.accessor(R"("componentType": 5126, "count": 30000000, "type": "VEC3")");
  std::string targets = R"({"POSITION": 4})";
  std::string weights = "1";
  for (int i = 0; i < 100; ++i) {
    targets += R"(, {"POSITION": 4})";
    weights += ", 1";
  }
  EXPECT_THAT(file.error(mesh_scene(R"("attributes": {"POSITION": 4}, "targets": [)" + targets + "]") +
                         R"(, "nodes": [{"mesh": 0, "weights": [)" + weights + "]}]"),
              HasSubstr("morph targets in use are past the limit"));
}

std::string instanced(const std::string& attributes) {
  return mesh_scene(positions_only) + R"(, "nodes": [{"mesh": 0, "scale": [10, 1, 1],
      "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {)" +
         attributes + "}}}}]";
}

TEST(Instances, AreScaledTurnedAndMovedBeforeTheirNode) {
  TestFile file;
  file.accessor(one_triangle, 3);
  file.accessor<float>({0, 0, 0, 1, 0, 3}, 3);
  file.accessor<std::int16_t>({0, 0, 0, 32767, 0, 0, 23170, 23170}, 4, R"("normalized": true)");
  file.accessor<float>({1, 1, 1, 2, 1, 1}, 3);
  const Contents contents = file.load(instanced(R"("TRANSLATION": 1, "ROTATION": 2, "SCALE": 3)"));
  ASSERT_EQ(contents.objects.size(), 2);
  EXPECT_EQ(contents.objects[0].mesh, contents.objects[1].mesh);
  EXPECT_THAT(in_world(contents.objects[1]), ElementsAre(is_at(10, 0, 3), is_at(10, 2, 3), is_at(0, 0, 3)));
  EXPECT_THAT(file.error(instanced(R"("TRANSLATION": 0, "SCALE": 3)")), HasSubstr("has 3 elements, but SCALE has 2"));

  file.accessor(R"("componentType": 5126, "count": 3000000, "type": "VEC3")");
  EXPECT_THAT(file.error(instanced(R"("TRANSLATION": 4)")), HasSubstr("more primitives than the limit"));
}

TEST(Variants, ReplaceOnlyTheMaterialsThatTheyMap) {
  TestFile file;
  file.accessor(one_triangle, 3);
  const std::string members = mesh_scene(positions_only + R"(, "material": 0,
      "extensions": {"KHR_materials_variants": {"mappings": [{"material": 1, "variants": [0, 2]}]}})") +
                              R"(,
      "materials": [{"emissiveFactor": [0.25, 0, 0]}, {"emissiveFactor": [0.5, 0, 0]}],
      "extensions": {"KHR_materials_variants": {"variants": [{"name": "Beach"}, {"name": "Night"}, {"name": "Street"}]}})";
  const auto red_of = [&](const std::optional<std::string>& variant) {
    return file.load(members, {.variant = variant}).objects.at(0).material.emissive.r;
  };
  EXPECT_EQ(red_of(std::nullopt), 0.25);
  EXPECT_EQ(red_of("Beach"), 0.5);
  EXPECT_EQ(red_of("Night"), 0.25);
  EXPECT_EQ(red_of("2"), 0.5);
  EXPECT_THAT(file.error(members, {.variant = "Moon"}), HasSubstr("no variant 'Moon'; it has 0 'Beach', 1 'Night'"));
}

}  // namespace
}  // namespace lux::gltf
