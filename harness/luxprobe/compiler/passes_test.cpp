// What a user's shader is handed, and how its answer comes back.
#include "luxprobe/compiler/shaders_test.h"

namespace lux {
namespace {

using glm::dvec3;
using testing::HasSubstr;

// Suns and skies in turn. The intensity of each is its number, from 1.
std::vector<Light> mixed_lights(int count) {
  std::vector<Light> lights;
  for (int i = 1; i <= count; ++i) {
    lights.push_back(i % 2 == 0 ? ambient_light() : directional_light({0, 0, -1}));
    lights.back().intensity = i;
  }
  return lights;
}

TEST_F(Shaders, SeeMixedLightsInOneInvocationInTheScenesOrder) {
  const Path file = glsl("float seen = 0;", "vec3(++seen == light.intensity.r, light.type == LUX_AMBIENT, 1)");
  EXPECT_EQ(diffuse({file}, mixed_lights(128)), dvec3(128, 64, 128));
  EXPECT_EQ(diffuse({file}, mixed_lights(200)), dvec3(128, 100, 200));
}

TEST_F(Shaders, ThatTakeTheTypeInConstantZeroSeeOneTypeAtATime) {
  const Path file = spirv(R"(
    layout(constant_id = 0) const int type = LUX_POINT;
    layout(binding = 100) uniform Shared { LuxLight shared_lights[32]; };
    void main() {
      diffuse = specular = vec4(0);
      for (int i = 0; i < pass.light_count; ++i) {
        diffuse.rg += vec2(shared_lights[i % 32].type == type, shared_lights[i % 32].intensity.r);
      }
    })");
  EXPECT_EQ(diffuse({file}, mixed_lights(100)), dvec3(100, 5050, 0));
}

// It counts in floats, which no compiler can replace by the limit.
constexpr const char* counter = "float count(float n) { float sum = 0; while (sum < n) sum += 1; return sum; }";

TEST_F(Shaders, MayLoopEightThousandTimesForEachOfManyLights) {
  EXPECT_EQ(diffuse({glsl(counter, "vec3(count(8000 + light.position.x), light.intensity.r, 0)")}, mixed_lights(100)),
            dvec3(800'000, 5050, 0));
}

TEST_F(Shaders, GetALongLoopWholeOrAreToldThatItWasCut) {
  const std::string in_main = "void main() { diffuse = specular = vec4(count(1e5 * pass.light_count)); }";
  for (const Path& file : {glsl(counter, "vec3(count(1e5 + light.position.x))"), spirv(counter + in_main)}) {
    const std::string error = error_of([&] { EXPECT_EQ(diffuse({file}), dvec3(1e5)); });
    EXPECT_THAT(error, testing::AnyOf("", HasSubstr("cut a loop of the shader short")));
  }
}

TEST_F(Shaders, AreHeldToTheLayoutOfOurStructs) {
  const auto after_edit = [&](const std::string& old, const std::string& with) {
    std::string types = read_text(source_path("shading/glsl/luxprobe/types.glsl"));
    folder.write("luxprobe/types.glsl", types.replace(types.find(old), old.size(), with));
    const Path stored = folder.write("stored.spv", compile_shader({glsl("", "light.intensity * surface.f0")}));
    return error_of([&] { load_shader({stored}); });
  };
  EXPECT_THAT(after_edit("float cos_inner;\n  float cos_outer;", "float cos_outer, cos_inner;"),
              HasSubstr("LuxLight.cos_outer is at byte 100, not 104"));
  EXPECT_THAT(after_edit("float range;", "int range;"), HasSubstr("LuxLight.range has another type"));
  EXPECT_THAT(after_edit("float extinction;", "float extinction, wetness;"),
              HasSubstr("LuxSurface has a stride of 96"));
  EXPECT_THAT(after_edit("vec3 normal;", "vec2 packed_normal; float z;"),
              HasSubstr("at byte 24, where no field starts"));
  EXPECT_EQ(after_edit("float shininess;", "float exponent;"), "");
}

TEST_F(Shaders, KeepTheirOwnMainOutputsAndConstants) {
  const Path file = glsl(R"(
    layout(constant_id = 0) const int samples = 5;
    layout(constant_id = 1) const bool fast = false;
    layout(constant_id = 7) const float gain = 0.5;
    layout(push_constant) uniform Draw { float exposure; };
    layout(location = 0) in vec3 world_position;
    layout(location = 0) out vec4 color;
    layout(location = 1) out vec2 velocity;
    void main() { color = vec4(world_position, 1); }
    float with_leftovers() { color = vec4(exposure); velocity = vec2(9); gl_FragDepth = 0.5; return color.g; })",
                         "vec3(samples, fast, gain) * with_leftovers()");
  EXPECT_EQ(diffuse({.file = file, .uniforms = {"exposure=1"}}), dvec3(5, 0, 0.5));
  EXPECT_EQ(diffuse({.file = file, .uniforms = {"exposure=2", "samples=-3", "fast=true", "gain=4"}}), dvec3(-6, 2, 8));
  EXPECT_THAT(refusal({glsl("in vec3 world_position;", "world_position")}), HasSubstr("the input world_position"));
}

TEST_F(Shaders, MayHaveAnyEntryPointAmongOthers) {
  const auto named = [&](const std::string& name, const std::string& value) {
    return spirv(
        "layout(location = 2) out float extra; void main() { diffuse = specular = vec4(extra = " + value + "); }",
        {"-e", name, "--source-entrypoint", "main"}, name);
  };
  const Path first = named("forward", "2");
  EXPECT_EQ(diffuse({first}), dvec3(2));

  const Path vertex = folder / "vertex.spv";
  const Path all = folder / "all.spv";
  run_process("glslangValidator", {"-V", source_path("harness/luxprobe/vulkan/shaders/cover.vert"), "-o", vertex});
  run_process("spirv-link", {"--target-env", "vulkan1.0", vertex, first, named("deferred", "3"), "-o", all});
  EXPECT_EQ(diffuse({.file = all, .entry_point = "deferred"}), dvec3(3));
  EXPECT_THAT(refusal({all}), HasSubstr("--entry must name one of its fragment shaders: forward, deferred"));
  EXPECT_THAT(refusal({vertex}), HasSubstr("no fragment shader"));
}

TEST_F(Shaders, InHlslKeepTheirOwnConstantsAndMayCarryDebugInformation) {
  const Path source = folder.write("mine.hlsl", R"(#include "luxprobe.hlsli"
    [[vk::constant_id(0)]] const int quality = 3;
    StructuredBuffer<float> gains;
    LuxLighting lux_shade(LuxLight light, LuxSurface surface) { return (LuxLighting)(quality * gains[1]); })");
  const Path file = folder / "mine.spv";
  const ProcessResult compiler =
      run_process("glslangValidator", {"-D", "-V", "-gVS", "-fhlsl_functionality1", "--auto-map-bindings", "-S", "frag",
                                       "-e", "main", "-I" + source_path("probes/adapters/hlsl").string(),
                                       "-I" + source_path("shading/glsl").string(), source, "-o", file});
  ASSERT_EQ(compiler.exit_code, 0) << compiler.out;
  EXPECT_EQ(diffuse({.file = file, .uniforms = {"gains=0,2"}}), dvec3(6));
}

TEST_F(Shaders, MayBeOfAnyVersionOfSpirv) {
  for (const char* target : {"vulkan1.0", "spirv1.4", "vulkan1.2", "vulkan1.3"}) {
    const Path file = spirv("void main() { diffuse = specular = vec4(lights[0].type); }", {"--target-env", target});
    EXPECT_EQ(diffuse({file}), dvec3(gpu::LUX_AMBIENT)) << target;
  }
}

TEST_F(Shaders, MayUseTheDevicesFeaturesAndAreRefusedAnyOtherByName) {
  const Path file = glsl(R"(#extension GL_EXT_shader_explicit_arithmetic_types : require
    uniform Block { float16_t gain; int16_t steps; };)",
                         "vec3(gain + float16_t(1), steps * int16_t(2), int64_t(steps) << 32)");
  const std::string error = error_of(
      [&] { EXPECT_EQ(diffuse({.file = file, .uniforms = {"gain=2048", "steps=-3"}}), dvec3(2048, -6, -3 * 0x1p32)); });
  EXPECT_THAT(error, testing::AnyOf("", HasSubstr("capability Float16, which SwiftShader"),
                                    testing::ContainsRegex("capability Float16, which llvmpipe .*128 bits")));
  EXPECT_THAT(refusal({.file = file, .uniforms = {"gain=1e5", "steps=0"}}), HasSubstr("does not fit a 16-bit float"));
  EXPECT_THAT(refusal({.file = file, .uniforms = {"gain=1", "steps=32768"}}), HasSubstr("does not fit"));
  EXPECT_THAT(refusal({glsl("#extension GL_EXT_fragment_shading_rate : require", "vec3(gl_ShadingRateEXT)")}),
              HasSubstr("the SPIR-V capability FragmentShadingRateKHR"));
}

// Of one surface under a sky of `nits`.
glm::vec3 shade_at(Precision precision, const Path& file, float nits) {
  const std::array lights = {Light{.type = LightType::ambient, .intensity = nits}};
  const std::array surfaces = {gpu::LuxSurface{}};
  Gpu gpu({.validate = true}, load_shader({file}));
  return gpu.shade({.surfaces = surfaces, .lights = lights, .precision = precision}).lighting.at(0).diffuse;
}

TEST_F(Shaders, RunWhatIsMediumpAtEitherPrecisionAndNothingElse) {
  const Path file = glsl(R"(precision mediump float;
    highp vec3 of(highp float exact) {
      float rounded = exact;
      float tiny = 1.0 / rounded;
      return vec3(exact, rounded, tiny * tiny > 0.0);
    })",
                         "of(light.intensity.r)");
  EXPECT_EQ(shade_at(Precision::full, file, 4097), glm::vec3(4097, 4097, 1));
  EXPECT_EQ(shade_at(Precision::half, file, 4097), glm::vec3(4097, 4096, 0));
  EXPECT_EQ(shade_at(Precision::half, file, 1e6), glm::vec3(1e6, INFINITY, 0));
  EXPECT_EQ(load_shader({glsl("precision mediump float;", "light.intensity")})->half_spirv, "");
}

}  // namespace
}  // namespace lux
