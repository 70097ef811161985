// Textures and blocks of every kind, read back through a shader. The files are laid out here as their formats' texts
// say.
#include <zstd.h>

#include "luxprobe/compiler/shaders_test.h"
#include "luxprobe/image/write.h"

namespace lux {
namespace {

using glm::dvec3;
using testing::HasSubstr;

template <typename T = std::uint32_t>
std::string packed(const std::vector<T>& items) {
  return {reinterpret_cast<const char*>(items.data()), items.size() * sizeof(T)};
}

constexpr std::uint32_t vk_r32_sfloat = 100;

struct Extent {
  std::uint32_t width = 1, height = 1, depth = 0, layers = 0, faces = 1;
};

std::string ktx2(std::uint32_t format, const Extent& size, const std::vector<std::string>& levels, bool zstd = false) {
  std::string file = "\xABKTX 20\xBB\r\n\x1A\n" +
                     packed({format, 1, size.width, size.height, size.depth, size.layers, size.faces,
                             static_cast<std::uint32_t>(levels.size()), zstd ? 2U : 0U, 0, 0, 0, 0, 0, 0, 0, 0});
  std::string data;
  for (const std::string& level : levels) {
    std::string stored = level;
    if (zstd) {
      stored.resize(ZSTD_compressBound(level.size()));
      stored.resize(ZSTD_compress(stored.data(), stored.size(), level.data(), level.size(), 1));
    }
    file += packed<std::uint64_t>({80 + 24 * levels.size() + data.size(), stored.size(), level.size()});
    data += stored;
  }
  return file + data;
}

// `format` is the eight words of DDS_PIXELFORMAT, less its size.
std::string dds(const Extent& size, std::uint32_t levels, const std::string& format, std::uint32_t caps2 = 0) {
  std::string header = "DDS " + packed({124, 0x1007, size.height, size.width, 0, size.depth, levels});
  header += std::string(44, '\0') + packed({32}) + format;
  header.resize(108);
  return header + packed({0x1000, caps2, 0, 0, 0});
}

class Resources : public Shaders {
 protected:
  // `value` may read `t`, which is a `type`.
  ShaderOptions with_texture(const std::string& type, const std::string& value, const std::string& bytes,
                             const std::string& flags = "") {
    return {.file = glsl("uniform " + type + " t;", value),
            .textures = {"t=" + folder.write("t", bytes).string() + flags}};
  }

