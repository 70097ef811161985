// Meshes that the two compressors' own libraries have packed, whole and damaged.
#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <gmock/gmock.h>
#include <meshoptimizer.h>

#include <cstdint>
#include <string>
#include <vector>

#include "luxprobe/gltf/test_file.h"

namespace lux::gltf {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

using Bytes = std::vector<unsigned char>;

// A red triangle of bytes, whose colours only the accessor says are normalised.
Bytes draco_triangle(draco::MeshEncoderMethod method) {
  draco::TriangleSoupMeshBuilder builder;
  builder.Start(1);
  const int position = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
  const int color = builder.AddAttribute(draco::GeometryAttribute::COLOR, 3, draco::DT_UINT8);
  const std::uint8_t red[] = {51, 0, 0};
  builder.SetAttributeValuesForFace(position, draco::FaceIndex(0), square.data(), &square[3], &square[6]);
  builder.SetAttributeValuesForFace(color, draco::FaceIndex(0), red, red, red);
  draco::Encoder encoder;
  encoder.SetEncodingMethod(method);
  draco::EncoderBuffer buffer;
  EXPECT_TRUE(encoder.EncodeMeshToBuffer(*builder.Finalize(), &buffer).ok());
  return {buffer.buffer()->begin(), buffer.buffer()->end()};
}

Contents load_draco(const Bytes& bytes, int color_id = 1) {
  TestFile file;
  file.view(bytes);
  file.accessor(R"("componentType": 5126, "count": 3, "type": "VEC3")");
  file.accessor(R"("componentType": 5121, "count": 3, "type": "VEC3", "normalized": true)");
  file.accessor(R"("componentType": 5123, "count": 3, "type": "SCALAR")");
  return load("a.glb", file.glb(mesh_scene(fmt::format(
                           R"("attributes": {{"POSITION": 0, "COLOR_0": 1}}, "indices": 2, "extensions":
      {{"KHR_draco_mesh_compression": {{"bufferView": 0, "attributes": {{"POSITION": 0, "COLOR_0": {}}}}}}})",
                           color_id))));
}

TEST(Draco, GivesTheMeshUnderBothMethodsAndRefusesEveryTruncation) {
  for (const auto method : {draco::MESH_SEQUENTIAL_ENCODING, draco::MESH_EDGEBREAKER_ENCODING}) {
    Bytes bytes = draco_triangle(method);
    const Object object = load_draco(bytes).objects.at(0);
    const std::vector<glm::vec3> corners = corners_of(object);
    EXPECT_THAT(corners, UnorderedElementsAre(is_at(0, 0, 0), is_at(1, 0, 0), is_at(0, 1, 0)));
    EXPECT_THAT(cross(corners.at(1) - corners.at(0), corners.at(2) - corners.at(0)), is_at(0, 0, 1));
    EXPECT_THAT(object.mesh->colors.at(0), is_at(0.2, 0, 0));
    EXPECT_THAT(error_of([&] { load_draco(bytes, 7); }),
                HasSubstr("COLOR_0 is 7, but the compressed mesh has no such"));
    for (bytes.pop_back(); !bytes.empty(); bytes.pop_back()) {
      EXPECT_THAT(error_of([&] { load_draco(bytes); }), HasSubstr("KHR_draco_mesh_compression is corrupt"));
    }
  }
}

TEST(Draco, RefusesAHostileCountUndecoded) {
  Bytes bytes = draco_triangle(draco::MESH_EDGEBREAKER_ENCODING);
  constexpr std::ptrdiff_t triangle_count_at = 13;
  bytes.insert(bytes.begin() + triangle_count_at, 4, 0x80);  // Shifts it up by 28 bits.
  EXPECT_THAT(error_of([&] { load_draco(bytes); }), HasSubstr("claims 268435456 triangles"));
}

class Meshopt : public testing::Test {
 protected:
  Meshopt() {
    std::vector<std::uint32_t> filtered;  // The exponential filter: an exponent of -8 over 24 bits of mantissa.
    for (const float value : square)
      filtered.push_back(0xF8000000U | (static_cast<std::uint32_t>(static_cast<int>(value * 256)) & 0xFFFFFFU));
    vertices.resize(meshopt_encodeVertexBuffer(vertices.data(), vertices.size(), filtered.data(), 4, 12));
    const unsigned corners[] = {1, 3, 2};
    indices.resize(meshopt_encodeIndexSequence(indices.data(), indices.size(), corners, 3));
  }

  // `view` and `extension` replace members of those of the positions.
  Contents load_with(const std::string& extension = R"("buffer": 0)",
                     const std::string& view = R"("buffer": 1)") const {
    const TestFile file;
    file.folder.write("a.bin",
                      std::string(indices.begin(), indices.end()) + std::string(vertices.begin(), vertices.end()));
    return file.load(mesh_scene(positions_only + R"(, "indices": 1)") +
                     fmt::format(R"(, "buffers": [{{"uri": "a.bin", "byteLength": {2}}}, {{"byteLength": 2000000000,
            "uri": "not shipped.bin", "extensions": {{"EXT_meshopt_compression": {{"fallback": true}}}}}}],
        "bufferViews": [
            {{"buffer": 1, "byteLength": 48, "extensions": {{"EXT_meshopt_compression": {{"buffer": 0, "byteOffset": {0},
              "byteLength": {1}, "byteStride": 12, "count": 4, "mode": "ATTRIBUTES", "filter": "EXPONENTIAL", {3}}}}}, {4}}},
            {{"buffer": 1, "byteLength": 6, "extensions": {{"EXT_meshopt_compression": {{"buffer": 0,
              "byteLength": {0}, "byteStride": 2, "count": 3, "mode": "INDICES"}}}}}}],
        "accessors": [{{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"}},
                      {{"bufferView": 1, "componentType": 5123, "count": 3, "type": "SCALAR"}}])",
                                 indices.size(), vertices.size(), indices.size() + vertices.size(), extension, view));
  }

  Bytes vertices = Bytes(1000);
  Bytes indices = Bytes(1000);
};

TEST_F(Meshopt, GivesTheMeshWithoutItsFallback) {
  const Contents contents = load_with();
  EXPECT_THAT(corners_of(contents.objects.at(0)), ElementsAre(is_at(1, 0, 0), is_at(1, 1, 0), is_at(0, 1, 0)));
  EXPECT_THAT(contents.left_out, IsEmpty());
}

TEST_F(Meshopt, RefusesWhatCannotBeDecoded) {
  const auto error_with = [&](const auto&... members) { return error_of([&] { load_with(members...); }); };
  EXPECT_THAT(error_with(R"("byteStride": 6, "count": 8)"), HasSubstr("not defined for 8 elements of 6 bytes"));
  EXPECT_THAT(error_with(R"("filter": "QUATERNION")"), HasSubstr("/filter is 'QUATERNION'"));
  EXPECT_THAT(error_with(R"("count": 5)"), HasSubstr("its view has 48 bytes"));
  EXPECT_THAT(error_with(R"("byteLength": 9999)"), HasSubstr("EXT_meshopt_compression is out of range"));
  EXPECT_THAT(error_with(R"("buffer": 1)"), HasSubstr("/buffers/1, which has no data"));
  EXPECT_THAT(error_with(R"("count": 100000000)", R"("byteLength": 1200000000)"), HasSubstr("cannot hold 100000000"));
  vertices.pop_back();
  EXPECT_THAT(error_with(), HasSubstr("EXT_meshopt_compression is corrupt"));
}

}  // namespace
}  // namespace lux::gltf
