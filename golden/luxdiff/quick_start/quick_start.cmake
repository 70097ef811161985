# Loading OpenEXR and the shared C++ library takes longer than comparing two small PNGs. So the program carries its own
# C++ library, and loads OpenEXR, through a module beside it, only when it meets an EXR.
add_library(luxdiff_exr MODULE quick_start/exr_module.cpp)
target_link_libraries(luxdiff_exr PRIVATE lux_image)
set_target_properties(luxdiff_exr PROPERTIES PREFIX "" OUTPUT_NAME luxdiff-exr
                                             LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
# <fmt/format.h>, unlike <fmt/core.h>, calls more of fmt's library than quick_start/own_fmt.cpp compiles.
set_property(TARGET lux_report lux_results APPEND PROPERTY COMPILE_DEFINITIONS FMT_HEADER_ONLY)

target_sources(luxdiff PRIVATE quick_start/exr_on_demand.cpp quick_start/own_fmt.cpp)
set_target_properties(luxdiff PROPERTIES UNITY_BUILD OFF)
target_compile_definitions(luxdiff PRIVATE LUX_EXR_MODULE="$<TARGET_FILE_NAME:luxdiff_exr>")
target_link_options(luxdiff PRIVATE LINKER:--as-needed)
add_dependencies(luxdiff luxdiff_exr)
if(NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize") # The sanitizers wrap the shared library.
  # Hidden, so that the module keeps to the shared ones.
  target_link_options(luxdiff PRIVATE -static-libstdc++ -static-libgcc LINKER:--exclude-libs,ALL,--gc-sections)
endif()
