# The include root of the core, for GLSL and for the C++ that shares its definitions.
add_library(lux_glsl INTERFACE)
add_library(luxprobe::glsl ALIAS lux_glsl)
target_include_directories(lux_glsl INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
