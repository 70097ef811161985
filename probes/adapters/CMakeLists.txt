# The lookup texture that the GLSL and HLSL examples share, and the HLSL example as SPIR-V, in build/adapters.
set(made ${PROJECT_BINARY_DIR}/adapters)
add_executable(make_horizon_table make_horizon_table.cpp)
target_link_libraries(make_horizon_table PRIVATE lux_image lux_reference)
set_target_properties(make_horizon_table PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${made})
add_custom_command(OUTPUT ${made}/horizon.exr COMMAND make_horizon_table ${made}/horizon.exr DEPENDS make_horizon_table)

find_package(Vulkan REQUIRED COMPONENTS glslangValidator)
add_custom_command(
  OUTPUT ${made}/hlsl.spv
  COMMAND Vulkan::glslangValidator --quiet -D -V --target-env vulkan1.1 -S frag -e main --auto-map-bindings
          -I${PROJECT_SOURCE_DIR}/shading/glsl --depfile ${made}/hlsl.d -o ${made}/hlsl.spv
          ${CMAKE_CURRENT_SOURCE_DIR}/hlsl/adapter.hlsl
  DEPFILE ${made}/hlsl.d
  VERBATIM)
add_custom_target(adapters DEPENDS ${made}/horizon.exr ${made}/hlsl.spv)
add_dependencies(probes adapters)

if(LUXPROBE_TESTS)
  add_executable(shadow_mapper shadow_mapper.cpp)
  target_link_libraries(shadow_mapper PRIVATE lux_image lux_model nlohmann_json::nlohmann_json)
  set_target_properties(shadow_mapper PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${made})
  add_executable(stand_in_engine stand_in_engine.cpp)
  target_link_libraries(stand_in_engine PRIVATE lux_budget lux_image lux_lights lux_reference nlohmann_json::nlohmann_json)
  set_target_properties(stand_in_engine PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${made})
  lux_tests(adapters LINKS lux_results lux_image RUNS luxprobe probes shadow_mapper stand_in_engine)
endif()
