find_package(Vulkan REQUIRED COMPONENTS glslangValidator)

add_library(ltc_peer STATIC ltc.cpp)
target_link_libraries(ltc_peer PUBLIC lux_vulkan PRIVATE lux_reference nlohmann_json::nlohmann_json)
lux_embed_shader(ltc_peer ${CMAKE_CURRENT_SOURCE_DIR}/ltc.frag)

add_executable(shading_cost shading_cost.cpp)
target_link_libraries(shading_cost PRIVATE ltc_peer lux_vulkan fmt::fmt)
lux_embed_shader(shading_cost ${CMAKE_CURRENT_SOURCE_DIR}/point_only.frag)

add_executable(scene_cost scene_cost.cpp)
target_link_libraries(scene_cost PRIVATE lux_vulkan fmt::fmt)

add_executable(shading_error shading_error.cpp)
target_link_libraries(shading_error PRIVATE ltc_peer lux_vulkan lux_reference lux_image fmt::fmt)

add_executable(shadow_cost shadow_cost.cpp)
target_link_libraries(shadow_cost PRIVATE lux_vulkan lux_reference fmt::fmt)
lux_embed_shader(shadow_cost ${CMAKE_CURRENT_SOURCE_DIR}/shadow_rays.frag)

add_executable(environment_cost environment_cost.cpp)
target_link_libraries(environment_cost PRIVATE lux_probe lux_image fmt::fmt)
lux_embed_shader(environment_cost ${CMAKE_CURRENT_SOURCE_DIR}/filtered_samples.frag)

set_target_properties(shading_cost scene_cost shading_error shadow_cost environment_cost
                      PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bench)
