# NAME.cpp becomes the executable probe_NAME, and a test that runs it under the validation layer.
add_custom_target(probes)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "_test\\.cpp$")
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  add_executable(probe_${name} ${source})
  target_link_libraries(probe_${name} PRIVATE lux_probe)
  target_compile_options(probe_${name} PRIVATE -O1) # A probe only sets scenes up, and this compiles sooner.
  add_dependencies(probes probe_${name})
  if(LUXPROBE_TESTS)
    add_test(NAME probe.${name} COMMAND probe_${name} ${PROJECT_BINARY_DIR}/probe-output --validate)
    set_tests_properties(probe.${name} PROPERTIES LABELS probe)
  endif()
endforeach()
target_link_libraries(probe_gltf_mapping PRIVATE lux_gltf)

add_subdirectory(adapters)
