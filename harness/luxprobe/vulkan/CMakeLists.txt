find_package(Vulkan REQUIRED COMPONENTS glslangValidator)
find_program(SPIRV_OPT spirv-opt REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET GLOBAL libzstd)

# Debian ships volk as source.
find_file(VOLK_SOURCE volk.c REQUIRED)
add_library(lux_volk OBJECT ${VOLK_SOURCE})
target_link_libraries(lux_volk PRIVATE Vulkan::Headers)
set_target_properties(lux_volk PROPERTIES POSITION_INDEPENDENT_CODE ON)

lux_library(vulkan PUBLIC lux_scene lux_results PRIVATE $<BUILD_INTERFACE:Vulkan::Headers> PkgConfig::zstd ${CMAKE_DL_LIBS}
            TEST lux_reference)
set_target_properties(lux_vulkan PROPERTIES PACKS_SPIRV ON)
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
foreach(extension environment luminaires shadows shadowed_luminaires shadowed_dielectrics)
  string(APPEND table "  {")
  foreach(pass shade shade_material shade_fog)
    # Nothing asks for these, and each takes about a minute to optimise.
    if("${extension} ${pass}" MATCHES "^shadows shade_material|^shadowed_.* shade_")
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
     "${includes}namespace lux::embedded {\ninline constexpr PackedSpirv shade_extended[][3] = {\n${table}};\n}\n")

# A pass holds every type of light and every lobe, and a driver reads all of that before it folds the constants that
# choose one: lavapipe then takes five times as long, and SwiftShader longer still. So the usual combinations are folded
# here, into lux::embedded::shade_variants. The lists are of those constants' values, and each is 0 by default.
function(lux_embed_variants pass)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "TYPES;MODELS;LOBES;MATERIALS")
  foreach(list MODELS LOBES MATERIALS)
    if(NOT DEFINED arg_${list})
      set(arg_${list} 0)
    endif()
  endforeach()
  foreach(type IN LISTS arg_TYPES)
    foreach(model IN LISTS arg_MODELS)
      foreach(lobe IN LISTS arg_LOBES)
        foreach(material IN LISTS arg_MATERIALS)
          lux_embed_variant(${pass} ${type} ${model} ${lobe} ${material} 0)
          if(lobe EQUAL LUX_ANISOTROPIC_GGX)
            lux_embed_variant(${pass} ${type} ${model} ${lobe} ${material} 1)
          endif()
        endforeach()
      endforeach()
    endforeach()
  endforeach()
endfunction()

function(lux_embed_variant pass type model lobe material unblended)
  string(JOIN _ symbol ${ARGV})
  set(fold --simplify-instructions --eliminate-dead-branches) # Each round lays bare the next nested choice.
  add_custom_command(
    OUTPUT ${symbol}.spv
    COMMAND ${SPIRV_OPT} --skip-validation --set-spec-const-default-value
            "2000:${type} 2001:${model} 2002:${lobe} 2003:${material} 2004:${unblended}"
            --freeze-spec-const --fold-spec-const-op-composite ${fold} ${fold} ${fold} --merge-blocks --vector-dce
            --eliminate-dead-inserts --eliminate-dead-code-aggressive --strip-debug --compact-ids
            ${pass}.frag.spv -o ${symbol}.spv
    DEPENDS ${CMAKE_CURRENT_BINARY_DIR}/${pass}.frag.spv
    VERBATIM)
  lux_embed(lux_vulkan ${symbol} ${CMAKE_CURRENT_BINARY_DIR}/${symbol}.spv)
  set_property(DIRECTORY APPEND_STRING PROPERTY variant_includes "#include \"${symbol}.h\"\n")
  set_property(DIRECTORY APPEND_STRING PROPERTY variant_rows
               "  {${pass}_frag, {${type}, ${model}, ${lobe}, ${material}, ${unblended}}, ${symbol}},\n")
endfunction()

# The core's constants, such as LUX_RECT, as variables.
set(types_file ${PROJECT_SOURCE_DIR}/shading/glsl/luxprobe/types.glsl)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${types_file})
file(READ ${types_file} types)
string(REGEX MATCHALL "LUX_[A-Z_]+ = [0-9]+" constants "${types}")
foreach(constant IN LISTS constants)
  string(REPLACE " = " ";" constant ${constant})
  set(${constant})
endforeach()

set(lamps ${LUX_POINT} ${LUX_SPOT})
set(panels ${LUX_RECT} ${LUX_DISK})
set(directed ${lamps} ${LUX_DIRECTIONAL} ${panels} ${LUX_SPHERE} ${LUX_TUBE})
set(dielectric ${LUX_GGX} ${LUX_FRESNEL_DIFFUSE})
set(layers ${LUX_ANISOTROPIC_GGX} ${LUX_SHEEN})
lux_embed_variants(shade TYPES ${directed} ${LUX_AMBIENT} MODELS ${LUX_PHYSICAL} ${LUX_SAMPLED} ${LUX_WRAP})
lux_embed_variants(shade TYPES ${directed} LOBES ${LUX_FRESNEL_DIFFUSE} ${layers} ${LUX_PHONG} ${LUX_BLINN_PHONG})
lux_embed_variants(shade_material TYPES ${directed} ${LUX_AMBIENT} MATERIALS 1 2)
lux_embed_variants(shade_field TYPES ${LUX_POINT} ${LUX_RECT})
lux_embed_variants(shadows_shade TYPES ${directed})
lux_embed_variants(shadowed_dielectrics_shade TYPES ${directed})
lux_embed_variants(luminaires_shade TYPES ${lamps} ${panels} LOBES ${dielectric})
lux_embed_variants(luminaires_shade TYPES ${panels} LOBES ${layers} ${LUX_MEDIUM})
lux_embed_variants(shadowed_luminaires_shade TYPES ${lamps} ${panels} LOBES ${dielectric})

get_directory_property(includes variant_includes)
get_directory_property(rows variant_rows)
file(CONFIGURE OUTPUT embedded/shade_variants.h CONTENT "${includes}namespace lux::embedded {
struct ShadeVariant {
  PackedSpirv pass;
  std::array<int, 5> constants;
  PackedSpirv folded;
};
inline constexpr ShadeVariant shade_variants[] = {\n${rows}};
}
")
