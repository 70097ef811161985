foreach(library scene gltf vulkan judge budget diagnosis shader compiler sources sheet probe identify render suite)
  add_subdirectory(luxprobe/${library})
endforeach()

# All that a probe is linked with, as one shared library, so that dozens of probes do not each carry a copy.
set(probe_libraries base image model lights reference results scene gltf vulkan judge budget diagnosis shader sources sheet probe)
add_library(lux_harness SHARED)
add_library(luxprobe::probe ALIAS lux_harness)
foreach(name IN LISTS probe_libraries)
  target_sources(lux_harness PRIVATE $<TARGET_OBJECTS:lux_${name}>)
  target_link_libraries(lux_harness PRIVATE lux_${name}) # For what it needs in turn.
endforeach()
foreach(root golden shading harness)
  target_include_directories(lux_harness INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/${root}>)
endforeach()
target_compile_features(lux_harness INTERFACE cxx_std_20)
target_link_libraries(lux_harness PUBLIC lux_glsl fmt::fmt glm::glm nlohmann_json::nlohmann_json)
lux_shared_library(lux_harness luxprobe)
set_target_properties(lux_harness PROPERTIES EXPORT_NAME probe LINKER_LANGUAGE CXX PROBE_LIBRARIES "${probe_libraries}")

add_subdirectory(cli)
if(LUXPROBE_TESTS)
  add_subdirectory(bench)
endif()
