// Users' shaders, compiled, bound and run under the validation layer.
#pragma once

#include <gmock/gmock.h>

#include "luxprobe/base/process.h"
#include "luxprobe/compiler/compile.h"
#include "luxprobe/lights/shapes.h"
#include "luxprobe/testing/testing.h"
#include "luxprobe/vulkan/gpu.h"

namespace glm {
inline void PrintTo(const dvec3& value, std::ostream* out) { *out << value.r << ", " << value.g << ", " << value.b; }
}  // namespace glm

namespace lux {

class Shaders : public testing::Test {
 protected:
  void TearDown() override { EXPECT_THAT(validation_messages(), testing::IsEmpty()); }

  // A shader whose diffuse light is `value`.
  Path glsl(const std::string& declarations, const std::string& value) {
    return folder.write("mine.glsl", declarations + "\nLuxLighting lux_shade(LuxLight light, LuxSurface surface) {\n" +
                                         "  return LuxLighting(" + value + ", vec3(0));\n}");
  }

  // A whole fragment shader, compiled without luxprobe. It may use luxprobe's structs, `lights` and `pass`.
  Path spirv(const std::string& text, std::vector<std::string> flags = {}, const std::string& name = "whole") {
    const Path source = folder.write(name + ".frag", R"(#version 460
      #extension GL_GOOGLE_include_directive : require
      #include "luxprobe/types.glsl"
      layout(push_constant) uniform Pass { int row_length, surface_count, first_light, light_count, light_stride; } pass;
      layout(binding = 101) readonly buffer Lights { LuxLight lights[]; };
      layout(location = 0) out vec4 diffuse;
      layout(location = 1) out vec4 specular;
      )" + text);
    const Path file = folder / (name + ".spv");
    flags.insert(flags.end(), {"-V", "-I" + source_path("shading/glsl").string(), source, "-o", file});
    const ProcessResult compiler = run_process("glslangValidator", flags);
    EXPECT_EQ(compiler.exit_code, 0) << compiler.out;
    return file;
  }

  static glm::dvec3 diffuse(const ShaderOptions& options, const std::vector<Light>& lights = {ambient_light()}) {
    return Gpu({.validate = true}, load_shader(options)).shade(lights, std::vector<Surface>(1)).at(0).diffuse;
  }

  static std::string refusal(const ShaderOptions& options) {
    return error_of([&] { diffuse(options); });
  }

  ScratchDir folder;
};

}  // namespace lux
