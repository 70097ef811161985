# glslang is 7 MB, so only luxprobe links this folder; probes are handed SPIR-V.
find_package(Threads REQUIRED)
find_package(SPIRV-Tools-opt REQUIRED)
find_package(glslang REQUIRED)
find_package(spirv_cross_core REQUIRED)

lux_library(compiler PUBLIC lux_shader PRIVATE glslang::SPIRV glslang::glslang-default-resource-limits SPIRV-Tools-opt
                                               spirv-cross-core
            TEST lux_image PkgConfig::zstd)

# The files that a user's shader may include travel inside the executable: the core, and the shade pass around it.
file(GLOB_RECURSE core CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shading/glsl/luxprobe/*.glsl)
file(GLOB pass CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/harness/luxprobe/vulkan/shaders/shade_*.glsl)
foreach(file IN LISTS core pass)
  string(REGEX REPLACE "^.*/(shading/glsl|harness/luxprobe/vulkan/shaders)/" "" name ${file})
  string(MAKE_C_IDENTIFIER ${name} symbol)
  lux_embed(lux_compiler ${symbol} ${file})
  string(APPEND includes "#include \"${symbol}.h\"\n")
  string(APPEND entries "{\"${name}\", ${symbol}},\n")
endforeach()
file(CONFIGURE OUTPUT embedded/glsl_files.h CONTENT "#pragma once
#include <utility>
@includes@
namespace lux::embedded {
inline constexpr std::pair<std::string_view, std::string_view> glsl_files[] = {
@entries@};
}
")
