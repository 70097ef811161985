file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "_(test|bench)\\.cpp$")
add_executable(luxprobe ${sources})
lux_program(luxprobe)
if(LINUX)
  target_link_libraries(luxprobe PRIVATE lux_harness) # First, so that the rest take from it and bring no second copy.
endif()
target_link_libraries(luxprobe PRIVATE lux_compiler lux_identify lux_sources lux_reference lux_render lux_suite lux_vulkan)

if(LUXPROBE_TESTS)
  find_package(OpenEXR REQUIRED)
  lux_tests(cli LINKS OpenEXR::OpenEXR lux_results lux_image lux_lights nlohmann_json::nlohmann_json RUNS luxprobe probes stand_in_engine)
endif()