  std::string grey(const std::string& name, float value) {
    const Path file = folder / fmt::format("{}.exr", value);
    write_exr(file, {1, 1, {value, value, value}});
    return name + "=" + file.string();
  }
};

TEST_F(Resources, Ktx2HoldsArraysCubesVolumesAndLevels) {
  const std::string six = packed<float>({1, 2, 3, 4, 5, 6});
  EXPECT_EQ(diffuse(with_texture("sampler2DArray", "texture(t, vec3(0.75, 0, 2)).rga",
                                 ktx2(vk_r32_sfloat, {2, 1, 0, 3}, {six}))),
            dvec3(6, 0, 1));
  EXPECT_EQ(diffuse(with_texture("samplerCube", "texture(t, vec3(0, -1, 0)).rrr",
                                 ktx2(vk_r32_sfloat, {.faces = 6}, {six}), ",nearest")),
            dvec3(4));
  EXPECT_EQ(diffuse(with_texture("sampler3D", "texture(t, vec3(0, 0.25, 0.5)).rrr",
                                 ktx2(vk_r32_sfloat, {1, 2, 3}, {six}, true), ",nearest")),
            dvec3(3));
  // The coordinate leaps from pixel to pixel, which would choose the last level.
  const std::string levels = ktx2(vk_r32_sfloat, {2, 1}, {packed<float>({1, 1}), packed<float>({7})});
  EXPECT_EQ(
      diffuse(with_texture(
          "sampler2D",
          "vec3(texture(t, 99 * gl_FragCoord.xy).r, textureLod(t, vec2(0), 1).r, texture(t, vec2(0), 1).r)", levels)),
      dvec3(1, 7, 7));
}

TEST_F(Resources, DdsHoldsThemToo) {
  const std::string dx10 = packed({4}) + "DX10";
  const std::string r32f = packed({4, 114});
  const std::string two_layers = dds({2, 1}, 2, dx10) + packed({41, 3, 0, 2, 0}) + packed<float>({1, 2, 3, 4, 5, 6});
  EXPECT_EQ(
      diffuse(with_texture("sampler2DArray",
                           "vec3(texelFetch(t, ivec3(0, 0, 1), 0).r, texelFetch(t, ivec3(0), 1).r, 0)", two_layers)),
      dvec3(4, 3, 0));
  const std::string six = packed<float>({1, 2, 3, 4, 5, 6});
  EXPECT_EQ(
      diffuse(with_texture("samplerCube", "texture(t, vec3(0, 0, 1)).rrr", dds({}, 0, r32f, 0xFE00) + six, ",nearest")),
      dvec3(5));
  EXPECT_EQ(diffuse(with_texture("sampler3D", "texelFetch(t, ivec3(1, 0, 2), 0).rrr",
                                 dds({2, 1, 3}, 1, r32f, 0x200000) + six)),
            dvec3(6));
  const std::string bgrx = dds({}, 1, packed({0x40, 0, 32, 0xFF0000, 0xFF00, 0xFF, 0})) + packed({0x00FF0000});
  EXPECT_EQ(diffuse(with_texture("sampler2D", "texture(t, vec2(0)).rba", bgrx)), dvec3(1, 0, 1));
}

TEST_F(Resources, EachEncodingGivesWhatVulkanDefines) {
  const auto texel = [&](std::uint32_t format, const std::string& bytes, const std::string& type = "sampler2D") {
    return diffuse(with_texture(type, "vec3(texture(t, vec2(0)))", ktx2(format, {}, {bytes})));
  };
  EXPECT_EQ(texel(97, packed<std::uint16_t>({0x3C00, 0xC000, 0x0001, 0})), dvec3(1, -2, 0x1p-24));  // RGBA16F
  EXPECT_EQ(texel(24, "\x7F\x81\x80"), dvec3(1, -1, -1));                                           // RGB8 snorm
  EXPECT_EQ(texel(122, packed({15U << 6 | (16U << 6 | 32) << 11 | 14U << 27})), dvec3(1, 3, 0.5));  // B10G11R11
  EXPECT_EQ(texel(123, packed({1 | 2U << 9 | 511U << 18 | 24U << 27})), dvec3(1, 2, 511));          // E5B9G9R9
  EXPECT_EQ(texel(64, packed({1023U << 10})), dvec3(0, 1, 0));                                      // A2B10G10R10
  EXPECT_EQ(texel(81, packed<std::uint16_t>({65535, 2}), "usampler2D"), dvec3(65535, 2, 0));
  EXPECT_EQ(texel(14, "\xFE", "isampler2D"), dvec3(-2, 0, 0));
  EXPECT_NEAR(texel(50, "\x01\x01\x80\x01").r, 0.21586, 1e-5);  // BGRA8 sRGB
}

TEST_F(Resources, PlainImagesMakeLayersFacesSlicesAndArraysOfTextures) {
  const Path file = glsl("uniform sampler2DArray a; uniform sampler3D v; uniform sampler2D each[2];",
                         "vec3(texture(a, vec3(1)).r, texture(v, vec3(0.5)).r, texture(each[1], vec2(0)).r)");
  std::vector textures = {grey("a[0]", 1), grey("a[1]", 2), grey("v[0]", 2), grey("v[1]", 4), grey("each[0]", 5)};
  EXPECT_THAT(refusal({.file = file, .textures = textures}), HasSubstr("add --texture each[1]=FILE"));
  textures.push_back(grey("each[1]", 6));
  EXPECT_EQ(diffuse({.file = file, .textures = textures}), dvec3(2, 3, 6));
  textures.push_back(grey("a[3]", 1));
  EXPECT_THAT(refusal({.file = file, .textures = textures}), HasSubstr("do not count up"));
}

TEST_F(Resources, AShadowSamplerCompares) {
  const Path whole =
      glsl("uniform sampler2DShadow map;", "vec3(texture(map, vec3(0, 0, 0.4)), texture(map, vec3(0, 0, 0.6)), 0)");
  EXPECT_EQ(diffuse({.file = whole, .textures = {grey("map", 0.5)}}), dvec3(1, 0, 0));
  EXPECT_EQ(diffuse({.file = whole, .textures = {grey("map", 0.5) + ",greater"}}), dvec3(0, 1, 0));
  EXPECT_THAT(refusal({.file = whole, .textures = {grey("map", 2)}}), HasSubstr("no depth from 0 to 1"));

  const Path apart = spirv(R"(
    layout(set = 1, binding = 0) uniform texture2D map;
    layout(set = 1, binding = 1) uniform samplerShadow comparing;
    layout(set = 3, binding = 0) uniform sampler plain;
    layout(set = 5, binding = 9) uniform sampler2D unread;
    float lit(texture2D t, samplerShadow s, float depth) { return texture(sampler2DShadow(t, s), vec3(0, 0, depth)); }
    void main() {
      diffuse = specular = vec4(lit(map, comparing, 0.4), lit(map, comparing, 0.6), texture(sampler2D(map, plain), vec2(0)).r, 1);
    })");
  EXPECT_EQ(diffuse({.file = apart, .textures = {grey("map", 0.5)}}), dvec3(1, 0, 0.5));
}

TEST_F(Resources, AFileThatDoesNotFitIsRefusedWithTheCause) {
  const auto as_plain = [&](const std::string& bytes) {
    return refusal(with_texture("sampler2D", "texture(t, vec2(0)).rgb", bytes));
  };
  const std::string two = packed<float>({1, 2});
  EXPECT_THAT(as_plain(ktx2(vk_r32_sfloat, {.layers = 2}, {two})),
              HasSubstr("reads a 2D texture, and this is 1x1x1 in 2 layer"));
  EXPECT_THAT(as_plain(ktx2(98, {2}, {two})), HasSubstr("reads floats, and the file holds unsigned integers"));
  EXPECT_THAT(as_plain(ktx2(145, {4, 4}, {two + two})), HasSubstr("block-compressed"));
  EXPECT_THAT(as_plain(dds({4, 4}, 1, packed({4}) + "DXT1") + two), HasSubstr("block-compressed"));
  EXPECT_THAT(as_plain(ktx2(vk_r32_sfloat, {3}, {two})), HasSubstr("damaged"));
  EXPECT_THAT(as_plain(dds({3}, 1, packed({4, 114})) + two), HasSubstr("cut short"));
  EXPECT_THAT(as_plain(ktx2(vk_r32_sfloat, {65536, 65536}, {two})), HasSubstr("more than"));
}

TEST_F(Resources, MembersOfStructArraysAreSetByTheirPaths) {
  const Path file = glsl(
      R"(struct Lamp { vec3 color; float gain; float unread; };
    uniform Scene { int count; Lamp lamps[4]; layout(row_major) mat2x3 turn; float grid[2][3]; } scene;)",
      "vec3(scene.lamps[scene.count].color.g * scene.lamps[scene.count].gain, scene.turn[1][0], scene.grid[1][0])");
  std::vector<std::string> uniforms = {"count=2", "lamps[2].color=1,2,3", "Scene.turn=1,2,3,4,5,6",
                                       "scene.grid[1]=7,8,9"};
  EXPECT_THAT(refusal({.file = file, .uniforms = uniforms}), testing::EndsWith("add --uniform lamps[0].gain=VALUE"));
  uniforms.emplace_back("lamps[2].gain=10");
  EXPECT_EQ(diffuse({.file = file, .uniforms = uniforms}), dvec3(20, 4, 7));
  uniforms.emplace_back("lamps[4].gain=10");
  EXPECT_THAT(refusal({.file = file, .uniforms = uniforms}), HasSubstr("no uniform of that name"));
}

TEST_F(Resources, LooseUniformsMayBeStructs) {
  const Path file =
      glsl("struct Lamp { vec3 color; float gain; }; uniform Lamp lamps[2];", "lamps[1].color * lamps[1].gain");
  EXPECT_EQ(diffuse({.file = file, .uniforms = {"lamps[1]=1,2,3,10"}}), dvec3(10, 20, 30));
}

TEST_F(Resources, AStorageBufferIsAsLongAsWhatItIsGiven) {
  const Path file = glsl("readonly buffer Table { float gain; vec2 rows[]; };", "vec3(gain, rows[1].x, rows.length())");
  EXPECT_EQ(diffuse({.file = file, .uniforms = {"gain=9", "rows=1,2,3,4,5,6"}}), dvec3(9, 3, 3));
  EXPECT_THAT(refusal({.file = file, .uniforms = {"gain=9", "rows=1,2,3"}}), HasSubstr("takes 4 number(s), not 3"));
  const auto from = [&](const std::vector<float>& words) {
    return "Table=" + folder.write("t.bin", packed(words)).string();
  };
  EXPECT_EQ(diffuse({.file = file, .uniforms = {"gain=5"}, .buffers = {from({9, 0, 1, 2, 3, 4})}}), dvec3(5, 3, 2));
  EXPECT_THAT(refusal({.file = file, .buffers = {from({9, 0, 1})}}), HasSubstr("8 bytes and 8 for each element"));
}

}  // namespace
}  // namespace lux
