find_package(Vulkan REQUIRED COMPONENTS glslangValidator)
find_program(SPIRV_OPT spirv-opt REQUIRED)

# Debian ships volk as source.
find_file(VOLK_SOURCE volk.c REQUIRED)
add_library(lux_volk OBJECT ${VOLK_SOURCE})
target_link_libraries(lux_volk PRIVATE Vulkan::Headers)
set_target_properties(lux_volk PROPERTIES POSITION_INDEPENDENT_CODE ON)

lux_library(vulkan PUBLIC lux_scene lux_results PRIVATE $<BUILD_INTERFACE:Vulkan::Headers> ${CMAKE_DL_LIBS} TEST lux_reference)
target_sources(lux_vulkan PRIVATE $<TARGET_OBJECTS:lux_volk>)

# The names of SPIR-V's capabilities, so that one that a device lacks is refused by name.
find_file(SPIRV_HEADER spirv_cross/spirv.hpp REQUIRED)
file(STRINGS ${SPIRV_HEADER} capabilities REGEX "^ +Capability[A-Za-z0-9]+ = [0-9]+,$")
list(TRANSFORM capabilities REPLACE "Capability([A-Za-z0-9]+) = ([0-9]+)" "{\\2, \"\\1\"}")
list(JOIN capabilities "\n" capabilities)
file(CONFIGURE OUTPUT embedded/capability_names.h CONTENT "#include <string_view>
namespace lux::embedded {
inline constexpr std::pair<unsigned, std::string_view> capability_names[] = {\n@capabilities@};
}
")

# Gives TARGET the SPIR-V of SOURCE, which is NAME.STAGE, as lux::embedded::NAME_STAGE. It is optimised here, once:
# lavapipe would otherwise inline the whole core for every pipeline, cache or no cache, at over 200 ms a time.
# With WITH, it is compiled with LUX_WITH_WORD defined, as WORD_NAME_STAGE.
function(lux_embed_shader target source)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" WITH "")
  cmake_path(GET source FILENAME name)
  if(arg_WITH)
    string(PREPEND name ${arg_WITH}_)
    string(TOUPPER -DLUX_WITH_${arg_WITH} define)
  endif()
  string(MAKE_C_IDENTIFIER ${name} symbol)
  set(spirv ${CMAKE_CURRENT_BINARY_DIR}/${name}.spv)
  add_custom_command(
    OUTPUT ${spirv}
    COMMAND Vulkan::glslangValidator --quiet --target-env vulkan1.1 ${define} -I${PROJECT_SOURCE_DIR}/shading/glsl
            -I${CMAKE_CURRENT_FUNCTION_LIST_DIR}/shaders --depfile ${spirv}.d -o ${spirv} ${source}
    COMMAND ${SPIRV_OPT} -O ${spirv} -o ${spirv}
    DEPENDS ${source}
    DEPFILE ${spirv}.d
    VERBATIM)
  lux_embed(${target} ${symbol} ${spirv})
endfunction()

file(GLOB shaders CONFIGURE_DEPENDS shaders/*.vert shaders/*.frag shaders/*.comp)
foreach(source IN LISTS shaders)
  lux_embed_shader(lux_vulkan ${source})
endforeach()

# The direct, material and fog passes of each Extension, in its order, as lux::embedded::shade_extended.
set(includes "")
set(table "")
foreach(extension environment luminaires shadows shadowed_luminaires)
  string(APPEND table "  {")
  foreach(pass shade shade_material shade_fog)
    # Nothing asks for these, and each takes about a minute to optimise.
    if("${extension} ${pass}" MATCHES "^shadows shade_material|^shadowed_luminaires shade_")
      string(APPEND table "{}, ")
      continue()
    endif()
    lux_embed_shader(lux_vulkan ${CMAKE_CURRENT_SOURCE_DIR}/shaders/${pass}.frag WITH ${extension})
    string(APPEND includes "#include \"${extension}_${pass}_frag.h\"\n")
    string(APPEND table "${extension}_${pass}_frag, ")
  endforeach()
  string(APPEND table "},\n")
endforeach()
file(CONFIGURE OUTPUT embedded/shade_extended.h CONTENT
     "${includes}namespace lux::embedded {\ninline constexpr std::string_view shade_extended[][3] = {\n${table}};\n}\n")

# Folding its constants ahead of time makes the commonest pipelines another five times quicker to create. So shade.frag
# also comes specialised to the GGX lobe, for each model and type, as lux::embedded::shade_variants[model][type].
function(lux_embed_variant symbol source type model)
  add_custom_command(
    OUTPUT ${symbol}.spv
    COMMAND ${SPIRV_OPT} --set-spec-const-default-value "2000:${type} 2001:${model} 2002:0"
            --freeze-spec-const --fold-spec-const-op-composite --ccp --eliminate-dead-branches --simplify-instructions
            --eliminate-dead-branches --eliminate-dead-code-aggressive --merge-blocks --compact-ids
            ${source} -o ${symbol}.spv
    DEPENDS ${CMAKE_CURRENT_BINARY_DIR}/${source}
    VERBATIM)
  lux_embed(lux_vulkan ${symbol} ${CMAKE_CURRENT_BINARY_DIR}/${symbol}.spv)
endfunction()

set(types_file ${PROJECT_SOURCE_DIR}/shading/glsl/luxprobe/types.glsl)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${types_file})
file(READ ${types_file} types)
string(REGEX MATCH "// LuxLight.type\n[^/]*" types "${types}")
string(REGEX MATCHALL "[0-9]+" types "${types}")
list(LENGTH types type_count)
set(includes "")
set(table "")
foreach(model RANGE 2)
  string(APPEND table "  {")
  foreach(type IN LISTS types)
    set(symbol shade_${model}_${type}_frag)
    lux_embed_variant(${symbol} shade.frag.spv ${type} ${model})
    string(APPEND includes "#include \"${symbol}.h\"\n")
    string(APPEND table "${symbol}, ")
  endforeach()
  string(APPEND table "},\n")
endforeach()
# So do luminaires, under the physical model. SwiftShader folds no constants, and takes far longer over all their types.
set(luminaire_table "")
foreach(type IN LISTS types)
  if(type MATCHES "^[0235]$") # Point, rect, disk and spot.
    lux_embed_variant(luminaires_${type}_frag luminaires_shade.frag.spv ${type} 0)
    string(APPEND includes "#include \"luminaires_${type}_frag.h\"\n")
    string(APPEND luminaire_table "luminaires_${type}_frag, ")
  else()
    string(APPEND luminaire_table "{}, ")
  endif()
endforeach()
file(CONFIGURE OUTPUT embedded/shade_variants.h CONTENT
     "${includes}namespace lux::embedded {\ninline constexpr std::string_view luminaire_variants[] = {${luminaire_table}};\ninline constexpr std::string_view shade_variants[3][${type_count}] = {\n${table}};\n}\n")
