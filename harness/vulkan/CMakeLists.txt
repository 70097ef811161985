find_package(Vulkan REQUIRED COMPONENTS glslangValidator)

# Debian ships volk as source.
find_file(VOLK_SOURCE volk.c REQUIRED)
add_library(lux_volk OBJECT ${VOLK_SOURCE})
target_link_libraries(lux_volk PRIVATE Vulkan::Headers)

lux_library(vulkan PUBLIC lux_scene lux_report PRIVATE $<BUILD_INTERFACE:Vulkan::Headers> ${CMAKE_DL_LIBS} TEST lux_reference)
target_sources(lux_vulkan PRIVATE $<TARGET_OBJECTS:lux_volk>)

# Gives TARGET the SPIR-V of SOURCE, which is NAME.STAGE, as lux::embedded::NAME_STAGE.
function(lux_embed_shader target source)
  cmake_path(GET source FILENAME name)
  string(MAKE_C_IDENTIFIER ${name} symbol)
  set(spirv ${CMAKE_CURRENT_BINARY_DIR}/${name}.spv)
  add_custom_command(
    OUTPUT ${spirv}
    COMMAND Vulkan::glslangValidator --quiet --target-env vulkan1.1 -I${PROJECT_SOURCE_DIR}/shading/glsl
            -I${CMAKE_CURRENT_FUNCTION_LIST_DIR}/shaders --depfile ${spirv}.d -o ${spirv} ${source}
    DEPENDS ${source}
    DEPFILE ${spirv}.d
    VERBATIM)
  lux_embed(${target} ${symbol} ${spirv})
endfunction()

file(GLOB shaders CONFIGURE_DEPENDS shaders/*.vert shaders/*.frag shaders/*.comp)
foreach(source IN LISTS shaders)
  lux_embed_shader(lux_vulkan ${source})
endforeach()
