file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "_(test|bench)\\.cpp$")
add_executable(luxprobe ${sources})
target_link_libraries(luxprobe PRIVATE lux_compiler lux_sources lux_reference lux_render lux_suite lux_vulkan)

if(LUXPROBE_TESTS)
  lux_tests(cli LINKS lux_image lux_lights lux_results nlohmann_json::nlohmann_json RUNS luxprobe probes)
endif()
