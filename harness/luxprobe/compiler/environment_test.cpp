// A user's entry point for environments, and what it may read.
#include "luxprobe/compiler/shaders_test.h"
#include "luxprobe/lights/light_files.h"

namespace lux {
namespace {

std::string entry_giving(const std::string& value) {
  return "#include <luxprobe/environment/inputs.glsl>\n"
         "LuxLighting lux_shade_environment(LuxLight light, LuxSurface surface) { return LuxLighting(" +
         value + ", vec3(0)); }";
}

TEST_F(Shaders, AnEnvironmentGoesToItsOwnEntryPointWithAMapThatWraps) {
  const Light sky = environment_light(checked_image({2, 1, {glm::vec3(2), glm::vec3(6)}}));
  const Path file = glsl(entry_giving("texture(lux_sky_image, vec2(0, 0.5)).rgb"), "vec3(100)");
  EXPECT_EQ(diffuse({file}, {sky}), glm::dvec3(4));
  EXPECT_EQ(diffuse({file}, {sky, ambient_light()}), glm::dvec3(104));
}

TEST_F(Shaders, AUsersOwnTextureMayHaveTheBindingOfAnEnvironments) {
  const Path file = glsl("layout(binding = 113) uniform sampler2D noise;", "texture(noise, vec2(0)).rgb");
  EXPECT_THAT(refusal({file}), testing::HasSubstr("--texture noise=FILE"));
}

TEST_F(Shaders, AnEnvironmentsInputMustBeDeclaredAsItIs) {
  const Path file = glsl("layout(binding = 114) uniform sampler2D lux_sky_cube;", "texture(lux_sky_cube, vec2(0)).rgb");
  EXPECT_THAT(refusal({file}), testing::HasSubstr("lux_sky_cube is not declared as"));
  EXPECT_THAT(error_of([&] { diffuse({glsl("", "vec3(1)")}, {environment_light()}); }),
              testing::HasSubstr("no entry point for an environment"));
}

}  // namespace
}  // namespace lux
