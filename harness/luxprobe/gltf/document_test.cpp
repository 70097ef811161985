// Files, the files that they name, and the meshes and materials in them.
#include <gmock/gmock.h>

#include <cmath>

#include "luxprobe/gltf/test_file.h"
#include "luxprobe/image/decoder.h"
#include "luxprobe/image/png_chunks.h"
#include "luxprobe/image/write.h"

namespace lux::gltf {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

std::string buffer_at(const std::string& uri) { return R"("buffers": [{"byteLength": 4, "uri": ")" + uri + R"("}])"; }

TEST(Container, BinaryAndTextGiveTheSameMesh) {
  TestFile file;
  file.accessor(square, 3);
  const std::string members = mesh_scene(positions_only);
  const std::vector<glm::vec3> expected{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
  EXPECT_EQ(corners_of(file.load(members).objects.at(0)), expected);
  EXPECT_EQ(corners_of(load(file.folder / "named.gltf", file.glb(members)).objects.at(0)), expected);
  const std::string windows = "\xEF\xBB\xBF\r\n" + read_text(file.write(members)) + "\r\n\r\n";
  EXPECT_EQ(corners_of(load(file.folder / "scene.gltf", windows).objects.at(0)), expected);
}

TEST(Container, EveryTruncationOfABinaryFileIsRefused) {
  TestFile file;
  file.accessor(square, 3);
  const std::string whole = file.glb(mesh_scene(positions_only));
  for (std::size_t size = 4; size < whole.size(); ++size) {
    EXPECT_THAT(error_of([&] { load("cut.glb", whole.substr(0, size)); }), HasSubstr("cut.glb: it is cut short"))
        << size;
  }
}

TEST(Container, WhatIsNotGltfIsNamedForWhatItIs) {
  const auto error_in = [](const std::string& bytes) { return error_of([&] { load("a.glb", bytes); }); };
  EXPECT_THAT(error_in("version https://git-lfs.github.com/spec/v1\noid sha256:0\n"), HasSubstr("Git LFS pointer"));
  EXPECT_THAT(error_in("\xFF\xFE{"), HasSubstr("UTF-16"));
  EXPECT_THAT(error_in(""), HasSubstr("empty"));
  EXPECT_THAT(error_in("{\n\"asset\": 1,5}"), HasSubstr("line 2"));
  EXPECT_THAT(error_in(R"({"size": 1,5})"), HasSubstr("a point, not a comma"));
  EXPECT_THAT(error_in(R"({"asset": {"version": "1.0"}})"), HasSubstr("glTF 2.0"));
  EXPECT_THAT(error_in("[]"), HasSubstr("must be an object"));
}

TEST(Container, UnknownExtensionsAreNamedOrRefused) {
  const TestFile file;
  EXPECT_THAT(file.load(R"("extensionsUsed": ["KHR_lights_punctual", "X_fur"])").left_out, ElementsAre("X_fur"));
  EXPECT_THAT(file.load(R"("materials": [{"extensions": {"KHR_materials_ior": {}, "X_undeclared": {}}}])").left_out,
              ElementsAre("X_undeclared"));
  EXPECT_THAT(file.load(R"("scenes": [])").left_out, ElementsAre(HasSubstr("no /scenes")));
  EXPECT_THAT(file.error(R"("extensionsRequired": ["X_fur"])"), HasSubstr("requires the extension X_fur"));
  const std::string deep = std::string(100'000, '[') + std::string(100'000, ']');
  EXPECT_EQ(file.error(R"("meshes": [{"extras": )" + deep + R"(, "other": )" + deep + "}]"), "");
}

TEST(Uris, AreReadAsExportersWriteThem) {
  const TestFile file;
  file.folder.write("parts/café c++ 1.bin", "1234 and more");
  file.folder.write("100%25.bin", "1234");
  for (const std::string uri :
       {"parts/caf%C3%A9%20c++%201.bin", "parts/café c++ 1.bin", R"(.\\parts\\café c%2B%2B 1.bin)", "100%25.bin",
        "data:application/x-any;charset=x;base64,MTIzNA=="}) {
    EXPECT_EQ(file.error(buffer_at(uri)), "");
  }
}

TEST(Uris, ThatGiveNoDataAreNamed) {
  const TestFile file;
  file.folder.write("short.bin", "12");
  file.folder.write("large.bin", "version https://git-lfs.github.com/spec/v1\n");
  EXPECT_THAT(file.error(buffer_at("gone.bin")), HasSubstr("/buffers/0/uri 'gone.bin' is missing"));
  EXPECT_THAT(file.error(buffer_at("short.bin")), HasSubstr("should have 4 bytes, but 'short.bin' has 2"));
  EXPECT_THAT(file.error(buffer_at("large.bin")), HasSubstr("'large.bin' is a Git LFS pointer"));
  EXPECT_THAT(file.error(buffer_at(".")), HasSubstr("not a regular file"));
  EXPECT_THAT(file.error(buffer_at("data:;base64,MTI=")), HasSubstr("/buffers/0"));
  EXPECT_THAT(file.error(buffer_at("data:;base64,MT*zNA==")), HasSubstr("not in base64"));
  EXPECT_THAT(file.error(R"("images": [{"uri": "wood.png"}])"), HasSubstr("'wood.png' is missing"));
  EXPECT_THAT(file.error(buffer_at("https://example.invalid/a.bin"), {.allow_outside_files = true}),
              HasSubstr("never fetched"));
}

TEST(Uris, ThatOnlyWindowsOrMacosWouldFindSayWhy) {
  const TestFile file;
  file.folder.write("caf\u00E9/th\u00E9.bin", "1234");
  file.folder.write("Wood.bin", "1234");
  file.folder.write("cre\u0300me.bin", "1234");
  EXPECT_THAT(file.error(buffer_at("cafe%CC%81/th\u00E9.bin")),
              AllOf(HasSubstr("'caf\u00E9'"), HasSubstr("decomposed")));
  EXPECT_THAT(file.error(buffer_at("caf\u00E9/the\u0301.bin")), HasSubstr("if 'th\u00E9.bin' is meant"));
  EXPECT_THAT(file.error(buffer_at("cr\u00E8me.bin")), HasSubstr("if 'cre\u0300me.bin' is meant"));
  EXPECT_THAT(file.error(buffer_at("wood.BIN")), HasSubstr("if 'Wood.bin' is meant"));
  EXPECT_THAT(file.error(buffer_at("wool.bin")), testing::EndsWith("wool.bin"));
}

TEST(Uris, LeaveTheFolderOnlyWhenAllowed) {
  const TestFile file;
  const ScratchDir elsewhere;
  const Path outside = elsewhere.write("a.bin", "1234");
  std::filesystem::create_symlink(outside, file.folder / "link.bin");
  const std::string up = outside.lexically_relative(file.folder.path());
  for (const std::string& uri :
       {up, "%2E%2E" + up.substr(2), outside.string(), "file://" + outside.string(), std::string("link.bin")}) {
    EXPECT_THAT(file.error(buffer_at(uri)), HasSubstr("--allow-outside-files"));
    EXPECT_EQ(file.error(buffer_at(uri), {.allow_outside_files = true}), "");
  }
}

TEST(Accessors, MayBeInterleavedQuantisedAndSparse) {
  TestFile file;
  // Each vertex is a position in shorts, padding, and a colour in bytes.
  file.view<std::int16_t>({-32768, 0, 0, 9, 255, 0, 32767, 0, 0, 9, 51, 0, 0, 32767, 0, 9, 0, 255},
                          R"("byteStride": 12.0)");
  file.view<std::uint8_t>({2});
  file.view<std::int16_t>({0, -32767, 0});
  file.accessor(R"("bufferView": 0, "componentType": 5122, "normalized": true, "count": 3, "type": "VEC3", "sparse":
      {"count": 1, "indices": {"bufferView": 1, "componentType": 5121}, "values": {"bufferView": 2}})");
  file.accessor(
      R"("bufferView": 0, "byteOffset": 8.0, "componentType": 5121, "normalized": true, "count": 3, "type": "VEC3")");
  const Object object = file.load(mesh_scene(R"("attributes": {"POSITION": 0, "COLOR_0": 1})")).objects.at(0);
  EXPECT_THAT(corners_of(object), ElementsAre(glm::vec3(-1, 0, 0), glm::vec3(1, 0, 0), glm::vec3(0, -1, 0)));
  EXPECT_THAT(object.mesh->colors, ElementsAre(glm::vec4(1, 0, 0, 1), glm::vec4(0.2, 0, 0, 1), glm::vec4(0, 0, 1, 1)));
}

TEST(Accessors, OutOfRangeAreNamed) {
  const auto error_with = [](const std::string& accessor, const std::string& primitive = positions_only) {
    TestFile file;
    file.view(square);
    file.view<std::uint8_t>({0, 1, 4, 0});
    file.view<float>({0, 0, std::nanf("")});
    file.accessor(R"("bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3")", accessor);
    file.accessor(R"("bufferView": 1, "componentType": 5121, "count": 3, "type": "SCALAR")");
    return file.error(mesh_scene(primitive));
  };
  const auto sparse = [](int offset) {
    return fmt::format(R"("sparse": {{"count": 1, "values": {{"bufferView": 2}},
                          "indices": {{"bufferView": 1, "byteOffset": {}, "componentType": 5121}}}})",
                       offset);
  };
  EXPECT_THAT(error_with(R"("count": 5)"), HasSubstr("/accessors/0 is out of range"));
  EXPECT_THAT(error_with(R"("byteOffset": 4)"), HasSubstr("/accessors/0 is out of range"));
  EXPECT_THAT(error_with(R"("byteOffset": -4)"), HasSubstr("/accessors/0/byteOffset"));
  EXPECT_THAT(error_with(R"("bufferView": 3)"), HasSubstr("/accessors/0/bufferView is 3"));
  EXPECT_THAT(error_with(R"("type": "VEC2")"), HasSubstr("POSITION has 4 elements of 2"));
  EXPECT_THAT(error_with(R"("type": "VEC9")"), HasSubstr("/accessors/0/type is 'VEC9'"));
  EXPECT_THAT(error_with(R"("normalized": 1)"), HasSubstr("/accessors/0/normalized"));
  EXPECT_THAT(error_with(sparse(2)), HasSubstr("sparse index 4"));
  EXPECT_THAT(error_with(sparse(0)), HasSubstr("NaN"));
  EXPECT_THAT(error_with("", positions_only + R"(, "indices": 1)"), HasSubstr("vertex index 4"));
  EXPECT_THAT(error_with("", positions_only + R"(, "indices": 0)"), HasSubstr("unsigned"));
  EXPECT_THAT(error_with("", R"("attributes": {"POSITION": 2})"), HasSubstr("POSITION is 2, which is out of range"));
  EXPECT_THAT(
      TestFile().error(buffer_at("a") + R"(, "bufferViews": [{"buffer": 0, "byteOffset": 1, "byteLength": 4}])"),
      HasSubstr("/bufferViews/0 is out of range"));
}

TEST(Accessors, WithNoBytesStillCountTowardTheLimit) {
  TestFile file;
  for (int i = 0; i < 3; ++i) file.accessor(R"("componentType": 5126, "count": 60000000, "type": "MAT4")");
  EXPECT_THAT(file.error(R"("scene": 0)"), HasSubstr("/accessors/2 takes the accessors past the limit"));
}

TEST(Meshes, StripsAndFansKeepOneWinding) {
  TestFile file;
  file.accessor(square, 3);
  file.accessor<std::uint16_t>({0, 1, 3, 2}, 1);
  const auto indices_of = [&](const std::string& rest) {
    return file.load(mesh_scene(positions_only + rest)).objects.at(0).mesh->indices;
  };
  EXPECT_THAT(indices_of(R"(, "mode": 5)"), ElementsAre(0, 1, 2, 1, 3, 2));
  EXPECT_THAT(indices_of(R"(, "mode": 6, "indices": 1)"), ElementsAre(1, 3, 0, 3, 2, 0));
}

TEST(Meshes, PastTheLimitAreRefusedUnread) {
  TestFile file;
  file.accessor(R"("componentType": 5126, "count": 33000000, "type": "VEC3")");
  EXPECT_THAT(file.error(mesh_scene(positions_only) + R"(, "nodes": [{"mesh": 0, "children": [1]}, {"mesh": 0}])"),
              HasSubstr("more triangles than the limit"));
}

TEST(Meshes, WhatIsNotDrawnIsNamed) {
  TestFile file;
  file.accessor(square, 3);
  const Contents contents = file.load(R"("nodes": [{"mesh": 0}],
      "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "mode": 1}, {"attributes": {"POSITION": 0}}]}])");
  EXPECT_EQ(contents.objects.size(), 1);
  EXPECT_THAT(contents.left_out, ElementsAre("points and lines"));
}

TEST(Materials, HaveGltfsDefaultsAndItsExtensions) {
  TestFile file;
  file.accessor(square, 3);
  const Object plain = file.load(mesh_scene(positions_only)).objects.at(0);
  EXPECT_EQ(Vec2(plain.material.metallic, plain.material.roughness), Vec2(1, 1));
  EXPECT_EQ(plain.back, Back::hidden);

  const Material layered = file.load(mesh_scene(positions_only + R"(, "material": 0)") + R"(, "materials": [{
      "emissiveFactor": [1, 0.5, 0], "extensions": {
      "KHR_materials_emissive_strength": {"emissiveStrength": 8}, "KHR_materials_ior": {"ior": 3},
      "KHR_materials_specular": {"specularFactor": 0.5, "specularColorFactor": [1, 2, 8]},
      "KHR_materials_clearcoat": {"clearcoatFactor": 0.1, "clearcoatRoughnessFactor": 0.2},
      "KHR_materials_anisotropy": {"anisotropyStrength": 0.3},
      "KHR_materials_sheen": {"sheenColorFactor": [0, 1, 0], "sheenRoughnessFactor": 0.4},
      "KHR_materials_diffuse_transmission": {"diffuseTransmissionFactor": 0.6, "diffuseTransmissionColorFactor": [1, 0, 0]}}}])")
                               .objects.at(0)
                               .material;
  EXPECT_TRUE(layered == (Material{.emissive = {8, 4, 0},
                                   .specular = 0.5,
                                   .metallic = 1,
                                   .roughness = 1,
                                   .f0 = Rgb(0.25, 0.5, 2),
                                   .clearcoat = 0.1,
                                   .clearcoat_roughness = 0.2,
                                   .anisotropy = 0.3,
                                   .sheen_color = {0, 1, 0},
                                   .sheen_roughness = 0.4,
                                   .diffuse_transmission = 0.6,
                                   .diffuse_transmission_color = {1, 0, 0}}));
}

TEST(Materials, DecodeColourAsSrgbAndDataAsItIs) {
  TestFile file;
  file.accessor(square, 3);
  const std::string members = mesh_scene(positions_only + R"(, "material": 0)") + R"(,
      "images": [{"uri": "grey.png"}], "textures": [{"source": 0, "sampler": 0}],
      "samplers": [{"magFilter": 9728, "minFilter": 9985, "wrapT": 33648}],
      "materials": [{"normalTexture": {"index": 0}, "emissiveTexture": {"index": 0, "extensions": {"KHR_texture_transform":
          {"offset": [10, 20], "rotation": 1.5707963267948966, "scale": [2, 3], "texCoord": 1}}}}])";
  file.folder.write("grey.png", encode_png(1, 1, 1, std::vector<std::uint8_t>{128}));
  const auto maps = file.load(members).objects.at(0).maps;
  const TextureMap& emissive = *maps->find(MapRole::emissive);
  EXPECT_NEAR(emissive.texture->sample({}, {}).g, 0.21586, 1e-4);
  EXPECT_DOUBLE_EQ(maps->find(MapRole::normal)->texture->sample({}, {}).g, 128.0 / 255);
  EXPECT_LT(distance(emissive.uv_transform * Vec3(1, 1, 1), Vec2(13, 18)), 1e-12);
  EXPECT_EQ(emissive.uv_set, 1);
  EXPECT_EQ(emissive.sampler,
            (Sampler{Filter::nearest, Filter::linear, MipFilter::nearest, Wrap::repeat, Wrap::mirror}));

  file.folder.write("grey.png", encode_png(16'385, 1, 1, std::vector<std::uint8_t>(16'385)));
  EXPECT_THAT(file.error(members), AllOf(HasSubstr("grey.png"), HasSubstr("limit")));
  file.folder.write("grey.png", "not an image");
  EXPECT_THAT(file.error(members), HasSubstr("/images/0 'grey.png'"));
}

TEST(Materials, PreferTheSourceOfTheWebpExtension) {
  TestFile file;
  file.accessor(square, 3);
  file.folder.write("fallback", "P2 1 1 255 1");
  file.folder.write("preferred", "P2 1 1 255 2");
  const auto maps = file.load(mesh_scene(positions_only + R"(, "material": 0)") + R"(,
      "extensionsRequired": ["EXT_texture_webp"], "images": [{"uri": "fallback"}, {"uri": "preferred"}],
      "textures": [{"source": 0, "extensions": {"EXT_texture_webp": {"source": 1}}}],
      "materials": [{"normalTexture": {"index": 0}}])")
                        .objects.at(0)
                        .maps;
  EXPECT_DOUBLE_EQ(maps->find(MapRole::normal)->texture->sample({}, {}).g, 2.0 / 255);
}

TEST(Materials, FallBackFromKtx2ToAnotherImageOrToTheFactor) {
  TestFile file;
  file.accessor(square, 3);
  file.folder.write("a.ktx2", "\xABKTX 20\xBB\r\n\x1A\n");
  file.folder.write("a.pgm", "P2 1 1 255 1");
  const auto with = [&](const std::string& texture) {
    return file.load(mesh_scene(positions_only + R"(, "material": 0)") + R"(,
        "extensionsRequired": ["KHR_texture_basisu"], "images": [{"uri": "a.ktx2"}, {"uri": "a.pgm"}],
        "materials": [{"emissiveFactor": [0, 0.5, 0], "emissiveTexture": {"index": 0}}], "textures": [{)" +
                     texture + "}]");
  };
  const std::string basis = R"("extensions": {"KHR_texture_basisu": {"source": 0}})";
  for (const std::string& texture : {basis, std::string(R"("source": 0)")}) {
    const Contents contents = with(texture);
    EXPECT_THAT(contents.left_out, ElementsAre(HasSubstr("KTX2")));
    EXPECT_TRUE(contents.objects.at(0).maps->maps.empty());
    EXPECT_EQ(contents.objects.at(0).material.emissive, Rgb(0, 0.5, 0));
  }
  EXPECT_EQ(with(basis + R"(, "source": 1)").objects.at(0).maps->maps.size(), 1);
}

TEST(Materials, TakeARoundingOutOfRangeButNoMore) {
  TestFile file;
  file.accessor(square, 3);
  const auto with = [&](const std::string& material) {
    return mesh_scene(positions_only + R"(, "material": 0)") + R"(, "materials": [{)" + material + "}]";
  };
  const Material rounded = file.load(with(R"("emissiveFactor": [-1e-8, 0, 0], "pbrMetallicRoughness":
      {"baseColorFactor": [1.009, -1e-5, 0.5, 1.0000001], "roughnessFactor": 1.004})"))
                               .objects.at(0)
                               .material;
  EXPECT_EQ(rounded.base_color, Rgb(1, 0, 0.5));
  EXPECT_EQ(rounded.emissive, Rgb(0));
  EXPECT_EQ(rounded.roughness, 1);
  EXPECT_THAT(file.error(with(R"("pbrMetallicRoughness": {"baseColorFactor": [255, 0, 0, 1]})")),
              HasSubstr("baseColorFactor/0 is 255"));
}

TEST(Materials, PastTheLimitOnTexelsAreRefusedUndecoded) {
  TestFile file;
  file.accessor(square, 3);
  // A grey image of the largest size, with enough bytes to be believed and none that would decode.
  const std::string header("\0\0\x40\0\0\0\x40\0\x08\0\0\0\0", 13);
  file.folder.write("a.png", std::string(png_signature) + png::make_chunk("IHDR", header) +
                                 png::make_chunk("IDAT", std::string(300'000, 'x')) + png::make_chunk("IEND", ""));
  EXPECT_THAT(file.error(mesh_scene(positions_only + R"(, "material": 0)") + R"(,
      "images": [{"uri": "a.png"}, {"uri": "a.png"}, {"uri": "a.png"}],
      "textures": [{"source": 0}, {"source": 1}, {"source": 2}],
      "materials": [{"normalTexture": {"index": 0}, "emissiveTexture": {"index": 0},
          "pbrMetallicRoughness": {"baseColorTexture": {"index": 1}, "metallicRoughnessTexture": {"index": 1}},
          "extensions": {"KHR_materials_specular": {"specularTexture": {"index": 2}}}}])"),
              HasSubstr("past the limit of 1073741824 texels"));
}

TEST(Cameras, AreOrderedByIndexAndIgnoreScale) {
  const Contents contents = TestFile().load(R"(
      "nodes": [{"name": "Plan", "camera": 1, "scale": [2, 2, -2], "children": [1]}, {"camera": 0, "translation": [0, 0, 1]}],
      "cameras": [{"name": "Eye", "type": "perspective", "perspective": {"yfov": 1, "znear": 0.5, "zfar": 3.40282347e38}},
                  {"type": "orthographic", "orthographic": {"xmag": 3, "ymag": 2, "znear": 0, "zfar": 9}}])");
  ASSERT_EQ(contents.cameras.size(), 2);
  EXPECT_EQ(contents.cameras[0].name, "Eye");
  EXPECT_EQ(contents.cameras[0].camera.target, Vec3(0, 0, -3));
  EXPECT_EQ(contents.cameras[1].camera.orthographic_height, 4);
  EXPECT_EQ(contents.cameras[1].aspect, 1.5);
}

}  // namespace
}  // namespace lux::gltf
